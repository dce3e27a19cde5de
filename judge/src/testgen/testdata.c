#include "testgen/testdata.h"

#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/interrupt.h"
#include "testgen/made_files.h"
#include "testgen/planner.h"
#include "testgen/validator.h"

const char *const drift_names[] = {"missing", "stale", "extra"};

typedef struct {
    TestPlan plan;
    Manifest wanted;
    Validator validator;
    DataReport *report;
} DataCheck;

static void check_free(DataCheck *check) {
    validator_close(&check->validator);
}

static bool validate_stored(Worker *worker, size_t index, void *context, Error *error) {
    const DataCheck *check = context;
    const PlannedTest *test = &check->plan.tests.items[index];
    const char *path = test->files[SIDE_INPUT].path;
    AUTO(buf_free) Buf input = {0}, answer = {0};
    return (test->step && !test->files[SIDE_INPUT].edited) ||
           (read_as_plain(path, &input, error) &&
            validator_check(worker, &check->validator, path, buf_str(&input), error) &&
            read_as_plain(test->files[SIDE_ANSWER].path, &answer, error) &&
            input_belongs(check->plan.problem, test->group, path, buf_str(&input), buf_str(&answer),
                          error));
}

static bool validate_all_stored(Engine *engine, DataCheck *check, Error *error) {
    const TestPlan *plan = &check->plan;
    if ((plan->made == plan->tests.count && !plan_edited(plan).count) ||
        (!plan->problem->input && !plan->problem->validator))
        return true;
    return validator_open(engine_worker(engine), plan->problem, &check->validator, error) &&
           engine_each(engine, plan->tests.count, validate_stored, check, error);
}

static bool exists(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

/* Extra is what `gen` wrote, that nobody has changed since, and that no test has as a file. */
static void find_drifts(const DataCheck *check) {
    const TestPlan *plan = &check->plan;
    const Manifest *written = &plan->manifest;
    AUTO_FREE bool *used = xcalloc(written->files.count, sizeof *used);
    for (size_t i = 0; i < plan->tests.count * SIDES; i++) {
        const TestFile *file = &plan->tests.items[i / SIDES].files[i % SIDES];
        const ManifestEntry *listed = manifest_find(written, file->name);
        if (listed)
            used[listed - written->files.items] = true;
        if (file->path != file->home)
            ARENA_PUSH(plan->arena, &check->report->drifts,
                       (Drift){exists(file->home) ? DRIFT_STALE : DRIFT_MISSING, file->home});
    }
    for (size_t i = 0; i < written->files.count; i++) {
        const ManifestEntry *listed = &written->files.items[i];
        AUTO_FREE char *path = path_join(plan->problem->testdata, listed->name);
        if (!used[i] && file_reads_as(path, listed->hash))
            ARENA_PUSH(plan->arena, &check->report->drifts,
                       (Drift){DRIFT_EXTRA, arena_strdup(plan->arena, path)});
    }
}

static bool compare(Engine *engine, DataCheck *check, Error *error) {
    TestPlan *plan = &check->plan;
    Hash key = {0};
    if (!plan_supply(engine, plan, false, &key, error) ||
        !validate_all_stored(engine, check, error))
        return false;
    check->wanted = plan_manifest(plan, key);
    *check->report = (DataReport){.made = plan->made,
                                  .stored = plan->tests.count - plan->made,
                                  .lacks = plan->lacks,
                                  .edited = plan_edited(plan)};
    find_drifts(check);
    return true;
}

bool testdata_compare(Engine *engine, const Problem *problem, Arena *arena, DataReport *report,
                      Error *error) {
    AUTO(check_free) DataCheck check = {{problem, .arena = arena}, .report = report};
    return plan_tests(&check.plan, error) && compare(engine, &check, error);
}

bool testdata_had_means(const Problem *problem, const DataReport *report, Error *error) {
    const Place place = {.file = problem->file ? problem->file : problem->testdata};
    if (report->lacks || (!report->made && !problem->reference))
        return fail_at(error, place,
                       problem->file ? N_("cannot make tests without `%s` in the problem")
                                     : N_("cannot make tests without `%s` in a problem.yaml"),
                       report->lacks ?: "reference");
    return report->made || fail_at(error, place,
                                   "no group makes tests; add `cases`, `files`, "
                                   "`generator`, or `input` and `random`");
}

/* Files that are in the way were refused when the tests were supplied. */
static bool check_own(const DataCheck *check, Error *error) {
    for (size_t i = 0; i < check->report->drifts.count; i++) {
        const Drift *drift = &check->report->drifts.items[i];
        if (drift->kind == DRIFT_STALE && !is_file(drift->path))
            return fail_user(error, "%s is in the way of a test; move it", drift->path);
    }
    return true;
}

static bool write_manifest(const TestPlan *plan, Manifest manifest, Error *error) {
    AUTO_FREE char *path = path_join(plan->problem->testdata, MANIFEST_NAME);
    AUTO(buf_free) Buf text = {0};
    manifest_format(&manifest, &text);
    return file_matches(path, hash_bytes(buf_str(&text))) ||
           file_write(path, buf_str(&text), error);
}

/* The manifest changes once the files that it no longer describes are gone, and before anything new
 * is written, so that after an interrupt no file of ours looks edited. */
static bool write_changes(const DataCheck *check, Error *error) {
    const TestPlan *plan = &check->plan;
    for (size_t i = 0; i < check->report->drifts.count; i++) {
        const Drift *drift = &check->report->drifts.items[i];
        if (drift->kind != DRIFT_MISSING && unlink(drift->path) != 0)
            return fail_errno(error, "cannot remove %s", drift->path);
    }
    if (!folder_make(plan->problem->testdata, error) || !write_manifest(plan, check->wanted, error))
        return false;
    for (size_t i = 0; i < plan->tests.count * SIDES; i++) {
        const TestFile *file = &plan->tests.items[i / SIDES].files[i % SIDES];
        if (file->path != file->home &&
            !(keep_going(error) && file_copy(file->path, file->home, error)))
            return false;
    }
    return true;
}

bool testdata_write(Engine *engine, const Problem *problem, Arena *arena, DataReport *report,
                    Error *error) {
    AUTO(check_free) DataCheck check = {{problem, .arena = arena}, .report = report};
    return plan_tests(&check.plan, error) && compare(engine, &check, error) &&
           testdata_had_means(problem, report, error) && check_own(&check, error) &&
           write_changes(&check, error);
}
