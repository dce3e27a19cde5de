#include "unit.h"

#include "base/file.h"
#include "base/rng.h"
#include "compare/checker_conventions.h"
#include "compare/compare.h"

static Comparison compare_within(Comparer comparer, Tolerance tolerance, Str answer, Str output) {
    Comparison found;
    assert_true(
        compare_texts(comparer, tolerance, text_in_memory(answer), text_in_memory(output), &found));
    return found;
}

static Verdict compare(Comparer comparer, Str answer, Str output) {
    return compare_within(comparer, (Tolerance){0}, answer, output).verdict;
}

/* Behind a common prefix of `padding` bytes, so that the texts straddle a window's edge. */
static Verdict compare_files(Comparer comparer, Str answer, Str output, size_t padding) {
    int fds[2];
    for (int i = 0; i < 2; i++) {
        AUTO(buf_free) Buf text = {0};
        memset(buf_reserve(&text, padding), 'x', padding);
        buf_commit(&text, padding);
        buf_add(&text, STR("\0"));
        buf_add(&text, i ? output : answer);
        Error error;
        fds[i] = fd_in_memory(buf_str(&text), &error);
    }
    Comparison found;
    assert_true(compare_texts(comparer, (Tolerance){0}, (Text){.fd = fds[0]}, (Text){.fd = fds[1]},
                              &found));
    fd_close(&fds[0]);
    fd_close(&fds[1]);
    return found.verdict;
}

static Str unescape(Arena *arena, Str field) {
    static const char letters[] = "nrtvf\\", bytes[] = "\n\r\t\v\f\\";
    AUTO(buf_free) Buf out = {0};
    for (size_t i = 0; i < field.len; i++) {
        if (field.data[i] != '\\') {
            buf_putc(&out, field.data[i]);
        } else if (field.data[++i] == 'x') {
            buf_putc(&out,
                     (char)strtol((char[]){field.data[i + 1], field.data[i + 2], 0}, NULL, 16));
            i += 2;
        } else if (field.data[i] != 'e') {
            buf_putc(&out, bytes[strchr(letters, field.data[i]) - letters]);
        }
    }
    return str_copy(arena, buf_str(&out));
}

TEST(both_hustoj_comparers_agree_with_the_real_ones) {
    AUTO(arena_free) Arena arena = {0};
    AUTO(buf_free) Buf table = {0};
    Error error;
    assert_true(file_read("judge/tests/data/compare-cases.tsv", MIB, &table, &error));
    Str rest = buf_str(&table), line, fields[5] = {{0}};
    size_t rows = 0;
    for (str_next(&rest, '\n', &line); str_next(&rest, '\n', &line); rows++) {
        for (size_t i = 0; i < COUNT_OF(fields); i++)
            assert_true(str_next(&line, '\t', &fields[i]));
        const Str answer = unescape(&arena, fields[0]), output = unescape(&arena, fields[1]);
        for (Comparer comparer = COMPARE_HUSTOJ_2015; comparer <= COMPARE_HUSTOJ_TODAY;
             comparer++) {
            const Verdict found = compare(comparer, answer, output);
            if (!str_is(fields[2 + comparer], verdict_code(found)))
                fail_msg("%s gives %s for: %s", comparer_names[comparer], verdict_code(found),
                         str_copy(&arena, fields[4]).data);
            for (size_t before_edge = 1; before_edge < 6; before_edge++)
                assert_int_equal(compare_files(comparer, answer, output, 64 * KIB - before_edge),
                                 found);
        }
    }
    assert_int_equal(rows, 130);
}

static Str random_text(Arena *arena, Rng *rng) {
    char text[8];
    const size_t length = rng_below(rng, sizeof text);
    for (size_t i = 0; i < length; i++)
        text[i] = "11 \n\n\r\t2"[rng_below(rng, 8)];
    return str_copy(arena, (Str){text, length});
}

/* The text with what the comparer ignores taken out. */
static Str normal_form(Arena *arena, Comparer comparer, Str text) {
    AUTO(buf_free) Buf out = {0};
    for (size_t i = 0; i < text.len; i++) {
        const bool splits =
            comparer == COMPARE_LINES ? text.data[i] == '\n' : is_space(text.data[i]);
        while (splits && out.len && is_space(out.data[out.len - 1]) &&
               (comparer == COMPARE_TOKENS || out.data[out.len - 1] != '\n'))
            buf_truncate(&out, out.len - 1);
        if (!splits)
            buf_putc(&out, text.data[i]);
        else if (comparer == COMPARE_LINES || out.len)
            buf_putc(&out, '\n');
    }
    while (out.len && is_space(out.data[out.len - 1]))
        buf_truncate(&out, out.len - 1);
    return str_copy(arena, buf_str(&out));
}

TEST(line_and_token_comparers_match_their_definitions) {
    Rng rng = {1};
    size_t accepted = 0;
    for (int round = 0; round < 100000; round++) {
        AUTO(arena_free) Arena arena = {0};
        const Str a = random_text(&arena, &rng), b = random_text(&arena, &rng);
        for (Comparer comparer = COMPARE_LINES; comparer <= COMPARE_TOKENS; comparer++) {
            const bool same =
                str_equal(normal_form(&arena, comparer, a), normal_form(&arena, comparer, b));
            assert_int_equal(compare(comparer, a, b), same ? VERDICT_AC : VERDICT_WA);
            accepted += same;
        }
    }
    assert_true(accepted > 1000);
}

