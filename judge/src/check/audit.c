#include "check/audit.h"

#include "base/file.h"
#include "config/expected.h"
#include "testgen/testdata.h"

/* The margins that Kattis problems keep by default: the limit is twice the slowest accepted time,
 * and a slow solution still fails at one and a half times the limit. */
enum { NEAR_PERCENT = 50, SAFELY_OVER_PERCENT = 150, MOST_LISTED = 5 };

static Arena *arena_of(const Audit *audit) {
    return &audit->context->results.arena;
}

static const char *place_of(const Audit *audit) {
    return audit->loaded->problem->file ?: audit->loaded->problem->testdata;
}

void audit_warn(const Audit *audit, const char *kind, const char *file, Message text) {
    ARENA_PUSH(arena_of(audit), audit->findings,
               (Finding){kind, audit->index, file ?: place_of(audit), false, text});
}

/* Adds the `index`th item to a list that shows only its first few. */
static void add_listed(Arena *arena, Message *list, size_t index, Message item) {
    if (index < MOST_LISTED)
        *list = index ? message_new(arena, "%p, %p", list, &item) : item;
    else if (index == MOST_LISTED)
        *list = message_new(arena, "%p, …", list);
}

static Message describe_drift(Arena *arena, const Drift *drift) {
    return drift->kind == DRIFT_MISSING ? message_new(arena, "%s is missing", drift->path)
           : drift->kind == DRIFT_EXTRA ? message_new(arena, "%s is extra", drift->path)
                                        : message_new(arena, "%s is stale", drift->path);
}

static bool audit_stale_data(const Audit *audit, Error *error) {
    const Problem *problem = audit->loaded->problem;
    DataReport report = {0};
    if (!testdata_compare(audit->context->engine, problem, arena_of(audit), &report, error))
        return false;
    if (!report.drifts.count)
        return true;
    Arena *arena = arena_of(audit);
    Message list = {0};
    for (size_t i = 0; i < report.drifts.count; i++)
        add_listed(arena, &list, i, describe_drift(arena, &report.drifts.items[i]));
    const char *place = place_of(audit);
    const Message text =
        message_new(arena, "The test data is stale: %p. Run `judge gen %s`.", &list, place);
    ARENA_PUSH(arena, audit->findings, (Finding){"stale-data", audit->index, place, true, text});
    return true;
}

/* Arguments and given files are input too. */
static int compare_inputs(const LoadedProblem *loaded, const TestRecord *a, const TestRecord *b) {
    const int order = memcmp(&a->input_hash, &b->input_hash, sizeof(Hash));
    if (order)
        return order;
    const TestRecord *first = loaded->record->tests.items;
    const Hash x = test_settings_call_hash(&loaded->tests[a - first].settings),
               y = test_settings_call_hash(&loaded->tests[b - first].settings);
    return memcmp(&x, &y, sizeof x);
}

/* By input, then in the order that they run. */
static int compare_tests(const void *a, const void *b, void *loaded) {
    const TestRecord *x = *(const TestRecord *const *)a, *y = *(const TestRecord *const *)b;
    return compare_inputs(loaded, x, y) ?: ORDER(x, y);
}

/* A subtask fails only by its own tests, so it may need a copy of another group's test. */
static bool shared_with_subtask(const ProblemRecord *record, const TestRecord *a,
                                const TestRecord *b) {
    const Group *groups = record->groups.items;
    return a->group != b->group &&
           (groups[a->group].all_or_nothing || groups[b->group].all_or_nothing);
}

static void audit_duplicates(const Audit *audit) {
    const ProblemRecord *record = audit->loaded->record;
    AUTO_FREE const TestRecord **tests = xcalloc(record->tests.count, sizeof *tests);
    for (size_t i = 0; i < record->tests.count; i++)
        tests[i] = &record->tests.items[i];
    qsort_r((void *)tests, record->tests.count, sizeof *tests, compare_tests,
            (void *)audit->loaded);
    Arena *arena = arena_of(audit);
    Message list = {0};
    size_t count = 0;
    for (size_t i = 1; i < record->tests.count; i++)
        if (compare_inputs(audit->loaded, tests[i - 1], tests[i]) == 0 &&
            !shared_with_subtask(record, tests[i - 1], tests[i]))
            add_listed(arena, &list, count++,
                       message_new(arena, "%s = %s", tests[i - 1]->name, tests[i]->name));
    if (count)
        audit_warn(audit, "duplicate-tests", NULL,
                   message_new(arena, "Duplicate tests have the same input: %p.", &list));
}

static void audit_answers(const Audit *audit) {
    const Problem *problem = audit->loaded->problem;
    const ProblemRecord *record = audit->loaded->record;
    const TestRecord *tests = record->tests.items;
    if (problem->checker.source || problem->interactor.source)
        return;
    bool alike = record->tests.count > 1 && !problem->has_commands;
    for (size_t i = 1; i < record->tests.count; i++)
        alike &= hash_equal(tests[0].answer_hash, tests[i].answer_hash);
    if (alike)
        audit_warn(audit, "one-answer", NULL,
                   MSG("Every test has the same expected output, so a program that only "
                       "prints it is accepted."));
}

