#include "unit.h"

#include "base/rng.h"
#include "results/similarity_json.h"
#include "similarity/copy_detection.h"

enum { FUNCTIONS = 4, STATEMENTS = 8, LINES_A_FUNCTION = STATEMENTS + 2 };

typedef struct {
    const char *language, *header, *assign, *comment, *footer;
} Dialect;

static const Dialect c = {"C", "int %s(int x) {", "=", "// it's \"new\"", "}"};
static const Dialect dialects[] = {
    {"C++", "static long long %s(int x) {", "=", "/* it's { */", "}"},
    {"Python 3", "def %s(x):", "=", "# it's \"", ""},
    {"Pascal", "procedure %s(x: longint); begin", ":=", "{ it's } (* new *)", "end;"},
};

/* A disguise of 0 changes nothing. Others rename, comment, space out and reorder. */
typedef struct {
    uint64_t idea;
    unsigned disguise;
    const Dialect *dialect;
} Program;

static void add_function(Buf *out, Program program, unsigned function) {
    static const char *const operators[] = {"+", "-", "*", "/", "<", ">"};
    const Dialect *dialect = program.dialect ? program.dialect : &c;
    const char *gap = program.disguise % 2 ? "  " : "";
    Rng rng = {program.idea * FUNCTIONS + function};
    AUTO_FREE char *name = xasprintf("f%u_%u", function, program.disguise);
    buf_add_replacing(out, str_of(dialect->header), "%s", name);
    for (int statement = 0; statement < STATEMENTS; statement++) {
        buf_puts(out, "\n    ");
        for (uint64_t term = 0, terms = 3 + rng_below(&rng, 3); term < terms; term++) {
            if (term > 0)
                buf_printf(out, "%s%s", gap,
                           term == 1 ? dialect->assign : operators[rng_below(&rng, 6)]);
            buf_printf(out, "v%u_%u", (unsigned)rng_below(&rng, 5), program.disguise);
            if (rng_below(&rng, 2))
                buf_printf(out, "[%s%u]", gap, (unsigned)rng_below(&rng, 4));
        }
        buf_printf(out, "; %s", program.disguise ? dialect->comment : "");
    }
    buf_printf(out, "\n%s\n", dialect->footer);
}

static Str text_of(Arena *arena, Program program) {
    AUTO(buf_free) Buf text = {0};
    for (unsigned i = 0; i < FUNCTIONS; i++)
        add_function(&text, program, (i + program.disguise) % FUNCTIONS);
    return str_copy(arena, buf_str(&text));
}

static const ProblemRecord problems[] = {{.name = "first"}, {.name = "second"}};

/* The program, after `prefix`, by student number `user`. */
static Result *submit_after(Results *class, size_t user, Str prefix, Program program) {
    Arena *arena = &class->arena;
    const char *text =
        arena_printf(arena, "%.*s%s", (int)prefix.len, prefix.data, text_of(arena, program).data);
    Result result = {
        .problem = problems,
        .user = arena_printf(arena, "s%zu", user),
        .source = arena_printf(arena, "%zu", class->submissions.count),
        .language = (program.dialect ? program.dialect : &c)->language,
    };
    ARENA_PUSH(arena, &result.files, (SourceRecord){.text = str_of(text)});
    VEC_PUSH(&class->submissions, result);
    return &class->submissions.items[class->submissions.count - 1];
}

static Result *submit(Results *class, Program program) {
    return submit_after(class, class->submissions.count, STR(""), program);
}

static void fill_with_honest_work(Results *class, size_t size, Str prefix) {
    for (size_t i = class->submissions.count; i < size; i++)
        submit_after(class, i, prefix, (Program){.idea = 1000 + i});
}

/* A copy with a function of its own added. */
static void submit_reworked(Results *class, uint64_t idea) {
    const unsigned user = (unsigned)class->submissions.count;
    AUTO(buf_free) Buf own = {0};
    add_function(&own, (Program){.idea = 500000 + user}, 0);
    submit_after(class, user, buf_str(&own), (Program){.idea = idea, .disguise = user});
}

static const Similarities *find(Results *class, Starters starters) {
    class->problems.count = 0;
    for (size_t i = 0; i < COUNT_OF(problems); i++)
        ARENA_PUSH(&class->arena, &class->problems, &problems[i]);
    Error error;
    assert_true(find_similar_pairs(class, starters, (EarlierPrograms){0}, &error));
    return class->similarities;
}

