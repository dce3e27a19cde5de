#include "results/submission_json.h"

#include <inttypes.h>
#include <math.h>

#include "model/expectation.h"
#include "model/score.h"
#include "results/gradebook_json.h"
#include "results/text_store.h"

/* In the order of Encoding. */
static const char *const encodings[] = {"utf-8", "utf-8-bom", "utf-16", "gbk", "unknown", NULL};

static const JsonField outcome_fields[] = {
    {JSON_FIELD("code_bytes", UNSIGNED, Result, code_bytes)},
    {JSON_FIELD("status", CHOICE, Result, status), .choices = status_names},
    {JSON_FIELD("reason", MESSAGE, Result, reason), .optional = true},
    {JSON_FIELD("verdict", VERDICT, Result, verdict)},
    {JSON_FIELD("time_ms", UNSIGNED, Result, time_ms)},
    {JSON_FIELD("memory_kb", UNSIGNED, Result, memory_kb)},
    {JSON_FIELD("submitted", SIGNED, Result, submitted), .optional = true},
    {JSON_FIELD("compiler", TEXT, Result, compiler), .optional = true},
    {JSON_FIELD("flags", TEXT, Result, flags), .optional = true},
    {JSON_FIELD("messages", TEXT, Result, messages), .optional = true},
    {0},
};

/* These keys are always there, but may be null. */
static const JsonField identity_fields[] = {
    {JSON_FIELD("source", TEXT, Result, source), .optional = true},
    {JSON_FIELD("user", TEXT, Result, user), .optional = true},
    {JSON_FIELD("language", TEXT, Result, language), .optional = true},
    {0},
};

static const JsonField part_fields[] = {
    {JSON_FIELD("name", TEXT, ScorePart, name)},
    {JSON_FIELD("earned", NUMBER, ScorePart, earned)},
    {JSON_FIELD("possible", NUMBER, ScorePart, possible)},
    {JSON_FIELD("evidence", MESSAGE, ScorePart, evidence), .optional = true},
    {0},
};

static const JsonField file_fields[] = {
    {JSON_FIELD("name", TEXT, SourceRecord, name)},
    {JSON_FIELD("hash", HASH, SourceRecord, hash)},
    {JSON_FIELD("encoding", CHOICE, SourceRecord, encoding), .choices = encodings},
    {0},
};

static const JsonField note_fields[] = {
    {JSON_FIELD("kind", TEXT, Note, kind)},
    {JSON_FIELD("file", TEXT, Note, file), .optional = true},
    {JSON_FIELD("line", UNSIGNED, Note, line), .optional = true},
    {JSON_FIELD("text", MESSAGE, Note, text)},
    {JSON_FIELD("code", TEXT, Note, code), .optional = true},
    {JSON_FIELD("test", TEXT, Note, test), .optional = true},
    {JSON_FIELD("before", TEXT, Note, before), .optional = true},
    {JSON_FIELD("after", TEXT, Note, after), .optional = true},
    {JSON_FIELD("change", MESSAGE, Note, change), .optional = true},
    {0},
};

/* In the order of Basis. */
static const char *const bases[] = {"none", "reference", "majority", NULL};

static const JsonField counterexample_fields[] = {
    {JSON_FIELD("input", BYTES, Counterexample, input)},
    {JSON_FIELD("expected", BYTES, Counterexample, expected)},
    {JSON_FIELD("output", BYTES, Counterexample, output)},
    {JSON_FIELD("verdict", VERDICT, Counterexample, verdict)},
    {JSON_FIELD("cause", CAUSE, Counterexample, cause), .optional = true},
    {JSON_FIELD("detail", TEXT, Counterexample, detail), .optional = true},
    {JSON_FIELD("staff_message", TEXT, Counterexample, staff_message), .optional = true},
    {JSON_FIELD("command", TEXT, Counterexample, command), .optional = true},
    {JSON_FIELD("drawing", BYTES, Counterexample, drawing), .optional = true},
    {JSON_FIELD("basis", CHOICE, Counterexample, basis), .optional = true, .choices = bases},
    {JSON_FIELD("shareable", BOOL, Counterexample, shareable), .optional = true},
    {JSON_FIELD("assumed", MESSAGE, Counterexample, assumed), .optional = true},
    {JSON_FIELD("problem_path", TEXT, Counterexample, problem_path), .optional = true},
    {0},
};

