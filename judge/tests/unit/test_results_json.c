#include "unit.h"

#include "base/file.h"
#include "base/rng.h"
#include "model/expectation.h"
#include "model/shard.h"
#include "report/terminal/terminal.h"
#include "results/results_json.h"

/* Any bytes but NUL, unless `binary`. */
static Str random_bytes(Rng *rng, Arena *arena, bool binary) {
    const size_t length = 1 + rng_below(rng, 12);
    char *bytes = ARENA_NEW(arena, char, length + 1);
    const uint64_t range = rng_below(rng, 2) ? 127 : 255;
    for (size_t i = 0; i < length; i++)
        bytes[i] = (char)(rng_below(rng, range) + !binary);
    return (Str){bytes, length};
}

static const char *random_text(Rng *rng, Arena *arena) {
    return random_bytes(rng, arena, false).data;
}

static Excerpt random_excerpt(Rng *rng, Arena *arena) {
    const Str text = random_bytes(rng, arena, true);
    return (Excerpt){text, .total_bytes = text.len + rng_below(rng, 2) * 5000000000};
}

static const ProblemRecord *random_problem(Rng *rng, Arena *arena) {
    ProblemRecord *problem = ARENA_NEW(arena, ProblemRecord, 1);
    *problem = (ProblemRecord){.name = "same",
                               .title = {"Sum", "求和"},
                               .statement = {"Add them.", NULL},
                               .limits = {1500, 5 * KIB * MIB},
                               .rules = *rules_named(rules_names[rng_below(rng, 4)]),
                               .tolerance = {1e-6, 0, true}};
    ARENA_PUSH(arena, &problem->groups, (Group){.name = "a", .points = -1});
    Group second = {.name = "b", .hint = {"h", "示"}, .hidden = true, .points = 0};
    ARENA_PUSH(arena, &second.needs, 0);
    ARENA_PUSH(arena, &problem->groups, second);
    for (size_t i = 0; i < 4; i++)
        ARENA_PUSH(arena, &problem->tests,
                   (TestRecord){.name = arena_printf(arena, "%zu%s", i, random_text(rng, arena)),
                                .group = i / 2,
                                .weight = 0.1,
                                .input = random_excerpt(rng, arena)});
    return problem;
}

static Result random_result(Rng *rng, const ProblemRecord *problem) {
    Result result = {.problem = problem, .verdict = VERDICT_WA};
    Arena *arena = &result.arena;
    ARENA_PUSH(arena, &result.score, (ScorePart){"tests", 33.33, 100, MSG("why")});
    ARENA_PUSH(arena, &result.score, (ScorePart){"style", 15, 20, MSG("tidy")});
    result.source = random_text(rng, arena);
    result.messages = random_text(rng, arena);
    result.expected = verdict_bit(VERDICT_WA) | verdict_bit(VERDICT_RE);
    const Str source = random_bytes(rng, arena, true);
    ARENA_PUSH(arena, &result.files,
               (SourceRecord){"a.c", hash_bytes(source), ENCODING_GBK, source});
    ARENA_PUSH(
        arena, &result.notes,
        (Note){.kind = "k", .text = message_new(arena, "%s is empty", random_text(rng, arena))});
    Evidence *evidence = ARENA_NEW(arena, Evidence, 1);
    *evidence = (Evidence){.cause = (Cause)rng_below(rng, CAUSE_COUNT),
                           .output = random_excerpt(rng, arena)};
    result.deciding = 1 + rng_below(rng, 3);
    result.tests = ARENA_NEW(arena, TestResult, 4);
    result.tests[0] = (TestResult){.verdict = VERDICT_AC,
                                   .credit = 1,
                                   .borderline = rng_below(rng, 2),
                                   .time_ms = 7,
                                   .memory_kb = 900};
    result.tests[result.deciding] =
        (TestResult){.verdict = VERDICT_WA, .credit = 0.3F, .evidence = evidence};
    Counterexample *smallest = ARENA_NEW(arena, Counterexample, 1);
    *smallest = (Counterexample){.input = random_bytes(rng, arena, true), .verdict = VERDICT_RE};
    result.smallest = smallest;
    return result;
}

static char *as_json(const Results *results, Lang lang) {
    Buf text = {0};
    const Terminal term = terminal_into(&text, lang);
    results_write(term.out, results, lang);
    fclose(term.out);
    return buf_take(&text);
}

