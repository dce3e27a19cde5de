/* What declarations and expressions mean, and how each mistake in one or in an input is told. */
#include "declared.h"

TEST(a_wrong_declaration_is_refused_with_its_place) {
    static const char *const rows[][2] = {
        {"lines: [n m]\nvalues: {n: 1..5}", "p.yaml:1:11: `m` has no entry in `values`"},
        {"lines: [n]\nvalues: {n: 1..5, k: 1..2}", "2:19: unknown key `k`"},
        {"line: [n]", "did you mean `lines`?"},
        {"lines: [n n]\nvalues: {n: 1..5}", "`n` is read twice"},
        {"lines: [answer]\nvalues: {answer: 1..5}", "cannot be a name"},
        {"lines: [n]\nvalues: {n: 1-20}", "two dots"},
        {"lines: [n]\nvalues: {n: 5..1}", "no value lies in `5..1`"},
        {"lines: [n]\nvalues: {n: [1..5]}", "write a range without one"},
        {"lines: [n]\nvalues: {n: 1..}", "expected a value, found the end"},
        {"lines: [n]\nvalues: {n: 1..min(5, 6)}", "quote text that has a comma"},
        {"lines: [n]\nvalues: {n: 1..10**31}", "more than 30 digits"},
        {"lines: [n]\nvalues: {n: 1..2**127}", "overflows"},
        {"lines: [n]\nvalues: {n: {range: 1..5, sorted: true}}", "`n` is a single value"},
        {"lines: [n m]\nvalues: {n: 1..m, m: 1..5}", "unknown name `m`"},
        {"lines: [n]\nvalues: {n: 1..n}", "`n` has not been read in full yet"},
        {"lines: [size k]\nvalues: {size: 1..5, k: 1..szie}", "did you mean `size`?"},
        {"lines: [n]\nvalues: {n: 1..5}\nrequire: n = 1", "compare with `==`"},
        {"lines: [n]\nvalues: {n: 1..5}\nrequire: answer > 1", "only `where` and `owns`"},
        {"lines: ['a[3]']\nvalues: {a: 1..5}\nrequire: a > 1", "`a` is an array"},
        {"lines: [n]\nvalues: {n: 1..5}\nrequire: sum(n) > 1", "`sum` takes an array"},
        {"lines: ['a[2][2]']\nvalues: {a: 1..5}", "put one row in a `repeat`"},
        {"lines: [{repeat: 2, lines: x}, k]\nvalues: {x: 1..5, k: 1..x}", "only inside its repeat"},
        {"lines: [{repeat: 1..2, lines: x}]\nvalues: {x: 1..5}", "needs `until: end`"},
        {"lines: [{repeat: 1..2, until: end, lines: x}, k]", "must come last"},
        {"lines: [{tree: 3, lines: u}]", "starts with its two ends"},
        {"lines: [{graph: 3, lines: u v}]", "needs its number of edges"},
        {"lines: [s]\nvalues: {s: {chars: a-z}}", "both `chars` and `length`"},
        {"lines: [s]\nvalues: {s: {chars: 卒, length: 1}}", "printable ASCII"},
        {"lines: [s n]\nvalues: {s: {chars: 'a ', length: 1}}", "at the end of its line"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        AUTO(arena_free) Arena arena = {0};
        Error error;
        if (try_declaring(&arena, rows[i][0], &error))
            fail_msg("accepted %s", rows[i][0]);
        assert_int_equal(error.kind, ERROR_USER);
        assert_contains(error.text, rows[i][1]);
    }
}

TEST(an_input_is_valid_or_told_where_it_is_not) {
    static const char *const rows[][3] = {
        {"pawn", "6 6 3 2\n", NULL},
        {"pawn", " 6\t6  3 2 \r\n\n", NULL},
        {"pawn", "6 6 3 2", NULL},
        {"pawn", "", "in:1:1: expected an integer for `n`, found the end of the input"},
        {"pawn", "6 21 3 2\n", "in:1:3: `m` is 21, outside 1..20"},
        {"pawn", "6 6\n3 2\n", "in:1:4: expected an integer for `x`, found the end of the line"},
        {"pawn", "6 6 3 2 1\n", "in:1:9: expected the end of the line, found `1`"},
        {"pawn", "6 6 3 2\n\n1\n", "in:3:1: expected the end of the input"},
        {"pawn", "6 6 6 6\n", "in:1:7: `not (x == n and y == m)` does not hold"},
        {"pawn", "06 6 3 2\n", "in:1:1: expected an integer"},
        {"pawn", "+6 6 3 2\n", "in:1:1: expected an integer"},
        {"pawn", "6 6 -0 2\n", "in:1:5: expected an integer"},
        {"pawn", "6.0 6 3 2\n", "in:1:1: expected an integer"},
        {"pawn", "6 \x1b[2J\n", "found `\\x1B[2J`"},
        {"pawn", "340282366920938463463374607431768211462 6 3 2\n", "expected an integer"},
        {"queries", "2 1\n-9223372036854775808 18446744073709551615\n1 2\n", NULL},
        {"queries", "2 1\n1 18446744073709551616\n1 2\n", "in:2:3: `a` is 18446744073709551616"},
        {"queries", "3 1\n1 2\n1 2\n", "in:2:4: expected value 3 of the 3 of `a`"},
        {"queries", "2 2\n1 2\n1 2\n2 2\n", "in:4:3: `l < r` does not hold"},
        {"arrays", "2\n1 1\n2 1\n0 1\n2 1\n1\n", NULL},
        {"arrays", "1\n1\n2\n0\n1\n", NULL},
        {"arrays", "2\n1 0\n", "in:2:3: `up` must be ascending"},
        {"arrays", "2\n1 1\n2 2\n", "in:3:3: `down` must be strictly descending"},
        {"arrays", "2\n1 1\n2 1\n7 7\n", "in:4:3: `apart` has had this value before"},
        {"arrays", "2\n1 1\n2 1\n0 1\n1 3\n", "in:5:3: `p` is 3, outside 1..2"},
        {"arrays", "2\n1 1\n2 1\n0 1\n1 2\n2\n", "in:6:1: `parent` is 2, outside 1..1"},
        {"cases", "1\n2 0\n-0.5\n3 9.99\n", NULL},
        {"cases", "1\n1 0\n0.125\n", "in:3:1: expected a number with at most 2 decimals"},
        {"cases", "1\n1 0\n10\n", "`a` is 10.00, outside -9.99..9.99"},
        {"maze", "2 2\nS#\n.T\n", NULL},
        {"maze", "2 2\nS#\n.T.\n", "in:3:1: the length of `row` is 3, outside 2..2"},
        {"maze", "2 2\nSx\n.T\n", "in:2:2: expected a character of `row`"},
        {"maze", "2 2\nST\n.T\n", "in:3:2: `T` may occur only once"},
        {"maze", "1 2\nS.\n", "`row` has no `T`"},
        {"commands", " a, b\r\n\r\npush 16 ab 15\r\npop 2 b\r\nstop\r\n", NULL},
        {"commands", "\n\npop 3 a\nstop\n", "in:3:5: expected one of the choices for `base`"},
        {"commands", "\n\npop 2 a\npop 2 a\nstop\n", "in:4:7: `name` has had this value"},
        {"commands", "\n\npop 2 a\n", "in:4:1: expected the closing line"},
        {"closing-line", "0 0\n", "expected 1..100 cases, found 0"},
        {"endless", "1 2\n3 4\n\n", NULL},
        {"endless", "1 2\n3 2\n", "in:2:3: `b` is 2, outside 3..1000000000"},
        {"tree", "3 1\n0 0 0\n1 2 1\n3 2 1\n", NULL},
        {"tree", "3 1\n0 0 0\n1 2 1\n2 1 1\n", "in:4:1: this edge closes a cycle"},
        {"tree", "2 1\n0 0\n1 3 1\n", "in:3:3: `v` is 3, outside 1..2"},
        {"graph", "3 2\n0 1\n0 1\n", "in:3:1: this edge was given before"},
        {"graph", "4 3\n0 1\n1 2\n0 2\n", "the graph is not connected"},
        {"graph", "3 4\n", "no such graph has 3 vertices and 4 edges"},
        {"dag", "3 2\n1 2\n3 3\n", "in:3:1: this edge joins a vertex to itself"},
        {"dag", "3 3\n1 2\n2 3\n3 1\n", "the graph has a cycle"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        AUTO(arena_free) Arena arena = {0};
        Error error;
        const bool valid = input_format_validate(declaration(&arena, rows[i][0]), "in",
                                                 str_of(rows[i][1]), &error);
        const char *expected = rows[i][2] ? rows[i][2] : "(accepted)";
        assert_contains(valid ? "(accepted)" : error.text, expected);
    }
}

TEST(a_total_binds_the_whole_series) {
    AUTO(arena_free) Arena arena = {0};
    const InputFormat *format =
        declare(&arena, "lines: ['a[3]']\nvalues: {a: {range: 1..9, total: 10}}");
    Error error;
    assert_true(input_format_validate(format, "in", STR("1 4 5\n"), &error));
    assert_false(input_format_validate(format, "in", STR("1 5 5\n"), &error));
    assert_string_equal(error.text, "in:1:5: `a` adds up to more than 10");
}

/* "yes", "no", "unknown", or the error. */
static const char *outcome(Arena *arena, const char *text, Quantifier quantifier,
                           const char *answer) {
    static const char *const truths[] = {"no", "yes", "unknown"};
    const InputFormat *format = declare(arena, "lines: [n d s, 'a[n]', {repeat: 2, lines: x}]\n"
                                               "values: {n: 1..9, d: 0.0..9.9, a: -9..9, x: 1..9,\n"
                                               "         s: {chars: a-c, length: 1..9}}");
    Error error;
    Truth truth;
    const Str given = str_of(answer);
    const Condition *condition = try_condition(arena, format, text, quantifier, &error);
    return condition && condition_test(condition, STR("3 0.1 abca\n4 -2 4\n1\n7\n"),
                                       answer ? &given : NULL, &truth, &error)
               ? truths[truth]
               : arena_strdup(arena, error.text);
}

TEST(expressions_are_exact) {
    static const char *const holding[] = {
        "1 + 2 * 3 == 7",
        "10 - 3 - 2 == 5",
        "-2 ** 2 == -4",
        "2 ** 3 ** 2 == 512",
        "2^-1 == 0.5",
        "7 / 2 == 3.5",
        "-7 // 2 == -4",
        "-7 % 3 == 2",
        "7 % -3 == -2",
        "d + 0.2 == 0.3",
        "1 / 3 > 0.333333333333333333333333333333333333",
        "2**126 + 1 > 2**126",
        "1e9 == 1_000_000_000",
        "2.5e-1 == 1/4",
        "1 <= n < 4",
        "not 1 < n < 3",
        "n in [1, 3]",
        "n not in 4..9",
        "1 ≤ n ≠ 4",
        "n\u00A0==\u30003",
        "n == 3 || n / 0 && !n",
        "not (n == 4 and n / 0)",
        "(n > 1) + (n > 2) == 2",
        "abs(-n) == gcd(6, 9, 12)",
        "min(n, 2, 5) == 2 and max(n, d) == 3",
        "a[2] == -2",
        "sum(a) == 6 and min(a) == -2 and max(a) == 4",
        "len(a) == 3 and count(a, 4) == 2",
        "len(s) == 4 and count(s, 'a') == 2",
        "s[2] == 'b' and s < 'b'",
        "sum(x) == 8 and x[2] == 7",
    };
    for (size_t i = 0; i < COUNT_OF(holding); i++) {
        AUTO(arena_free) Arena arena = {0};
        const char *opposite = arena_printf(&arena, "not (%s)", holding[i]);
        assert_string_equal(outcome(&arena, holding[i], ON_EVERY_REPETITION, NULL), "yes");
        assert_string_equal(outcome(&arena, opposite, ON_EVERY_REPETITION, NULL), "no");
    }
}

TEST(conditions_meet_answers_and_faults) {
    static const char *const rows[][3] = {
        {"answer >= 2**32", "4294967296\n", "yes"},
        {"answer >= 2**32", "4294967295\n", "no"},
        {"answer >= 2**32", "1000000000000000000000000000000000000000000\n", "yes"},
        {"0 > answer", "-1000000000000000000000000000000000000000000\n", "yes"},
        {"answer >= 2**32", "No solution\n", "no"},
        {"answer != 0", "No solution\n", "yes"},
        {"answer == 'No solution'", "No solution\n", "yes"},
        {"answer == 'NO'", "17\n", "no"},
        {"answer[2] == 0.5 and len(answer) == 6", "7\n0.50\n", "yes"},
        {"answer > 0", NULL, "unknown"},
        {"answer > 0 and n == 4", NULL, "no"},
        {"answer > 0 or n == 3", NULL, "yes"},
        {"answer < 0 and 1 / (n - 3)", NULL, "unknown"},
        {"1 / (n - 3)", NULL, "p.yaml:1:1: `1 / (n - 3)` divides by zero"},
        {"n ** 81 > 0", NULL, "overflows"},
        {"a[4] > 0", NULL, "a position that is not there"},
        {"s > 1", NULL, "compares a number with a text"},
        {"s + 1", NULL, "takes a text for a number"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        AUTO(arena_free) Arena arena = {0};
        const char *found = outcome(&arena, rows[i][0], ON_EVERY_REPETITION, rows[i][1]);
        if (strchr(found, ':'))
            assert_contains(found, rows[i][2]);
        else
            assert_string_equal(found, rows[i][2]);
    }
}

TEST(a_condition_on_repeated_names_is_quantified) {
    AUTO(arena_free) Arena arena = {0};
    assert_string_equal(outcome(&arena, "x > n", ON_EVERY_REPETITION, NULL), "no");
    assert_string_equal(outcome(&arena, "x > n", ON_ANY_REPETITION, NULL), "yes");
    assert_string_equal(outcome(&arena, "x > 7", ON_ANY_REPETITION, NULL), "no");
}

TEST(depth_is_limited_however_it_is_reached) {
    static const char *const pieces[] = {"(", "-", "not ", "1+", "2**", "abs(", "a["};
    for (size_t i = 0; i < COUNT_OF(pieces); i++) {
        AUTO(arena_free) Arena arena = {0};
        AUTO(buf_free) Buf text = {0};
        for (int count = 0; count < 100000; count++)
            buf_puts(&text, pieces[i]);
        assert_contains(outcome(&arena, text.data, ON_EVERY_REPETITION, NULL), "200 levels deep");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wrong_declaration_is_refused_with_its_place),
        cmocka_unit_test(an_input_is_valid_or_told_where_it_is_not),
        cmocka_unit_test(a_total_binds_the_whole_series),
        cmocka_unit_test(expressions_are_exact),
        cmocka_unit_test(conditions_meet_answers_and_faults),
        cmocka_unit_test(a_condition_on_repeated_names_is_quantified),
        cmocka_unit_test(depth_is_limited_however_it_is_reached),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