static const JsonField name_fields[] = {{JSON_FIELD("name", TEXT, TestRecord, name)}, {0}};

static const JsonField test_fields[] = {
    {JSON_FIELD("verdict", VERDICT, TestResult, verdict)},
    {JSON_FIELD("time_ms", UNSIGNED, TestResult, time_ms)},
    {JSON_FIELD("memory_kb", UNSIGNED, TestResult, memory_kb)},
    {JSON_FIELD("borderline", BOOL, TestResult, borderline), .optional = true},
    {JSON_FIELD("wrote_errors", BOOL, TestResult, wrote_errors), .optional = true},
    {JSON_FIELD("recoded", BOOL, TestResult, recoded), .optional = true},
    {0},
};

/* Left out when the verdict implies it. */
static const JsonField credit_fields[] = {
    {JSON_FIELD("credit", NUMBER, TestResult, credit)},
    {0},
};

static const JsonField evidence_fields[] = {
    {JSON_FIELD("cause", CAUSE, Evidence, cause), .optional = true},
    {JSON_FIELD("detail", TEXT, Evidence, detail), .optional = true},
    {JSON_FIELD("staff_message", TEXT, Evidence, staff_message), .optional = true},
    {JSON_FIELD("line", UNSIGNED, Evidence, line), .optional = true},
    {JSON_FIELD("expected_line", UNSIGNED, Evidence, answer_line), .optional = true},
    {JSON_FIELD("output", EXCERPT, Evidence, output)},
    {JSON_FIELD("expected", EXCERPT, Evidence, answer)},
    {JSON_FIELD("start_skipped", BOOL, Evidence, skipped), .optional = true},
    {JSON_FIELD("stderr", EXCERPT, Evidence, errors), .optional = true},
    {JSON_FIELD("exchange", EXCERPT, Evidence, exchange), .optional = true},
    {JSON_FIELD("refused_write", TEXT, Evidence, refused_write), .optional = true},
    {JSON_FIELD("only_prompts", BOOL, Evidence, only_prompts), .optional = true},
    {0},
};

static float usual_credit(Verdict verdict) {
    return verdict == VERDICT_AC ? 1 : 0;
}

/* Writing. */

json_t *json_of_counterexample(const Counterexample *example) {
    return example ? json_of_record(counterexample_fields, example, LANG_EN) : json_null();
}

json_t *json_of_notes(const Result *result, Lang lang) {
    json_t *notes = json_array();
    for (size_t i = 0; i < result->notes.count; i++) {
        json_t *note = json_pack("{snsn}", "kind", "line");
        json_array_append_new(notes,
                              json_put_fields(note, note_fields, &result->notes.items[i], lang));
    }
    return notes;
}

static json_t *test_to_json(const Result *result, size_t index) {
    const TestRecord *record = &result->problem->tests.items[index];
    const TestResult *test = &result->tests[index];
    json_t *object = json_of_record(name_fields, record, LANG_EN);
    json_object_set_new_nocheck(object, "group",
                                json_of_text(result->problem->groups.items[record->group].name));
    json_put_fields(object, test_fields, test, LANG_EN);
    if (test->credit != usual_credit(test->verdict))
        json_put_fields(object, credit_fields, test, LANG_EN);
    if (test->evidence)
        json_put_fields(object, evidence_fields, test->evidence, LANG_EN);
    return object;
}

static bool needs_no_escape(const char *text) {
    const char *at = text;
    while ((uint8_t)*at >= ' ' && *at != '"' && *at != '\\')
        at++;
    return !*at && text_is_utf8(str_of(text));
}

/* Tests that simply passed are most of a document, and printf writes them far faster than jansson.
 */
static void write_test(FILE *out, const Result *result, size_t index) {
    const TestResult *test = &result->tests[index];
    const TestRecord *record = &result->problem->tests.items[index];
    const char *name = record->name;
    const char *group = result->problem->groups.items[record->group].name;
    if (test->verdict == VERDICT_AC && test->credit == 1 && !test->evidence && !test->borderline &&
        !test->wrote_errors && !test->recoded && needs_no_escape(name) && needs_no_escape(group))
        fprintf(out,
                "{\"name\": \"%s\", \"group\": \"%s\", \"verdict\": \"AC\", "
                "\"time_ms\": %" PRIu32 ", \"memory_kb\": %" PRIu64 "}",
                name, group, test->time_ms, test->memory_kb);
    else
        json_print(out, test_to_json(result, index));
}

