#include "explain/retrial.h"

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
} Session;

static bool judge_test(Worker *worker, Session *session, size_t test, Error *error) {
    const TestData *data = &session->exam->tests[test];
    AUTO(arena_free) Arena arena = {0};
    TestResult result = {0};
    if (!referee_try(worker, session->referee, session->program, data->input, data->answer, &arena,
                     &result, error))
        return false;
    session->verdicts[test] = result.verdict;
    session->spent_ms += result.time_ms;
    if (result.verdict != VERDICT_AC)
        session->failed = true;
    return true;
}

static bool judge_in_turn(Worker *worker, size_t test, void *context, Error *error) {
    Session *session = context;
    return test == session->first || session->failed || session->spent_ms > session->budget_ms ||
           judge_test(worker, session, test, error);
}

static Retrial outcome_of(const Session *session, size_t count) {
    Retrial retrial = {.verdict = VERDICT_AC, .test = NO_TEST};
    retrial.mended = session->first != NO_TEST && session->verdicts[session->first] == VERDICT_AC;
    for (size_t i = 0; i < count && retrial.test == NO_TEST; i++) {
        if (session->verdicts[i] != VERDICT_AC)
            retrial.verdict = session->verdicts[i];
        if (session->verdicts[i] > VERDICT_AC)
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
    Session session = {.exam = inquiry->job->exam,
                       .referee = referee,
                       .program = &rebuild->program,
                       .first = inquiry->result->tests ? inquiry->result->deciding : NO_TEST,
                       .verdicts = verdicts,
                       .budget_ms = budget_ms};
    const bool ran =
        (session.first == NO_TEST || judge_test(inquiry->worker, &session, session.first, error)) &&
        inquiry_each(inquiry, count, judge_in_turn, &session, error);
    referee_close(referee);
    *retrial = outcome_of(&session, count);
    return ran;
}
