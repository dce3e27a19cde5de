#include "diagnose/build_ahead.h"

struct BuildAhead {
    SideWorker *worker;
    BuildGuess *guess;
    Job job;
    Result result; /* a copy, since the job's own changes meanwhile */
};

/* What the verdict will record. The command stands in for the compiler's version. */
static bool describe_sources(Worker *worker, const Job *job, Program *program) {
    Error ignored;
    if (!program_plan(worker, job->loaded->problem, &job->submission, NULL, program, &ignored) ||
        program->status != BUILD_OK)
        return false;
    job->result->files.items = program->files.items;
    job->result->files.count = program->files.count;
    job->result->compiler = job->result->flags = program->flags;
    return true;
}

static void run_guess(Worker *worker, void *context) {
    BuildAhead *ahead = context;
    AUTO(program_free) Program program = {0};
    AUTO(diagnosis_close) Diagnosis diagnosis = {0};
    if ((ahead->result.files.count || describe_sources(worker, &ahead->job, &program)) &&
        diagnosis_open(&diagnosis, worker, &ahead->job, true))
        ahead->guess(&diagnosis);
}

BuildAhead *build_ahead_start(Engine *engine, const Job *job, BuildGuess *guess) {
    if (!job->submission.language->c_family)
        return NULL;
    BuildAhead *ahead = xmalloc(sizeof *ahead);
    *ahead = (BuildAhead){.guess = guess, .job = *job, .result = *job->result};
    ahead->job.result = &ahead->result;
    ahead->worker = side_worker_start(engine, run_guess, ahead);
    if (ahead->worker)
        return ahead;
    free(ahead);
    return NULL;
}

void build_ahead_stop(BuildAhead **ahead) {
    if (*ahead)
        side_worker_stop((*ahead)->worker);
    free(*ahead);
    *ahead = NULL;
}

void rebuild_ahead(const Diagnosis *diagnosis, Rebuild *rebuild) {
    Error ignored;
    rebuild_make(diagnosis->worker, diagnosis, rebuild, &ignored);
    program_free(&rebuild->program);
}