static void assert_same_result(const Result *a, const Result *b) {
    assert_string_equal(a->source, b->source);
    assert_string_equal(a->notes.items[0].text.packed, b->notes.items[0].text.packed);
    assert_string_equal(a->problem->statement.en, b->problem->statement.en);
    assert_true(str_equal(a->files.items[0].text, b->files.items[0].text));
    assert_true(str_equal(a->smallest->input, b->smallest->input));
    assert_int_equal(a->deciding, b->deciding);
    assert_true(b->tests[0].time_ms == 7 && b->tests[0].memory_kb == 900 &&
                b->tests[0].credit == 1);
    const TestResult *x = &a->tests[a->deciding], *y = &b->tests[b->deciding];
    assert_true(x->credit == y->credit);
    assert_true(result_score(a) == 40.28 && result_score(b) == 40.28);
    assert_string_equal(b->score.items[1].name, "style");
    assert_string_equal(b->score.items[1].evidence.packed, "tidy");
    assert_true(str_equal(x->evidence->output.text, y->evidence->output.text));
    assert_int_equal(x->evidence->output.total_bytes, y->evidence->output.total_bytes);
}

static void assert_round_trip(const Results *saved, const char *folder, Lang lang) {
    AUTO(results_free) Results loaded = {0};
    Error error;
    if (!results_save(folder, folder, saved, lang, &error) ||
        !results_load(folder, &loaded, &error))
        fail_msg("%s", error.text);
    assert_int_equal(loaded.submissions.count, saved->submissions.count);
    for (size_t i = 0; i < loaded.submissions.count; i++)
        assert_same_result(&saved->submissions.items[i], &loaded.submissions.items[i]);
    AUTO_FREE char *before = as_json(saved, LANG_EN);
    AUTO_FREE char *after = as_json(&loaded, LANG_EN);
    assert_true(text_is_utf8(str_of(before)));
    assert_string_equal(before, after);
}

TEST(results_survive_saving_in_either_language) {
    char folder[] = "/tmp/judge-test-XXXXXX";
    assert_non_null(mkdtemp(folder));
    for (uint64_t seed = 0; seed < 30; seed++) {
        Rng rng = {seed};
        const Finding finding = {"stale-data", 1, "p.yaml", true, MSG("Stale.")};
        AUTO(results_free)
        Results results = {.shard = &(Shard){.index = 2, .count = 3, .total = 9},
                           .findings = &(Findings){&finding, 1}};
        for (size_t i = 0; i < 2; i++) {
            ARENA_PUSH(&results.arena, &results.problems, random_problem(&rng, &results.arena));
            VEC_PUSH(&results.submissions, random_result(&rng, results.problems.items[i]));
        }
        assert_round_trip(&results, folder, seed % 2 ? LANG_ZH : LANG_EN);
    }
    tree_remove(folder);
}

static bool reads(Str text, Error *error) {
    AUTO(results_free) Results results = {0};
    FILE *in = fmemopen((void *)text.data, text.len, "r");
    const bool whole = results_read(in, "/nonexistent", &results, error);
    fclose(in);
    return whole;
}

TEST(a_file_that_was_cut_short_is_refused) {
    Rng rng = {1};
    AUTO(results_free) Results results = {0};
    ARENA_PUSH(&results.arena, &results.problems, random_problem(&rng, &results.arena));
    VEC_PUSH(&results.submissions, random_result(&rng, results.problems.items[0]));
    AUTO_FREE char *text = as_json(&results, LANG_EN);
    const Str whole = str_trim(str_of(text));
    Error error;
    assert_true(reads(whole, &error));
    for (size_t length = whole.len - 1; length > 7; length -= 7) {
        assert_false(reads(str_slice(whole, 0, length), &error));
        assert_int_equal(error.kind, ERROR_USER);
    }
}

TEST(wrong_documents_say_what_is_wrong) {
    static const char *const cases[][2] = {
        {"{\"format\": 2, \"submissions\": [{\"new\": 1}]}", "update the judge"},
        {"{\"submissions\": []}", "`format`"},
        {"{\"format\":1}", "no `submissions`"},
        {"{\"format\":1,\"submissions\":[]}{}", "more follows"},
        {"{\"format\":1,\"submissions\":[{}]}", "submission 1: its problem"},
        {"{\"format\":1,\"problems\":[{\"name\":7}],\"submissions\":[]}", "problem 1: `name`"},
        {"[]", "expected `{`"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        assert_false(reads(str_of(cases[i][0]), &error));
        assert_contains(error.text, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(results_survive_saving_in_either_language),
        cmocka_unit_test(a_file_that_was_cut_short_is_refused),
        cmocka_unit_test(wrong_documents_say_what_is_wrong),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
