/* Generating, enumerating and shrinking declared inputs. */
#include "declared.h"
#include "input_format/formula/number.h"

static const char *const samples[] = {"pawn", "queries",  "arrays",  "cases",
                                      "maze", "commands", "endless", "closing-line",
                                      "tree", "graph",    "dag"};

static Str generated(Arena *arena, const InputFormat *format, Draw draw) {
    AUTO(buf_free) Buf input = {0};
    Error error;
    assert_succeeds(input_format_generate(format, &draw, &input, &error), error);
    assert_succeeds(input_format_validate(format, input.data, buf_str(&input), &error), error);
    return str_copy(arena, buf_str(&input));
}

TEST(whatever_is_generated_validates) {
    static const uint64_t reaches[] = {0, 1, 3, 20};
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        AUTO(arena_free) Arena arena = {0};
        const InputFormat *format = declaration(&arena, samples[i]);
        for (uint64_t seed = 0; seed < 512; seed++) {
            const Draw draw = {seed,
                               {(Pick)(seed % 4), reaches[seed / 16 % 4]},
                               {(Pick)(seed / 4 % 4), reaches[seed / 64 % 4]},
                               .shape = (Shape)(seed % 5)};
            assert_true(generated(&arena, format, draw).len > 0);
        }
    }
}

TEST(extremes_come_as_near_to_the_ends_as_is_allowed) {
    AUTO(arena_free) Arena arena = {0};
    const Draw least = {1, {PICK_LEAST, 0}, {PICK_LEAST, 0}, .shape = SHAPE_VARIED};
    const Draw greatest = {1, {PICK_GREATEST, 3}, {PICK_GREATEST, 0}, .shape = SHAPE_VARIED};
    assert_string_equal(generated(&arena, declaration(&arena, "cases"), least).data,
                        "1\n1 0\n-9.99\n");
    assert_string_equal(generated(&arena, declaration(&arena, "arrays"), greatest).data,
                        "3\n50 50 50\n200 199 198\n1000000000 999999999 999999998\n3 2 1\n1 2\n");
    const Draw longest = {1, .sizes = {PICK_GREATEST, 0}};
    assert_true(str_starts(generated(&arena, declaration(&arena, "dag"), longest), "30 435\n"));
    assert_true(
        str_starts(generated(&arena, declaration(&arena, "queries"), longest), "300 300\n"));
}

/* Committed test data depends on it: a change here must raise DRAWING_VERSION. */
TEST(a_seed_always_gives_the_same_inputs) {
    AUTO(arena_free) Arena arena = {0};
    Hasher hasher;
    hasher_start(&hasher, "drawn");
    for (size_t i = 0; i < COUNT_OF(samples); i++)
        for (uint64_t seed = 0; seed < 4; seed++)
            hasher_bytes(&hasher, generated(&arena, declaration(&arena, samples[i]),
                                            (Draw){seed, .values = {(Pick)seed, 0}}));
    assert_string_equal(hash_hex(hasher_finish(&hasher)).text,
                        "8cb749ee197e76cf84e50a8ce2bf8be6af42443419c23da7bbaf186e73f6b065");
}

TEST(a_written_decimal_reads_back) {
    AUTO(buf_free) Buf text = {0};
    decimal_write(&text, 0, 0);
    decimal_write(&text, -5, 3);
    decimal_write(&text, -((Wide)1 << 63), 0);
    decimal_write(&text, -((Wide)1 << 64), 18);
    assert_string_equal(text.data, "0-0.005-9223372036854775808-18.446744073709551616");
    Rng rng = {1};
    for (unsigned round = 0; round < 20000; round++) {
        const Wide power = power_of_ten(round % 31), reach = round % 2 ? 1 : power;
        const Wide units = power * (round % 2) + span_draw((Span){-reach, reach}, &rng);
        const unsigned places = (unsigned)rng_below(&rng, 19);
        buf_truncate(&text, 0);
        decimal_write(&text, units, places);
        Decimal read;
        assert_true(decimal_parse(buf_str(&text), &read));
        assert_true(read.units == units && read.places == places);
        const char *digits = text.data + (units < 0);
        assert_false(digits[0] == '0' && is_digit(digits[1]));
    }
}

