#include "diagnose/rerun/rejudge.h"

#include <stdatomic.h>

typedef struct {
    const Exam *exam;
    const Referee *referee;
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
    if (!referee_try(worker, rerun->referee, rerun->program, &rerun->exam->tests[test], &arena,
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

static Retrial outcome_of(const Rerun *rerun, size_t count) {
    Retrial retrial = {.verdict = VERDICT_AC, .test = NO_TEST};
    retrial.mended = rerun->first != NO_TEST && rerun->verdicts[rerun->first] == VERDICT_AC;
    for (size_t i = 0; i < count && retrial.test == NO_TEST; i++) {
        if (rerun->verdicts[i] != VERDICT_AC)
            retrial.verdict = rerun->verdicts[i];
        if (rerun->verdicts[i] > VERDICT_AC)
            retrial.test = i;
    }
    return retrial;
}

bool retrial_run(const Inquiry *inquiry, const Rebuild *rebuild, uint64_t budget_ms,
                 Retrial *retrial, Error *error) {
    *retrial = (Retrial){.test = NO_TEST};
    if (rebuild->program.status != BUILD_OK)
        return true;
    Referee *referee = referee_open(inquiry->worker, &rebuild->problem, error);
    if (!referee)
        return false;
    const size_t count = inquiry->result->problem->tests.count;
    AUTO_FREE Verdict *verdicts = xcalloc(count, sizeof *verdicts);
    Rerun rerun = {.exam = inquiry->job->exam,
                   .referee = referee,
                   .program = &rebuild->program,
                   .first = inquiry->result->tests ? inquiry->result->deciding : NO_TEST,
                   .verdicts = verdicts,
                   .budget_ms = budget_ms};
    const bool ran =
        (rerun.first == NO_TEST || judge_test(inquiry->worker, &rerun, rerun.first, error)) &&
        inquiry_each(inquiry, count, judge_in_turn, &rerun, error);
    referee_close(referee);
    *retrial = outcome_of(&rerun, count);
    return ran;
}
