/* Reading a declaration off tests, and the forms of declaration that only inference needed. */
#include "declared.h"
#include "input_format/infer/infer.h"

enum { MOST_TESTS = 40 };

/* `|` separates the tests. */
static bool infer_from(Arena *arena, const char *tests, InferredFormat *inferred, Error *error) {
    Str inputs[MOST_TESTS];
    size_t count = 0;
    for (Str rest = str_of(tests); str_next(&rest, '|', &inputs[count]);)
        count++;
    return input_format_infer(arena, inputs, count, inferred, error);
}

static const char *summary_of(Arena *arena, const char *tests) {
    InferredFormat inferred;
    Error error;
    assert_succeeds(infer_from(arena, tests, &inferred, &error), error);
    return message_text(arena, inferred.assumed, LANG_EN) + strlen("Assumed from the tests: ");
}

TEST(a_few_tests_give_their_layout_and_ranges) {
    static const char *const rows[][2] = {
        {"1 2 3|6 2 1|-1 3 1", "a b c; a: -1..6; b: 2..3; c: 1..3"},
        {"1 5|2 9|6 7", "a b; a: 1..6; b: max(a, 5)..9"},
        {"3 1 2 3|3 2 6 8|4 5 4 3 4", "n a[n]; n: 2..4; a: 1..8"},
        {"5\n9 -2 7 7 30\n", "n; a[n]; n: 2..5; a: -2..30"},
        {"3\r\n1.5 2.75 -0.00\r\n\r\n|2\n9 1", "n; a[n]; n: 2..3; a: 0.00..9.00, decimals: 0..2"},
        {"3\n9 8 7 9 11|4\n8 7 12 9 7 8 9|6\n9 8 9 7 9 8 7 7 8 9 8",
         "n; a[2 * n - 1]; n: 2..6; a: 7..12"},
        {"4 9 4 0|17 0|8 1 0", "a[1..3 until 0]; a: 1..17"},
        {"5\n9\n5\n-1|7\n-1|8\n2\n-1", "{repeat: 1..3, until: \"-1\"} (x); x: 2..9"},
        {"5 1\n2 9|7 7|8 1\n2 3\n2 6", "{repeat: 1..3, until: end} (x y); x: 2..8; y: 1..9"},
        {"2\n3\n70 10 70\n1\n50|1\n4\n20 90 30 30",
         "t; {repeat: t} (n; a[n]); t: 1..2; n: 1..4; a: 10..90"},
        {"2 3\n.#.\n#S.|1 4\n..S#|3 2\n#.\n.S\n.#",
         "n a; {repeat: n} (s); n: 1..3; a: 2..4; s: length a, chars: \".#\", once: \"S\""},
        {"4\n1 2\n2 3\n2 4|3\n3 1\n1 2|2\n1 2", "n; {tree: n} (u v); n: 2..4"},
        {"3\n2 3 1|4\n4 1 3 2", "n; a[n]; n: 2..4; a: permutation"},
        {"4\n10 20 20 70|4\n30 40 50 90", "n; a[n]; n: 2..4; a: 10..90, sorted: ascending"},
        {"abc|cab|bbca|cba|acbb|caab",
         "s; s: length 2..4, chars: \"ab\", once: \"c\", some: \"ab\""},
        {"ab ba|abba|b a ab", "s[1..3]; s: length 1..4, chars: \"ab\", total: 7 - j, index: j"},
        {"3\npush 40\npop\npush 15|4\npush 70\npop\npop\npush 15",
         "n; {repeat: n} (s x[s == \"push\"]); n: 2..4; s: [...]; x: 15..70"},
        {"4\n70 10|6\n20 90 30|2\n50", "n; a[n // 2]; n: 2..6; a: 10..90"},
        {"2\n70 10 70 20|3\n20 90 30 30 10 50 40 40|1\n50 20", "n; a[2**n]; n: 1..3; a: 10..90"},
        {"20 30 50|70 20 10|10 5 85|40 55 5",
         "a b c; a: 10..70; b: 5..55; c: max(100 - a - b, 5)..min(100 - a - b, 85)"},
        {"20\n30\n50|70\n20\n10|10\n5\n85|40\n55\n5",
         "a; b; c; a: 10..70; b: 5..55; c: max(100 - a - b, 5)..min(100 - a - b, 85)"},
        {"1000|1010|100000|1001|10000|10", "a; a: 10..100000"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        AUTO(arena_free) Arena arena = {0};
        assert_string_equal(summary_of(&arena, rows[i][0]), rows[i][1]);
    }
}

TEST(tests_without_a_structure_are_refused_with_the_reason) {
    static const char *const rows[][2] = {
        {"", "none has any input"},
        {"1 2|1 2", "no value that varies"},
        {"a\1b|c", "not text"},
        {"1 2 3\n4\n5 6\n7 8 9 9|8\n9 9 7 1\n3 3|7 7\n9\n9 8 7\n6\n6 5", "no common layout"},
        {"8 + 1|9 - 3 + 2|1 + 10 + 100", "line 1 follows a pattern"},
        {"\"foo\"|\"foo bar\"|\"a\" \"b c\"", "line 1 follows a pattern"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        AUTO(arena_free) Arena arena = {0};
        InferredFormat inferred;
        Error error;
        assert_false(infer_from(&arena, rows[i][0], &inferred, &error));
        assert_int_equal(error.kind, ERROR_USER);
        assert_contains(error.text, rows[i][1]);
    }
}

static Str drawn(Arena *arena, const InputFormat *format, uint64_t seed) {
    AUTO(buf_free) Buf input = {0};
    Error error;
    const Draw draw = {seed,
                       {PICK_ANY, 2 + seed % 9},
                       .values = {seed % 2 ? PICK_ANY : PICK_EDGES, seed % 3 ? 0 : 9}};
    assert_succeeds(input_format_generate(format, &draw, &input, &error), error);
    return str_copy(arena, buf_str(&input));
}

static ShrinkResult always_fails(Str input, void *context) {
    (void)input, (void)context;
    return SHRINK_FAILS;
}

static const char *const truths[] = {
    "{lines: [n q, 'a[n]', {repeat: q, lines: [l r]}],"
    " values: {n: 1..50, q: 1..50, a: -99..99, l: 1..n, r: l..n}}",
    "{lines: [t, {repeat: t, lines: [n k, 'a[n]']}],"
    " values: {t: 1..5, n: 1..9, k: 1..n, a: {range: 1..99, sorted: true, distinct: true}}}",
    "{lines: [n, 'p[n]', {tree: n, lines: [u v w]}], values: {n: 2..30, p: permutation, w: "
    "1..9}}",
    "{lines: [n m, {graph: n, edges: m, connected: true, first: 0, lines: [u v]}],"
    " values: {n: 2..9, m: 1..20}}",
    "{lines: [n m, {repeat: n, lines: [s]}],"
    " values: {n: 2..9, m: 2..9, s: {chars: '.#', once: ST, length: m}}}",
    "{lines: [n, {repeat: n, distinct: x y, lines: [x y]}], values: {n: 1..9, x: 0..3, y: "
    "0..3}}",
    "{lines: [n, 'a[n]'], values: {n: 2..30, a: {range: 1..n, index: i, except: i}}}",
    "{lines: ['w[2..5]'], values: {w: [to, a, b, c]}, require: 'count(w, \"to\") == 1'}",
    "{lines: [n, 'p[n - 1]'], values: {n: 2..30, p: {range: 1..i, index: i}}}",
    "{lines: [n, {repeat: n, index: i, lines: ['d[n]']}],"
    " values: {n: 1..6, d: {range: (i != j) * 1..(i != j) * 50, index: j, symmetric: true}}}",
    "{lines: [n q, {repeat: q, lines: ['op x y[op == 2]']}],"
    " values: {n: 1..9, q: 1..9, op: 1..2, x: 1..n, y: -99..99}}",
    "{lines: [n q, {repeat: q, lines: ['op i[op == 1] x[op == 1] l[op == 2] r[op == 2]']}],"
    " values: {n: 1..9, q: 1..9, op: 1..2, i: 1..n, x: 1..99999, l: 1..n, r: 'l[1]..n'}}",
    "{lines: [{repeat: 1..9, until: 0 0, lines: [a b]}], values: {a: 1..99, b: a..99}}",
    "{lines: [n m, {repeat: n, lines: [s]}],"
    " values: {n: 3..9, m: 4..9, s: {chars: '.#', once: S, border: '#', length: m}}}",
    "{lines: [n m, {repeat: n, index: i, lines: [s]}], values: {n: 2..9, m: 2..9, s: {chars: "
    "'.#', length: m}},"
    " require: ['i > 1 or s[1] == \".\"', 'i < n or s[m] == \".\"']}",
    "{lines: [n k, s], values: {n: 2..30, k: '1..min(n, 5)', s: {chars: a-e, letters: k, "
    "length: n}}}",
    "{lines: [n k, s], values: {n: 2..30, k: '1..min(n, 5)', s: {chars: A-E, letters: k, "
    "complete: true, length: n}}}",
    "{lines: [n k, 'a[n]'], values: {n: 2..30, k: 1..n, a: {range: 0..k - 1, complete: true}}}",
    "{lines: [n, 'a[n]', 'b[n]'], values: {n: 1..9, a: {range: 1..2 * n, unique: true}, b: "
    "{range: 1..2 * n, unique: a}}}",
    "{lines: [n m, {repeat: n, lines: ['a[m]']}], values: {n: 1..5, m: 1..5, a: {range: 1..n * "
    "m, unique: true}}}",
    "{lines: [n m, {graph: n, edges: m, connected: true, parallel: true, loops: true, lines: "
    "[u v]}], values: {n: 2..9, m: 1..20}}",
    "{lines: [n, {repeat: n, index: i, lines: ['k a[k]']}], values: {n: 3..9, k: 0..3, a: "
    "{range: 1..n, except: i}}}",
    "{lines: [n, {repeat: n, index: i, lines: [k, 'a[k]']}], values: {n: 3..9, k: 0..i - 1, a: "
    "0..i - 2}}",
    "{lines: [n m, 'a[m]'], values: {n: 1..30, m: n..n + 1, a: -n..n}}",
    "{lines: [n k, 'a[n]'], values: {n: 2..9, k: 1..9, a: 0..9}, require: ['a[1] == 0', 'a[n] "
    "== k']}",
    "{lines: [n q, 'a[n]', {repeat: q, lines: [x]}], values: {n: 2..9, q: 1..3, a: {range: "
    "1..20, distinct: true}, x: 1..20}, require: 'count(a, x) > 0'}",
    "{lines: [n, {repeat: n, lines: [x y]}], values: {n: 1..9, x: -1..1, y: -1..1}, require: "
    "'x != 0 or y != 0'}",
    "{lines: [p q r], values: {p: 0.00..1.00, q: 0.00..1.00, r: 0.00..1.00}, require: 'p + q + "
    "r <= 1'}",
    /* The line that stands apart looks like the rows, and comes before them. */
    "{lines: [n, a b, {repeat: n, lines: [x y]}], values: {n: 1..9, a: 500..999, b: 500..999, "
    "x: 1..9, y: 1..9}}",
    "{lines: [n, 'a[n]', {repeat: n, index: i, lines: ['d[n]']}], values: {n: 2..6, a: 50..99, "
    "d: {range: (i != j) * 50..(i != j) * 99, index: j}}}",
    "{lines: [n m, a, b, c, d], values: {n: 1..9, m: 1..9, a: {chars: xy, length: n}, b: "
    "{chars: xy, length: m}, c: {chars: xy, length: n}, d: {chars: xy, length: m}}}",
};

/* Tests are drawn from a true declaration, which then judges what the inferred one gives. */
TEST(inferred_inputs_are_valid_under_the_true_declaration) {
    for (size_t i = 0; i < COUNT_OF(truths); i++) {
        AUTO(arena_free) Arena arena = {0};
        const InputFormat *truth = declare(&arena, truths[i]);
        Str tests[MOST_TESTS], reversed[MOST_TESTS];
        for (size_t seed = 0; seed < MOST_TESTS; seed++)
            tests[seed] = reversed[MOST_TESTS - 1 - seed] = drawn(&arena, truth, seed);
        InferredFormat inferred, again;
        Error error;
        assert_succeeds(input_format_infer(&arena, tests, MOST_TESTS, &inferred, &error), error);
        assert_succeeds(input_format_infer(&arena, reversed, MOST_TESTS, &again, &error), error);
        assert_string_equal(inferred.yaml, again.yaml);
        for (uint64_t seed = 100; seed < 140; seed++) {
            AUTO(buf_free) Buf input = {0};
            buf_add(&input, drawn(&arena, inferred.format, seed));
            assert_succeeds(input_format_validate(truth, inferred.yaml, buf_str(&input), &error),
                            error);
            assert_true(input_format_shrink(inferred.format, &input, always_fails, NULL, &error));
            assert_succeeds(input_format_validate(truth, inferred.yaml, buf_str(&input), &error),
                            error);
        }
    }
}

TEST(lists_rows_and_matrices_are_generated_and_shrunk) {
    static const char *const rows[][2] = {{"lists", "0 1\nb\n1 0\n"}, {"matrix", "1\n0\n"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        AUTO(arena_free) Arena arena = {0};
        const InputFormat *format = declaration(&arena, rows[i][0]);
        for (uint64_t seed = 0; seed < 200; seed++) {
            AUTO(buf_free) Buf input = {0};
            Error error;
            buf_add(&input, drawn(&arena, format, seed));
            assert_succeeds(input_format_shrink(format, &input, always_fails, NULL, &error), error);
            assert_string_equal(input.data, rows[i][1]);
        }
    }
}

TEST(lists_rows_and_matrices_are_validated) {
    static const char *const rows[][3] = {
        {"lists", "5 -1 0 2\nab c\n1 0.1\n1 -0.00\n", NULL},
        {"lists", "0 1\nb\n1 0\n", NULL},
        {"lists", "5 1\nb\n1 0\n", "1:4: expected the closing `0`"},
        {"lists", "0 1\nb b b b b\n1 0\n", "2:9: expected the end of the line"},
        {"lists", "0 1\n\n1 0\n", "has no `b`"},
        {"lists", "0 1\na c\n1 0\n", "has no `b`"},
        {"lists", "0 2\nb\n1 0.1\n1 0.10\n", "occurred together before"},
        {"lists", "-0 0 1\nb\n1 0\n", "expected an integer"},
        {"matrix", "2\n0 7\n7 0\n", NULL},
        {"matrix", "2\n0 7\n8 0\n", "3:1: `d` is 8"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        AUTO(arena_free) Arena arena = {0};
        Error error;
        const bool valid = input_format_validate(declaration(&arena, rows[i][0]), "in",
                                                 str_of(rows[i][1]), &error);
        assert_int_equal(valid, !rows[i][2]);
        if (rows[i][2])
            assert_contains(error.text, rows[i][2]);
    }
}

TEST(borders_letters_and_whole_inputs_are_validated) {
    static const char grid[] =
        "{lines: [{repeat: 3, lines: [s]}], values: {s: {chars: '.#', border: '#', length: 3}}}";
    static const char word[] = "{lines: [k s], values: {k: 1..3, s: {chars: a-c, letters: k, "
                               "complete: true, length: 1..9}}}";
    static const char kinds[] =
        "{lines: ['k a[3]'], values: {k: 1..3, a: {range: 1..k, complete: true}}}";
    static const char lists[] = "{lines: [{repeat: 2, lines: [a b]}], values: {a: {range: 1..9, "
                                "unique: true}, b: {range: 1..9, unique: a}}}";
    static const char roads[] = "{lines: [{graph: 2, edges: 2, parallel: true, lines: [u v]}]}";
    static const char loops[] = "{lines: [{graph: 2, edges: 2, loops: true, lines: [u v]}]}";
    static const char *const rows[][3] = {
        {grid, "###\n#.#\n###\n", NULL},
        {grid, "###\n#..\n###\n", "2:3: `s` cannot have `.` here"},
        {grid, "###\n#.#\n#.#\n", "3:2: `s` cannot have `.` here"},
        {word, "2 bab\n", NULL},
        {word, "2 abc\n", "1:5: `s` cannot have `c` here"},
        {word, "3 aca\n", "has no `b`"},
        {kinds, "2 2 1 2\n", NULL},
        {kinds, "3 3 1 3\n", "every value of its range"},
        {lists, "1 2\n3 4\n", NULL},
        {lists, "1 2\n2 4\n", "2:1: `a` has a value that has occurred before"},
        {roads, "1 2\n2 1\n", NULL},
        {roads, "1 2\n2 2\n", "to itself"},
        {loops, "1 2\n2 2\n", NULL},
        {loops, "2 2\n2 2\n", "given before"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        AUTO(arena_free) Arena arena = {0};
        Error error;
        const InputFormat *format = declare(&arena, rows[i][0]);
        assert_int_equal(input_format_validate(format, "in", str_of(rows[i][1]), &error),
                         !rows[i][2]);
        if (rows[i][2])
            assert_contains(error.text, rows[i][2]);
        assert_succeeds(input_format_validate(format, "in", drawn(&arena, format, i), &error),
                        error);
    }
}

TEST(lines_of_free_text_do_not_hide_their_counts) {
    AUTO(arena_free) Arena arena = {0};
    assert_contains(
        summary_of(&arena, "1\n1\nab\nb a|2\n2\na\nba b\nb\n1\nbb\na a a|1\n3\nb b\naa\nab a\nb"),
        "t; {repeat: t} (n; {repeat: n + 1} (s");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_few_tests_give_their_layout_and_ranges),
        cmocka_unit_test(tests_without_a_structure_are_refused_with_the_reason),
        cmocka_unit_test(inferred_inputs_are_valid_under_the_true_declaration),
        cmocka_unit_test(lists_rows_and_matrices_are_generated_and_shrunk),
        cmocka_unit_test(lists_rows_and_matrices_are_validated),
        cmocka_unit_test(borders_letters_and_whole_inputs_are_validated),
        cmocka_unit_test(lines_of_free_text_do_not_hide_their_counts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
