/* Every road by which a hidden group's data, or another student, could reach a student. */
#include "unit.h"

#include "base/file.h"
#include "model/gradebook.h"
#include "model/similarity.h"
#include "report/html/pages.h"

#define EXCERPT(literal)                                                                           \
    { STR(literal), sizeof(literal) - 1 }
#define LIST(array)                                                                                \
    { array, COUNT_OF(array), COUNT_OF(array) }

typedef struct {
    Words names;
    const char *feedback; /* all files, joined */
    const char *class_page;
} Pages;

static const char *read_whole(Arena *arena, const char *path) {
    Buf text = {0};
    Error error;
    assert_true(file_read(path, MIB, &text, &error));
    return arena_take(arena, buf_take(&text));
}

static Pages draw(Arena *arena, const Results *results) {
    char top[] = "/tmp/feedback-XXXXXX";
    assert_non_null(mkdtemp(top));
    const char *folder = arena_printf(arena, "%s/feedback", top);
    const char *index = arena_printf(arena, "%s/index.html", top);
    Pages pages = {.feedback = ""};
    Error error;
    assert_true(write_feedback(folder, results, LANG_EN, &error) &&
                write_class_page(index, results, LANG_EN, &error) &&
                folder_list(folder, arena, &pages.names, &error));
    for (size_t i = 0; i < pages.names.count; i++) {
        const char *path = arena_printf(arena, "%s/%s", folder, pages.names.items[i]);
        pages.feedback = arena_printf(arena, "%s%s", pages.feedback, read_whole(arena, path));
    }
    pages.class_page = read_whole(arena, index);
    tree_remove(top);
    return pages;
}

static void assert_for_instructor_only(Pages pages, const char *const *texts) {
    for (; *texts; texts++) {
        assert_contains(pages.class_page, *texts);
        if (strstr(pages.feedback, *texts))
            fail_msg("feedback has `%s`", *texts);
    }
}

TEST(hidden_data_stays_out) {
    Group groups[] = {{.name = "shown", .points = -1},
                      {.name = "kept", .points = -1, .hidden = true, .hint = {"a-hint", NULL}}};
    TestRecord records[] = {{"open-1", 0, 1, .input = EXCERPT("open-input")},
                            {"secret-name", 1, 1, .input = EXCERPT("secret-input"),
                             .answer = EXCERPT("secret-answer")}};
    const Evidence open = {.output = EXCERPT("open-output")};
    const Evidence secret = {CAUSE_CHECKER, "secret-detail", 76543,
                             .output = EXCERPT("secret-output"),
                             .errors = EXCERPT("secret-errors")};
    TestResult tests[] = {{VERDICT_WA, 1, 900, .evidence = &open},
                          {VERDICT_MLE, 876, 987654, .evidence = &secret}};
    Note notes[] = {{"open", .text = MSG("open-note"), .test = "open-1"},
                    {"kind", .text = MSG("secret-note"), .test = "secret-name"},
                    {"kind", .text = MSG("secret-hunted-note")},
                    {"kind", .text = MSG("secret-stray-note"), .test = "no such test"}};
    const ProblemRecord problem = {.name = "p",
                                   .rules = *rules_named("classroom"),
                                   .groups = LIST(groups),
                                   .tests = LIST(records)};
    Result result = {.problem = &problem,
                     .user = "s1",
                     .verdict = VERDICT_MLE,
                     .deciding = 1,
                     .time_ms = 876,
                     .memory_kb = 987654,
                     .tests = tests,
                     .notes = LIST(notes),
                     .smallest = &(Counterexample){STR("secret-smallest"), .verdict = VERDICT_WA}};
    const ProblemRecord *problems[] = {&problem};
    const Results results = {.problems = LIST(problems), .submissions = {&result, 1, 1}};

    AUTO(arena_free) Arena arena = {0};
    const Pages pages = draw(&arena, &results);
    assert_for_instructor_only(
        pages, (const char *const[]){"secret-name", "secret-input", "secret-answer",
                                     "secret-detail", "secret-output", "secret-errors",
                                     "secret-note", "secret-hunted-note", "secret-stray-note",
                                     "secret-smallest", "line 76543", "876 ms", "987654", NULL});
    static const char *const shown[] = {"open-input", "open-output", "open-note", "a-hint",
                                        "900 KB"};
    for (size_t i = 0; i < COUNT_OF(shown); i++)
        assert_contains(pages.feedback, shown[i]);
}

