#include "testgen/testdata.h"

#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/interrupt.h"
#include "testgen/plan.h"
#include "testgen/validator.h"

const char *const drift_names[] = {"missing", "stale", "extra"};

typedef struct {
    Plan plan;
    Manifest wanted;
    Validator validator;
    DataReport *report;
} Survey;

static void survey_free(Survey *survey) {
    validator_close(&survey->validator);
}

static bool check_stored(Worker *worker, size_t index, void *context, Error *error) {
    const Survey *survey = context;
    const Planned *test = &survey->plan.tests.items[index];
    const char *path = test->files[SIDE_INPUT].path;
    AUTO(buf_free) Buf input = {0}, answer = {0};
    return (test->step && !test->files[SIDE_INPUT].edited) ||
           (read_as_plain(path, &input, error) &&
            validator_check(worker, &survey->validator, path, buf_str(&input), error) &&
            read_as_plain(test->files[SIDE_ANSWER].path, &answer, error) &&
            input_belongs(survey->plan.problem, test->group, path, buf_str(&input),
                          buf_str(&answer), error));
}

static bool check_all_stored(Engine *engine, Survey *survey, Error *error) {
    const Plan *plan = &survey->plan;
    if ((plan->made == plan->tests.count && !plan_edited(plan).count) ||
        (!plan->problem->input && !plan->problem->validator))
        return true;
    return validator_open(engine_worker(engine), plan->problem, &survey->validator, error) &&
           engine_each(engine, plan->tests.count, check_stored, survey, error);
}

static bool exists(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

/* Extra is what `gen` wrote, that nobody has changed since, and that no test has as a file. */
static void find_drifts(const Survey *survey) {
    const Plan *plan = &survey->plan;
    const Manifest *written = &plan->manifest;
    AUTO_FREE bool *used = xcalloc(written->files.count, sizeof *used);
    for (size_t i = 0; i < plan->tests.count * SIDES; i++) {
        const TestFile *file = &plan->tests.items[i / SIDES].files[i % SIDES];
        const Listed *listed = manifest_find(written, file->name);
        if (listed)
            used[listed - written->files.items] = true;
        if (file->path != file->home)
            ARENA_PUSH(plan->arena, &survey->report->drifts,
                       (Drift){exists(file->home) ? DRIFT_STALE : DRIFT_MISSING, file->home});
    }
    for (size_t i = 0; i < written->files.count; i++) {
        const Listed *listed = &written->files.items[i];
        AUTO_FREE char *path = path_join(plan->problem->testdata, listed->name);
        if (!used[i] && file_reads_as(path, listed->hash))
            ARENA_PUSH(plan->arena, &survey->report->drifts,
                       (Drift){DRIFT_EXTRA, arena_strdup(plan->arena, path)});
    }
}

static bool compare(Engine *engine, Survey *survey, Error *error) {
    Plan *plan = &survey->plan;
    Hash key = {0};
    if (!plan_supply(engine, plan, false, &key, error) || !check_all_stored(engine, survey, error))
        return false;
    survey->wanted = plan_manifest(plan, key);
    *survey->report = (DataReport){.made = plan->made,
                                   .stored = plan->tests.count - plan->made,
                                   .lacks = plan->lacks,
                                   .edited = plan_edited(plan)};
    find_drifts(survey);
    return true;
}

bool testdata_compare(Engine *engine, const Problem *problem, Arena *arena, DataReport *report,
                      Error *error) {
    AUTO(survey_free) Survey survey = {{problem, .arena = arena}, .report = report};
    return plan_tests(&survey.plan, error) && compare(engine, &survey, error);
}

bool testdata_had_means(const Problem *problem, const DataReport *report, Error *error) {
    const Place place = {.file = problem->file ? problem->file : problem->testdata};
    if (report->lacks || (!report->made && !problem->reference))
        return fail_at(error, place, "cannot make tests without `%s` in %s",
                       report->lacks ? report->lacks : "reference",
                       problem->file ? "the problem" : "a problem.yaml");
    return report->made || fail_at(error, place,
                                   "no group makes tests; add `cases`, `files`, "
                                   "`generator`, or `input` and `random`");
}

/* Files that are in the way were refused when the tests were supplied. */
static bool check_own(const Survey *survey, Error *error) {
    for (size_t i = 0; i < survey->report->drifts.count; i++) {
        const Drift *drift = &survey->report->drifts.items[i];
        if (drift->kind == DRIFT_STALE && !is_file(drift->path))
            return fail_user(error, "%s is in the way of a test; move it", drift->path);
    }
    return true;
}

static bool write_manifest(const Plan *plan, Manifest manifest, Error *error) {
    AUTO_FREE char *path = path_join(plan->problem->testdata, MANIFEST_NAME);
    AUTO(buf_free) Buf text = {0};
    manifest_format(&manifest, &text);
    return file_matches(path, hash_bytes(buf_str(&text))) ||
           file_write(path, buf_str(&text), error);
}

/* The manifest changes once the files that it no longer describes are gone, and before anything new
 * is written, so that after an interrupt no file of ours looks edited. */
static bool mend(const Survey *survey, Error *error) {
    const Plan *plan = &survey->plan;
    for (size_t i = 0; i < survey->report->drifts.count; i++) {
        const Drift *drift = &survey->report->drifts.items[i];
        if (drift->kind != DRIFT_MISSING && unlink(drift->path) != 0)
            return fail_errno(error, "cannot remove %s", drift->path);
    }
    if (!folder_make(plan->problem->testdata, error) ||
        !write_manifest(plan, survey->wanted, error))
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
    AUTO(survey_free) Survey survey = {{problem, .arena = arena}, .report = report};
    return plan_tests(&survey.plan, error) && compare(engine, &survey, error) &&
           testdata_had_means(problem, report, error) && check_own(&survey, error) &&
           mend(&survey, error);
}