static void write_tests(FILE *out, const Result *result) {
    size_t written = 0, deciding = NO_TEST;
    fputs(", \"tests\": [", out);
    for (size_t i = 0; result->tests && i < result->problem->tests.count; i++) {
        if (result->tests[i].verdict == VERDICT_NONE)
            continue;
        if (i == result->deciding)
            deciding = written;
        fputs(written++ ? ", " : "", out);
        write_test(out, result, i);
    }
    fputc(']', out);
    if (deciding != NO_TEST)
        fprintf(out, ", \"deciding_test\": %zu", deciding);
}

static void put_expectation(json_t *object, const Result *result) {
    json_t *codes = json_array();
    for (Verdict verdict = VERDICT_AC; verdict <= VERDICT_CE; verdict++)
        if (result->expected & verdict_bit(verdict))
            json_array_append_new(codes, json_string(verdict_code(verdict)));
    if (result->expected & EXPECT_PARTIAL)
        json_array_append_new(codes, json_string(PARTIAL_CODE));
    json_object_set_new(object, "expected", codes);
    json_object_set_new(object, "as_expected", json_boolean(result_as_expected(result)));
}

/* Names need not be unique, so among several problems the place is given too. */
static void put_problem(json_t *object, const Results *results, const ProblemRecord *problem) {
    json_object_set_new(object, "problem", json_of_text(problem->name));
    for (size_t i = 0; results->problems.count > 1 && i < results->problems.count; i++)
        if (results->problems.items[i] == problem)
            json_object_set_new(object, "problem_index", json_integer((json_int_t)i));
}

static void put_score(json_t *object, const Result *result, Lang lang) {
    json_object_set_new(object, "score",
                        result_is_scored(result) ? json_of_number(result_score(result))
                                                 : json_null());
    json_object_set_new(object, "score_parts", JSON_OF_VEC(part_fields, result->score, lang));
}

void submission_write(FILE *out, const Results *results, const Result *result, Lang lang) {
    json_t *object = json_pack("{snsnsnsn}", "source", "user", "problem", "language");
    json_put_fields(object, identity_fields, result, lang);
    put_problem(object, results, result->problem);
    json_put_fields(object, outcome_fields, result, lang);
    put_score(object, result, lang);
    if (result->expected)
        put_expectation(object, result);
    if (result->attempt)
        json_object_set_new(object, "attempt", attempt_to_json(result->attempt));
    json_object_set_new(object, "files", JSON_OF_VEC(file_fields, result->files, lang));
    json_object_set_new(object, "notes", json_of_notes(result, lang));
    if (result->smallest)
        json_object_set_new(object, "smallest", json_of_counterexample(result->smallest));
    if (result->counterexample)
        json_object_set_new(object, "counterexample",
                            json_of_counterexample(result->counterexample));
    json_print_open(out, object);
    write_tests(out, result);
    fputc('}', out);
}

/* Reading. */

static bool read_test(const json_t *json, TestResult *test, Arena *arena, Error *error) {
    if (!json_get_fields(json, test_fields, test, arena, error))
        return false;
    test->credit = usual_credit(test->verdict);
    if (json_object_get(json, "credit") &&
        !json_get_fields(json, credit_fields, test, arena, error))
        return false;
    if (!json_object_get(json, "output"))
        return true;
    Evidence *evidence = ARENA_NEW(arena, Evidence, 1);
    test->evidence = evidence;
    return json_get_fields(json, evidence_fields, evidence, arena, error);
}

/* Only the tests that ran are listed, in the problem's order. */
static bool read_tests(const json_t *json, Result *result, Error *error) {
    const ProblemRecord *problem = result->problem;
    const json_t *deciding = json_object_get(json, "deciding_test"), *tests;
    if (!json_get_array(json, "tests", &tests, error))
        return false;
    if (json_array_size(tests))
        result->tests = ARENA_NEW(&result->arena, TestResult, problem->tests.count);
    AUTO(arena_free) Arena names = {0};
    for (size_t i = 0, at = 0; i < json_array_size(tests); i++, at++) {
        TestRecord named = {0};
        if (!json_get_fields(json_array_get(tests, i), name_fields, &named, &names, error))
            return false;
        while (at < problem->tests.count && !streq(problem->tests.items[at].name, named.name))
            at++;
        if (at == problem->tests.count)
            return fail_user(error, "test `%s` is unknown or out of order", named.name);
        if (!read_test(json_array_get(tests, i), &result->tests[at], &result->arena, error))
            return fail_within(error, "test `%s`", named.name);
        if (json_is_integer(deciding) && json_integer_value(deciding) == (json_int_t)i)
            result->deciding = at;
    }
    return true;
}