static size_t count_pairs(Results *class) {
    return find(class, (Starters){0})->pairs.count;
}

static void assert_only_the_first_are_marked(Results *class, size_t count) {
    assert_true(count_pairs(class) <= 4 * count);
    AUTO_FREE unsigned *percents = similarity_percents(class);
    for (size_t i = 0; i < class->submissions.count; i++)
        assert_int_equal(percents[i] > 0, i < count);
}

TEST(disguises_change_nothing_in_any_language) {
    for (const Dialect *dialect = dialects; dialect < dialects + COUNT_OF(dialects); dialect++)
        for (unsigned seed = 1; seed <= 20; seed++) {
            AUTO(results_free) Results class = {0};
            submit(&class, (Program){seed, 0, dialect});
            submit(&class, (Program){seed, seed, dialect});
            submit(&class, (Program){seed + 100, 0, dialect});
            submit(&class, (Program){seed + 200, 0, dialect});
            assert_only_the_first_are_marked(&class, 2);
            assert_int_equal(class.similarities->pairs.items[0].percent, 100);
        }
}

TEST(passages_follow_moved_functions) {
    AUTO(results_free) Results class = {0};
    submit(&class, (Program){.idea = 1});
    submit(&class, (Program){.idea = 1, .disguise = 1});
    const SimilarPair *pair = find(&class, (Starters){0})->pairs.items;
    assert_int_equal(pair->passages.count, 2);
    const LineSpan *moved = pair->passages.items[0].sides;
    assert_in_range(moved[0].first, 1, 2);
    assert_in_range(moved[0].last, STATEMENTS, LINES_A_FUNCTION);
    assert_int_equal(moved[1].first, moved[0].first + 3 * LINES_A_FUNCTION);
    assert_int_equal(moved[1].last, moved[0].last + 3 * LINES_A_FUNCTION);
}

TEST(line_ends_change_nothing) {
    static const char *const ends[] = {"\n", "\r\n", "\r"};
    AUTO(results_free) Results class = {0};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        Str *text = &submit(&class, (Program){.idea = 1, .disguise = 1})->files.items[0].text;
        AUTO(buf_free) Buf saved = {0};
        buf_add_replacing(&saved, *text, "\n", ends[i]);
        *text = str_copy(&class.arena, buf_str(&saved));
    }
    assert_int_equal(count_pairs(&class), 3);
    for (size_t i = 0; i < 3; i++) {
        const LineSpan *sides = class.similarities->pairs.items[i].passages.items[0].sides;
        assert_int_equal(sides[0].last, sides[1].last);
    }
}

TEST(rings_are_found) {
    static const size_t cases[][2] = {{2, 4}, {3, 4}, {5, 10}, {10, 20}, {10, 100}, {90, 1000}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        AUTO(results_free) Results class = {0};
        while (class.submissions.count < cases[i][0])
            submit_reworked(&class, 1);
        fill_with_honest_work(&class, cases[i][1], STR(""));
        assert_only_the_first_are_marked(&class, cases[i][0]);
    }
}

TEST(hundreds_of_equal_files_give_few_pairs) {
    AUTO(results_free) Results class = {0};
    while (class.submissions.count < 600)
        submit(&class, (Program){.idea = 1});
    fill_with_honest_work(&class, 700, STR(""));
    assert_only_the_first_are_marked(&class, 600);
}

static Str long_frame(Arena *arena) {
    const char *frame = "";
    for (uint64_t idea = 50; idea < 54; idea++)
        frame = arena_printf(arena, "%s%s", frame, text_of(arena, (Program){.idea = idea}).data);
    return str_of(frame);
}

TEST(starter_code_is_left_out) {
    AUTO(results_free) Results class = {0};
    Starter starter = {"second", long_frame(&class.arena)};
    fill_with_honest_work(&class, 2, starter.text);
    assert_int_equal(find(&class, (Starters){&starter, 1, 1})->pairs.count, 1);
    starter.problem = "first";
    assert_int_equal(find(&class, (Starters){&starter, 1, 1})->pairs.count, 0);
}

TEST(what_the_class_shares_is_left_out) {
    for (size_t size = 5; size <= 125; size *= 5) {
        AUTO(results_free) Results class = {0};
        const Str frame = long_frame(&class.arena);
        submit_after(&class, 0, frame, (Program){.idea = 1});
        submit_after(&class, 1, frame, (Program){.idea = 1, .disguise = 1});
        fill_with_honest_work(&class, size, frame);
        assert_only_the_first_are_marked(&class, 2);
    }
}