bool audit_data(const Audit *audit, Error *error) {
    audit_duplicates(audit);
    audit_answers(audit);
    return !audit->loaded->problem->file || audit_stale_data(audit, error);
}

bool audit_strays(const Audit *audit, const char *solutions, Error *error) {
    static const char companions[] = ".h .hh .hpp .inc .md .txt .in .out .ans .o .exe";
    Words files = {0};
    if (solutions && is_folder(solutions) &&
        !folder_walk(solutions, arena_of(audit), &files, error))
        return false;
    for (size_t i = 0; i < files.count; i++) {
        const char *path = files.items[i];
        const Str extension = str_of(path_extension(path));
        if (extension.len && !str_among(extension, companions) &&
            !language_of_name(&audit->context->languages, path) &&
            expected_by_folder(solutions, path))
            audit_warn(audit, "not-judged", path,
                       MSG("It was not judged: no known language has this extension."));
    }
    return true;
}

static uint32_t time_limit_of(const Audit *audit, const Job *job) {
    return limits_for_language(audit->loaded->record->limits, job->submission.language).time_ms;
}

static void audit_accepted(const Audit *audit, const Job *jobs, size_t count) {
    const Result *slowest = NULL;
    uint32_t limit = 0;
    for (size_t i = 0; i < count; i++) {
        const Result *result = jobs[i].result;
        if (result->verdict != VERDICT_AC || !result_as_expected(result))
            continue;
        const uint32_t own = time_limit_of(audit, &jobs[i]);
        if (!slowest || (uint64_t)result->time_ms * limit > (uint64_t)slowest->time_ms * own) {
            slowest = result;
            limit = own;
        }
    }
    if (slowest && (uint64_t)slowest->time_ms * 100 > (uint64_t)limit * NEAR_PERCENT)
        audit_warn(
            audit, "near-limit", slowest->source,
            message_new(arena_of(audit),
                        "The slowest accepted solution is near the time limit: %u ms of %u ms. It "
                        "may fail on a slower machine; raise the limit to twice its time.",
                        slowest->time_ms, limit));
}

/* The same tests under a longer limit, where the first TLE ends the run. It is no part of the
 * results. */
static const LoadedProblem *load_with_longer_limit(const Audit *audit, Error *error) {
    Problem *lenient = ARENA_NEW(arena_of(audit), Problem, 1);
    *lenient = *audit->loaded->problem;
    lenient->limits.time_ms =
        (uint32_t)MIN((uint64_t)lenient->limits.time_ms * SAFELY_OVER_PERCENT / 100, UINT32_MAX);
    lenient->rules.after_failure = AFTER_FAILURE_UNTIL_TLE;
    const LoadedProblem *loaded = context_load_tests(audit->context, lenient, error);
    if (loaded)
        audit->context->results.problems.count--;
    return loaded;
}

static bool finished_every_test(const Result *result) {
    for (size_t i = 0; result->tests && i < result->problem->tests.count; i++)
        if (result->tests[i].verdict == VERDICT_TLE)
            return false;
    return result->status == STATUS_GRADED;
}

static bool audit_slow(const Audit *audit, const Job *jobs, size_t count, Error *error) {
    AUTO(results_free) Results again = {0};
    Job *slow = ARENA_NEW(&again.arena, Job, count);
    for (size_t i = 0; i < count; i++) {
        if (jobs[i].result->verdict == VERDICT_TLE &&
            jobs[i].result->expected == verdict_bit(VERDICT_TLE)) {
            slow[again.submissions.count] = jobs[i];
            VEC_PUSH(&again.submissions, (Result){.source = jobs[i].result->source});
        }
    }
    if (!again.submissions.count)
        return true;
    const LoadedProblem *loaded = load_with_longer_limit(audit, error);
    for (size_t i = 0; i < again.submissions.count; i++)
        slow[i] = (Job){loaded, slow[i].submission, &again.submissions.items[i]};
    if (!loaded ||
        !judge_jobs(audit->context, slow, again.submissions.count, (BatchOptions){0}, error))
        return false;
    for (size_t i = 0; i < again.submissions.count; i++)
        if (finished_every_test(slow[i].result))
            audit_warn(
                audit, "barely-over-limit", slow[i].result->source,
                message_new(arena_of(audit),
                            "It is barely over the time limit: it finishes in %u ms, and the limit "
                            "is %u ms. It may pass on a faster machine; add a larger test.",
                            slow[i].result->time_ms, time_limit_of(audit, &slow[i])));
    return true;
}

bool audit_timing(const Audit *audit, const Job *jobs, size_t count, Error *error) {
    audit_accepted(audit, jobs, count);
    return audit_slow(audit, jobs, count, error);
}