TEST(an_impossible_declaration_says_what_fails) {
    AUTO(arena_free) Arena arena = {0};
    AUTO(buf_free) Buf input = {0};
    const InputFormat *format = declare(&arena, "lines: [n, {repeat: n, lines: x}]\n"
                                                "values: {n: 1..1000, x: 1..9}\nrequire: x > 9");
    Error error;
    assert_false(input_format_generate(format, &(Draw){0}, &input, &error));
    assert_contains(error.text, "found no valid input; in the last try, `x > 9` does not hold");
}

static void check_domain(const InputFormat *format, size_t count, const char *first,
                         const char *last) {
    AUTO(domain_free) Domain domain = {0};
    Error error;
    assert_succeeds(input_format_enumerate(format, 200000, &domain, &error), error);
    assert_true(domain.listed);
    assert_int_equal(domain.inputs.count, count);
    const Str *inputs = domain.inputs.items;
    assert_true(str_is(inputs[0], first));
    assert_true(str_is(inputs[count - 1], last));
    for (size_t i = 1; i < count; i++) {
        assert_succeeds(input_format_validate(format, "in", inputs[i], &error), error);
        assert_true(input_format_compare(format, inputs[i - 1], inputs[i]) < 0);
    }
}

TEST(a_domain_is_listed_whole_and_in_order) {
    AUTO(arena_free) Arena arena = {0};
    check_domain(declaration(&arena, "pawn"), 175600, "1 1 0 1\n", "20 20 20 19\n");
    check_domain(declare(&arena, "lines: [n, 'p[n]']\nvalues: {n: 1..5, p: permutation}"),
                 1 + 2 + 6 + 24 + 120, "1\n1\n", "5\n5 4 3 2 1\n");
    /* Cayley's 16 trees, with their edges in any order and direction. */
    check_domain(declare(&arena, "lines: [{tree: 4, lines: u v}]"), 16 * 6 * 8, "1 2\n1 3\n1 4\n",
                 "4 3\n4 2\n4 1\n");
    check_domain(declare(&arena, "lines: [{repeat: 1..2, until: end, lines: s}]\n"
                                 "values: {s: {chars: ab, length: 1..2}}"),
                 6 + 36, "a\n", "bb\nbb\n");
}

TEST(a_large_domain_is_refused_with_its_size) {
    static const char *const rows[][2] = {
        {"lines: [a b]\nvalues: {a: 1..50000, b: 1..80000}", "about 4,000,000,000"},
        {"lines: [a b]\nvalues: {a: 1..10**9, b: 1..10**9}", "about 10^18"},
        {"lines: [n, 'p[n]']\nvalues: {n: 1..10**6, p: permutation}", "more than 10^100"},
        {"lines: [n]\nvalues: {n: 1..1500}", "about 1,500"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        AUTO(arena_free) Arena arena = {0};
        AUTO(domain_free) Domain domain = {0};
        Error error;
        assert_true(input_format_enumerate(declare(&arena, rows[i][0]), 1000, &domain, &error));
        assert_false(domain.listed);
        const char *size = message_text(&arena, domain_size(&arena, &domain), LANG_EN);
        assert_string_equal(size, rows[i][1]);
    }
}

/* A program that fails where a condition holds or, without one, on inputs picked by their hash. */
typedef struct {
    const InputFormat *format;
    const Condition *fault;
    Buf failing;
    size_t trials, most_trials;
} Faulty;

static bool fails(const Faulty *faulty, Str input) {
    Truth truth = hash_bytes(input).bytes[0] < 48 ? TRUTH_YES : TRUTH_NO;
    Error error;
    assert_succeeds(!faulty->fault || condition_test(faulty->fault, input, NULL, &truth, &error),
                    error);
    return truth == TRUTH_YES;
}

static ShrinkResult attempt(Str input, void *context) {
    Faulty *faulty = context;
    Error error;
    assert_succeeds(input_format_validate(faulty->format, "shrunk", input, &error), error);
    assert_true(input_format_compare(faulty->format, input, buf_str(&faulty->failing)) < 0);
    assert_true(faulty->trials < faulty->most_trials);
    if (++faulty->trials == faulty->most_trials)
        return SHRINK_STOP;
    if (!fails(faulty, input))
        return SHRINK_PASSES;
    buf_truncate(&faulty->failing, 0);
    buf_add(&faulty->failing, input);
    return SHRINK_FAILS;
}

static Str shrunk(Arena *arena, Faulty faulty, Str start) {
    AUTO(buf_free) Buf input = {0};
    buf_add(&input, start);
    buf_add(&faulty.failing, start);
    Error error;
    assert_succeeds(input_format_shrink(faulty.format, &input, attempt, &faulty, &error), error);
    assert_true(str_equal(buf_str(&input), buf_str(&faulty.failing)));
    buf_free(&faulty.failing);
    return str_copy(arena, buf_str(&input));
}

TEST(whatever_is_shrunk_validates_and_is_smaller) {
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        AUTO(arena_free) Arena arena = {0};
        const Faulty faulty = {declaration(&arena, samples[i]), .most_trials = 150};
        size_t before = 0, after = 0;
        for (uint64_t seed = 0; seed < 12; seed++) {
            const Str start = generated(&arena, faulty.format, (Draw){seed, .sizes.reach = 30});
            before += start.len;
            after += shrunk(&arena, faulty, start).len;
        }
        assert_true(after < before);
    }
}