TEST(tolerance_applies_to_plain_decimals_only) {
    static const struct {
        const char *answer, *output;
        Tolerance tolerance;
        Verdict verdict;
    } cases[] = {
        {"1.0", "1.1", {0.1, 0, false}, VERDICT_AC},
        {"1.0", "1.1001", {0.1, 0, false}, VERDICT_WA},
        {"1000", "1.001e3", {0, 1e-3, false}, VERDICT_AC},
        {"1000", "1002", {1e-3, 1e-3, false}, VERDICT_WA},
        {"0.00", "-0.00", {0, 1e-6, false}, VERDICT_AC},
        {"1", "nan", {9, 9, false}, VERDICT_WA},
        {"nan", "nan", {9, 9, false}, VERDICT_AC},
        {"inf", "1e99999", {9, 9, false}, VERDICT_WA},
        {"inf", "-inf", {9, 9, false}, VERDICT_WA},
        {"16", "0x10", {9, 9, false}, VERDICT_WA},
        {"x 1", "y 1", {9, 9, false}, VERDICT_WA},
        {"1 2", "1", {9, 9, false}, VERDICT_WA},
        {"1", "1.0abc", {9, 9, false}, VERDICT_WA},
        {"1 2", "1.0  2", {0.1, 0, false}, VERDICT_PE},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        if (compare_within(COMPARE_HUSTOJ_2015, cases[i].tolerance, str_of(cases[i].answer),
                           str_of(cases[i].output))
                .verdict != cases[i].verdict)
            fail_msg("%s against %s", cases[i].output, cases[i].answer);
}

TEST(a_failure_points_at_its_place) {
    const Tolerance exact = {0};
    Comparison found = compare_within(COMPARE_TOKENS, exact, STR("1 2 3"), STR("1   2 4"));
    assert_int_equal(found.answer_offset, 4);
    assert_int_equal(found.output_offset, 6);
    found = compare_within(COMPARE_HUSTOJ_2015, exact, STR("1 2 3 4"), STR("1 2  3  4"));
    assert_int_equal(found.output_offset, 3);
}

TEST(checker_statuses_follow_their_conventions) {
    static const struct {
        Convention convention;
        int status;
        double full_points;
        const char *errors, *score;
        Verdict verdict;
        float credit;
    } cases[] = {
        {CONVENTION_HUSTOJ, 9, 0, "", NULL, VERDICT_WA, 0},
        {CONVENTION_KATTIS, 42, 0, "", "3", VERDICT_AC, 1},
        {CONVENTION_KATTIS, 42, 4, "", "3", VERDICT_WA, 0.75F},
        {CONVENTION_KATTIS, 0, 0, "", NULL, VERDICT_JE, 0},
        {CONVENTION_TESTLIB, 3, 0, "", NULL, VERDICT_JE, 0},
        {CONVENTION_TESTLIB, 7, 0, "points 0.25 so-so", NULL, VERDICT_WA, 0.25F},
        {CONVENTION_TESTLIB, 0, 0, "n = 3\npoints 0.25", NULL, VERDICT_WA, 0.25F},
        {CONVENTION_TESTLIB, 7, 0, "points 1", NULL, VERDICT_AC, 1},
        {CONVENTION_TESTLIB, 7, 100, "points 1", NULL, VERDICT_WA, 0.01F},
        {CONVENTION_TESTLIB, 7, 0, "points 50", NULL, VERDICT_JE, 0},
        {CONVENTION_TESTLIB, 7, 0, "points nan", NULL, VERDICT_JE, 0},
        {CONVENTION_TESTLIB, 0, 0, "partially correct (0) ", NULL, VERDICT_WA, 0},
        {CONVENTION_TESTLIB, 3, 0, "partially correct (3) ", NULL, VERDICT_WA, 0.03F},
        {CONVENTION_TESTLIB, 75, 0, "partially correct (25) ", NULL, VERDICT_WA, 0.25F},
        {CONVENTION_TESTLIB, 100, 0, "partially correct (100) ", NULL, VERDICT_AC, 1},
        {CONVENTION_TESTLIB, 100, 200, "partially correct (100) ", NULL, VERDICT_WA, 0.5F},
        {CONVENTION_TESTLIB, 1, 0, "wrong answer got\npartially correct (1)", NULL, VERDICT_WA, 0},
        {CONVENTION_UPJ, 0, 0, "", NULL, VERDICT_WA, 0},
        {CONVENTION_UPJ, 40, 0, "", NULL, VERDICT_WA, 0.4F},
        {CONVENTION_UPJ, 100, 0, "", NULL, VERDICT_AC, 1},
        {CONVENTION_UPJ, 255, 0, "", NULL, VERDICT_JE, 0},
        {CONVENTION_LEMON, 0, 0, "", "100\n", VERDICT_AC, 1},
        {CONVENTION_LEMON, 0, 10, "", "5", VERDICT_WA, 0.5F},
        {CONVENTION_LEMON, 0, 0, "", NULL, VERDICT_JE, 0},
        {CONVENTION_LEMON, 1, 0, "", "100", VERDICT_JE, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const CheckerSpec checker = {.convention = cases[i].convention,
                                     .full_points = cases[i].full_points};
        const CheckerReply reply = {cases[i].status, str_of(cases[i].errors),
                                    .score = cases[i].score ? str_of(cases[i].score) : (Str){0}};
        const CheckerVerdict decision = checker_verdict(&checker, &reply);
        if (decision.verdict != cases[i].verdict || decision.credit != cases[i].credit)
            fail_msg("case %zu", i);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_hustoj_comparers_agree_with_the_real_ones),
        cmocka_unit_test(line_and_token_comparers_match_their_definitions),
        cmocka_unit_test(tolerance_applies_to_plain_decimals_only),
        cmocka_unit_test(a_failure_points_at_its_place),
        cmocka_unit_test(checker_statuses_follow_their_conventions),
    };
    return cmocka_run_group_tests_name("compare", tests, NULL, NULL);
}