TEST(other_students_stay_out) {
    const ProblemRecord problem = {.name = "p", .rules = *rules_named("classroom")};
    const ProblemRecord *problems[] = {&problem};
    Exercise exercises[] = {{"A", "p", 100}};
    Mark mark = {.override = {"other-override", 50, 0}};
    Student students[] = {{"s1", "s1", "Student One", .marks = &mark}};
    Gradebook gradebook = {.exercises = LIST(exercises), .students = LIST(students)};
    SourceRecord unsure = {.name = "a.c", .text = STR("other-code")};
    Result submissions[] = {
        {.attempt = &(Attempt){.number = 1},
         .status = STATUS_AMBIGUOUS,
         .reason = MSG("other-reason"),
         .files = {&unsure, 1, 1}},
        {.attempt = &(Attempt){.number = 2, .doubt = MSG("other-doubt")}, .verdict = VERDICT_AC},
        {.attempt = &(Attempt){.student = NO_STUDENT}, .status = STATUS_UNMATCHED},
    };
    for (size_t i = 0; i < COUNT_OF(submissions); i++) {
        submissions[i].problem = &problem;
        submissions[i].user = i < 2 ? "s1" : "other-user";
        submissions[i].source = "other-path";
    }
    SimilarPair pairs[] = {{{1, 2}, .percent = 87}};
    AUTO(arena_free) Arena arena = {0};
    Results results = {.problems = LIST(problems),
                       .submissions = LIST(submissions),
                       .gradebook = &gradebook,
                       .similarities = &(Similarities){.pairs = LIST(pairs)}};
    gradebook_tally(&gradebook, &results);
    const Pages pages = draw(&arena, &results);
    arena_free(&results.arena);
    assert_int_equal(pages.names.count, 1);
    assert_for_instructor_only(
        pages, (const char *const[]){"other-override", "other-reason", "other-code", "other-doubt",
                                     "other-user", "other-path", "*Accepted", "87%", NULL});
    assert_contains(pages.feedback, "<b>50</b>score, set by the instructor");
}

TEST(file_names_are_safe_and_distinct) {
    AUTO(arena_free) Arena arena = {0};
    const char *long_name = arena_printf(&arena, "%0300d", 0);
    const char *const users[] = {"007",
                                 "学生甲",
                                 "../up",
                                 "a/b",
                                 "a\\b",
                                 "Ann",
                                 "ann",
                                 "e\xCC\x81",
                                 "\xC3\xA9",
                                 "",
                                 ".",
                                 "-rf",
                                 "CON",
                                 "\xFF",
                                 "a\nb",
                                 long_name,
                                 arena_printf(&arena, "%s1", long_name)};
    const ProblemRecord problem = {.name = "p"};
    Results results = {0};
    for (size_t i = 0; i < COUNT_OF(users); i++)
        ARENA_PUSH(&arena, &results.submissions,
                   (Result){.problem = &problem, .user = users[i], .status = STATUS_MISSING});
    const Words names = draw(&arena, &results).names;
    assert_int_equal(names.count, COUNT_OF(users));
    static const char *const plain[] = {"007.html", "学生甲.html", "___up.html", "_rf.html"};
    static const char *const clashing[] = {"Ann.html", "ann.html", "\xC3\xA9.html", "CON.html"};
    for (size_t i = 0; i < COUNT_OF(plain); i++)
        assert_true(words_contain(names, plain[i]) && !words_contain(names, clashing[i]));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hidden_data_stays_out),
        cmocka_unit_test(other_students_stay_out),
        cmocka_unit_test(file_names_are_safe_and_distinct),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