TEST(short_programs_are_no_evidence) {
    AUTO(results_free) Results class = {0};
    for (int i = 0; i < 3; i++)
        submit(&class, (Program){0})->files.items[0].text = STR(
            "#include <stdio.h>\nint main(void) { int a, b; while (scanf(\"%d %d\", &a, &b) == 2) "
            "printf(\"%d\\n\", a + b); return 0; }");
    assert_int_equal(count_pairs(&class), 0);
}

TEST(attempts_neither_pair_up_nor_hide_a_copy) {
    AUTO(results_free) Results class = {0};
    while (class.submissions.count < 40) {
        submit_reworked(&class, 1);
        class.submissions.items[class.submissions.count - 1].user = "diligent";
    }
    assert_int_equal(count_pairs(&class), 0);
    submit_reworked(&class, 1);
    count_pairs(&class);
    AUTO_FREE unsigned *percents = similarity_percents(&class);
    assert_true(percents[40] > 0);
}

TEST(problems_are_compared_apart) {
    AUTO(results_free) Results class = {0};
    submit(&class, (Program){.idea = 1});
    submit(&class, (Program){.idea = 1})->problem = &problems[1];
    assert_int_equal(count_pairs(&class), 0);
}

static char *pairs_by_name(Results *class) {
    const Similarities *found = find(class, (Starters){0});
    Buf text = {0};
    for (const SimilarPair *pair = found->pairs.items;
         pair < found->pairs.items + found->pairs.count; pair++)
        buf_printf(&text, "%s %s %u %zu\n", class->submissions.items[pair->sides[0]].source,
                   class->submissions.items[pair->sides[1]].source, pair->percent,
                   pair->passages.count);
    return buf_take(&text);
}

TEST(the_order_of_submissions_does_not_matter) {
    AUTO(results_free) Results class = {0};
    for (unsigned i = 0; i < 9; i++) {
        submit_reworked(&class, 1);
        submit(&class, (Program){.idea = 2, .disguise = i});
        submit_after(&class, i, STR(""), (Program){.idea = 2});
    }
    fill_with_honest_work(&class, 60, STR(""));
    AUTO_FREE char *wanted = pairs_by_name(&class);
    assert_true(class.similarities->pairs.count > 27);
    Rng rng = {1};
    for (int round = 0; round < 5; round++) {
        for (Result *all = class.submissions.items, *at = all; at < all + 60; at++) {
            Result *other = &all[rng_below(&rng, 60)], kept = *other;
            *other = *at;
            *at = kept;
        }
        AUTO_FREE char *found = pairs_by_name(&class);
        assert_string_equal(found, wanted);
    }
}

TEST(json_comes_back_whole_or_is_refused) {
    AUTO(results_free) Results class = {0};
    submit(&class, (Program){.idea = 1});
    submit(&class, (Program){.idea = 1, .disguise = 1});
    find(&class, (Starters){&(Starter){"first", STR("int given;")}, 1, 1});
    json_t *written = similarities_to_json(&class);
    Error error;
    class.similarities = NULL;
    assert_true(similarities_from_json(&class, written, &error));
    json_t *again = similarities_to_json(&class);
    assert_true(json_equal(written, again));
    assert_int_equal(class.similarities->pairs.items[0].passages.count, 2);
    class.submissions.count = 1;
    assert_false(similarities_from_json(&class, written, &error));
    assert_contains(error.text, "pair 1 is damaged");
    json_decref(written);
    json_decref(again);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(disguises_change_nothing_in_any_language),
        cmocka_unit_test(passages_follow_moved_functions),
        cmocka_unit_test(line_ends_change_nothing),
        cmocka_unit_test(rings_are_found),
        cmocka_unit_test(hundreds_of_equal_files_give_few_pairs),
        cmocka_unit_test(starter_code_is_left_out),
        cmocka_unit_test(what_the_class_shares_is_left_out),
        cmocka_unit_test(short_programs_are_no_evidence),
        cmocka_unit_test(attempts_neither_pair_up_nor_hide_a_copy),
        cmocka_unit_test(problems_are_compared_apart),
        cmocka_unit_test(the_order_of_submissions_does_not_matter),
        cmocka_unit_test(json_comes_back_whole_or_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