TEST(shrinking_reaches_the_smallest_failure) {
    static const char *const rows[][3] = {
        {"pawn", "x * y == 2", "1 1 1 2\n"},
        {"pawn", "n > 16 and m > n and x > y", "17 18 1 0\n"},
        {"queries", "max(a) >= 2**32", "2 1\n0 4294967296\n1 2\n"},
        {"queries", "r - l == 3 and a[l] > 5", "4 1\n6 0 0 0\n1 4\n"},
        {"arrays", "n > 2 and p[1] > p[n] > 1", "3\n0 0 0\n3 2 1\n0 1 2\n3 1 2\n1 1\n"},
        {"cases", "i == 2 and min(a) < -1", "1\n2 0\n0.00\n-1.01 0.00\n"},
        {"maze", "n > 2 and count(row, '#')", "3 2\n..\n.#\nST\n"},
        {"commands", "op == 'pop' and len(name) == 3", "\n\npop 2 aaa\nstop\n"},
        {"endless", "a + b > 2**30", "73741825 1000000000\n"},
        {"tree", "w > 900 and n > 2", "3 1\n0 0 0\n1 2 1\n1 3 901\n"},
        {"graph", "m >= n", "3 3\n0 1\n0 2\n1 2\n"},
        {"dag", "m == 2 or m > 9", "3 2\n1 2\n1 3\n"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        AUTO(arena_free) Arena arena = {0};
        Error error;
        Faulty faulty = {declaration(&arena, rows[i][0]), .most_trials = 5000};
        faulty.fault = try_condition(&arena, faulty.format, rows[i][1], ON_ANY_REPETITION, &error);
        assert_succeeds(faulty.fault, error);
        for (uint64_t seed = 0, found = 0; found < 5; seed++) {
            const Str start = generated(&arena, faulty.format, (Draw){.seed = seed});
            if (!fails(&faulty, start))
                continue;
            found++;
            assert_string_equal(shrunk(&arena, faulty, start).data, rows[i][2]);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whatever_is_generated_validates),
        cmocka_unit_test(extremes_come_as_near_to_the_ends_as_is_allowed),
        cmocka_unit_test(a_seed_always_gives_the_same_inputs),
        cmocka_unit_test(a_written_decimal_reads_back),
        cmocka_unit_test(an_impossible_declaration_says_what_fails),
        cmocka_unit_test(a_domain_is_listed_whole_and_in_order),
        cmocka_unit_test(a_large_domain_is_refused_with_its_size),
        cmocka_unit_test(whatever_is_shrunk_validates_and_is_smaller),
        cmocka_unit_test(shrinking_reaches_the_smallest_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