static bool read_files(const json_t *json, const char *folder, Result *result, Error *error) {
    if (!JSON_GET_VEC(json, "files", file_fields, result->files, &result->arena, error))
        return false;
    for (size_t i = 0; i < result->files.count; i++)
        result->files.items[i].text =
            text_load(folder, result->files.items[i].hash, &result->arena);
    return true;
}

static bool read_notes(const json_t *json, Result *result, Error *error) {
    if (!JSON_GET_VEC(json, "notes", note_fields, result->notes, &result->arena, error))
        return false;
    for (size_t i = 0; i < result->notes.count; i++)
        if (!result->notes.items[i].text.packed)
            return fail_user(error, "a note has no text");
    return true;
}

static bool read_example(const json_t *submission, const char *key, Arena *arena,
                         const Counterexample **read, Error *error) {
    const json_t *json = json_object_get(submission, key);
    if (!json || json_is_null(json))
        return true;
    Counterexample *example = ARENA_NEW(arena, Counterexample, 1);
    *read = example;
    return json_get_fields(json, counterexample_fields, example, arena, error) &&
           (example->verdict != VERDICT_NONE || fail_user(error, "`%s` has no verdict", key));
}

static unsigned read_expected(const json_t *codes) {
    unsigned expected = 0;
    for (size_t i = 0; i < json_array_size(codes); i++) {
        const char *code = json_string_value(json_array_get(codes, i));
        expected |=
            code && streq(code, PARTIAL_CODE) ? EXPECT_PARTIAL : verdict_bit(verdict_parse(code));
    }
    return expected & ~verdict_bit(VERDICT_NONE);
}

/* A score that lists no parts is that of the tests alone, so they must have been read. */
static bool read_score(const json_t *json, Result *result, Error *error) {
    const json_t *score = json_object_get(json, "score");
    const double total = json_number_value(score);
    if (json_is_null(score))
        return true;
    if (!json_is_number(score) || total < 0 || total > 100)
        return fail_user(error, "`score` must be null or from 0 to 100");
    if (!JSON_GET_VEC(json, "score_parts", part_fields, result->score, &result->arena, error))
        return false;
    if (!result->score.count) {
        result_score_tests(result, total);
        return true;
    }
    for (size_t i = 0; i < result->score.count; i++) {
        const ScorePart part = result->score.items[i];
        if (part.earned < 0 || part.earned > part.possible)
            return fail_user(error, "part `%s` must earn from 0 to its `possible`", part.name);
    }
    return fabs(result_score(result) - total) < 0.005 ||
           fail_user(error, "`score` is %g, but its `score_parts` come to %g", total,
                     result_score(result));
}

static bool read_submission(const json_t *json, const char *folder, Result *result, Error *error) {
    if (!json_get_fields(json, identity_fields, result, &result->arena, error) ||
        !json_get_fields(json, outcome_fields, result, &result->arena, error))
        return false;
    if (result->status == STATUS_GRADED && (result->verdict == VERDICT_NONE || !result->source))
        return fail_user(error, "it is graded, but has no verdict or no source");
    result->expected = read_expected(json_object_get(json, "expected"));
    const json_t *attempt = json_object_get(json, "attempt");
    if (attempt && !(result->attempt = attempt_from_json(&result->arena, attempt, error)))
        return false;
    return read_files(json, folder, result, error) && read_notes(json, result, error) &&
           read_example(json, "smallest", &result->arena, &result->smallest, error) &&
           read_example(json, "counterexample", &result->arena, &result->counterexample, error) &&
           read_tests(json, result, error) && read_score(json, result, error);
}

bool submission_from_json(Results *results, const json_t *json, const char *folder, Error *error) {
    const size_t index = (size_t)json_integer_value(json_object_get(json, "problem_index"));
    if (index >= results->problems.count)
        return fail_user(error, "its problem is not among the `problems`");
    VEC_PUSH(&results->submissions,
             (Result){.problem = results->problems.items[index], .deciding = NO_TEST});
    return read_submission(json, folder,
                           &results->submissions.items[results->submissions.count - 1], error);
}
