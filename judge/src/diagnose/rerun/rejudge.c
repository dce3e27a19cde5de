#include "diagnose/rerun/rejudge.h"

#include <stdatomic.h>

typedef struct {
    const LoadedProblem *loaded;
    const TestRunner *runner;
    const Program *program;
    size_t first;      /* the test that ran ahead of the others, or NO_TEST */
    Verdict *verdicts; /* one for each test */
    uint64_t budget_ms;
    _Atomic uint64_t spent_ms;
    atomic_bool failed;
} Rerun;

static bool judge_test(Worker *worker, Rerun *rerun, size_t test, Error *error) {
    AUTO(arena_free) Arena arena = {0};
    TestResult result = {0};
    if (!test_runner_run(worker, rerun->runner, rerun->program, &rerun->loaded->tests[test], &arena,
                         &result, error))
        return false;
    rerun->verdicts[test] = result.verdict;
    rerun->spent_ms += result.time_ms;
    if (result.verdict != VERDICT_AC)
        rerun->failed = true;
    return true;
}

static bool judge_in_turn(Worker *worker, size_t test, void *context, Error *error) {
    Rerun *rerun = context;
    return test == rerun->first || rerun->failed || rerun->spent_ms > rerun->budget_ms ||
           judge_test(worker, rerun, test, error);
}

static Rejudging outcome_of(const Rerun *rerun, size_t count) {
    Rejudging rejudging = {.verdict = VERDICT_AC, .test = NO_TEST};
    rejudging.mended = rerun->first != NO_TEST && rerun->verdicts[rerun->first] == VERDICT_AC;
    for (size_t i = 0; i < count && rejudging.test == NO_TEST; i++) {
        if (rerun->verdicts[i] != VERDICT_AC)
            rejudging.verdict = rerun->verdicts[i];
        if (rerun->verdicts[i] > VERDICT_AC)
            rejudging.test = i;
    }
    return rejudging;
}

bool rejudge_rebuild(const Diagnosis *diagnosis, const Rebuild *rebuild, uint64_t budget_ms,
                     Rejudging *rejudging, Error *error) {
    *rejudging = (Rejudging){.test = NO_TEST};
    if (rebuild->program.status != BUILD_OK)
        return true;
    TestRunner *runner = test_runner_open(diagnosis->worker, &rebuild->problem, error);
    if (!runner)
        return false;
    const size_t count = diagnosis->result->problem->tests.count;
    AUTO_FREE Verdict *verdicts = xcalloc(count, sizeof *verdicts);
    Rerun rerun = {.loaded = diagnosis->job->loaded,
                   .runner = runner,
                   .program = &rebuild->program,
                   .first = diagnosis->result->tests ? diagnosis->result->deciding : NO_TEST,
                   .verdicts = verdicts,
                   .budget_ms = budget_ms};
    const bool ran =
        (rerun.first == NO_TEST || judge_test(diagnosis->worker, &rerun, rerun.first, error)) &&
        diagnosis_each(diagnosis, count, judge_in_turn, &rerun, error);
    test_runner_close(runner);
    *rejudging = outcome_of(&rerun, count);
    return ran;
}
