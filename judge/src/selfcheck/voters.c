#include "selfcheck/voters.h"

#include "similarity/fingerprints.h"

enum { MOST_CANDIDATES = 300, JUDGED_AT_ONCE = 8 };

bool job_program_key(Worker *worker, const Job *job, Hash *key, Error *error) {
    AUTO(program_free) Program program = {0};
    if (!program_plan(worker, job->loaded->problem, &job->submission, NULL, &program, error))
        return false;
    *key = program.key;
    return true;
}

bool voter_build(Worker *worker, const CheckState *check, const Voter *voter,
                 const BuildExtras *extras, Program *program, Error *error) {
    const Problem *problem = check->loaded->problem;
    return voter->job
               ? program_build(worker, problem, &voter->job->submission, extras, program, error)
               : program_build_reference(worker, problem, extras, program, error);
}

/* Judges the first few that another shard has. */
static bool judge_next(Engine *engine, const Job *const *jobs, size_t count, Error *error) {
    Job next[JUDGED_AT_ONCE];
    size_t taken = 0;
    for (size_t i = 0; i < count && taken < JUDGED_AT_ONCE; i++)
        if (!jobs[i]->result->problem)
            next[taken++] = *jobs[i];
    return batch_judge(engine, next, taken, &(BatchOptions){.keep_sources = true}, error);
}

static bool is_represented(const CheckState *check, const uint64_t *shapes, const Result *result,
                           uint64_t shape) {
    for (size_t i = 0; i < check->voters.count; i++) {
        const char *user = check->voters.items[i].job->result->user;
        if (shapes[i] == shape || (user && result->user && streq(user, result->user)))
            return true;
    }
    return false;
}

static bool choose_programs(CheckState *check, JobList whole_class, Error *error) {
    Engine *engine = check->setup.engine;
    const Job *candidates[MOST_CANDIDATES];
    uint64_t shapes[MOST_VOTERS] = {0};
    size_t count = 0;
    for (size_t i = 0; i < whole_class.count && count < MOST_CANDIDATES; i++)
        if (whole_class.items[i].loaded == check->loaded)
            candidates[count++] = &whole_class.items[i];
    for (size_t i = 0; i < count && check->voters.count < MOST_VOTERS; i++) {
        const Result *result = candidates[i]->result;
        if (!result->problem && !judge_next(engine, &candidates[i], count - i, error))
            return false;
        if (result->status != STATUS_GRADED || result->verdict != VERDICT_AC)
            continue;
        const uint64_t shape = shape_of(result);
        if (is_represented(check, shapes, result, shape))
            continue;
        Voter voter = {.job = candidates[i]};
        if (!job_program_key(engine_worker(engine), voter.job, &voter.key, error))
            return false;
        shapes[check->voters.count] = shape;
        ARENA_PUSH(&check->arena, &check->voters, voter);
    }
    if (check->voters.count < FEWEST_AGREEING)
        check->voters.count = 0;
    return true;
}

bool voters_choose(CheckState *check, JobList whole_class, Error *error) {
    if (has_majority_basis(check))
        return needs_whole_tests(check->loaded->problem) ||
               choose_programs(check, whole_class, error);
    Program *reference = &check->setup.reference;
    if (!voter_build(engine_worker(check->setup.engine), check, &(Voter){0}, NULL, reference,
                     error))
        return false;
    ARENA_PUSH(&check->arena, &check->voters, (Voter){.key = reference->key});
    return true;
}
