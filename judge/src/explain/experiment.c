#include "explain/experiment.h"

/* Each may go by the notes of those before it. */
static const Experiment *const experiments[] = {&with_sanitizers, &with_other_optimisation,
                                                &with_zeroed_locals, &with_classroom_rules};

typedef struct {
    const Submission *submission;
    const Experiment *planned[COUNT_OF(experiments)];
    Rebuild rebuilds[COUNT_OF(experiments)];
    size_t count;
} Bench;

static bool build(Worker *worker, size_t index, void *context, Error *error) {
    Bench *bench = context;
    Rebuild *rebuild = &bench->rebuilds[index];
    const bool plain = !rebuild->extras.compile_flags.count;
    return program_build(worker, &rebuild->problem, bench->submission,
                         plain ? NULL : &rebuild->extras, &rebuild->program, error);
}

/* A file may be saved again while we work. */
static bool is_same_source(const Program *program, const Result *result) {
    for (size_t i = 0; i < MIN(program->files.count, result->files.count); i++)
        if (!hash_equal(program->files.items[i].hash, result->files.items[i].hash))
            return false;
    return true;
}

bool experiments_run(Inquiry *inquiry, Error *error) {
    Bench bench = {.submission = &inquiry->job->submission};
    for (size_t i = 0; i < COUNT_OF(experiments); i++) {
        Rebuild rebuild = {.problem = *inquiry->problem};
        if (experiments[i]->plan(inquiry, &rebuild)) {
            bench.planned[bench.count] = experiments[i];
            bench.rebuilds[bench.count++] = rebuild;
        }
    }
    bool fine = !bench.count || inquiry_each(inquiry, bench.count, build, &bench, error);
    for (size_t i = 0; i < bench.count; i++) {
        if (fine && !is_same_source(&bench.rebuilds[i].program, inquiry->result))
            fine = fail_judge(error, "the source changed while it was judged");
        fine = fine && bench.planned[i]->conclude(inquiry, &bench.rebuilds[i], error);
        program_free(&bench.rebuilds[i].program);
    }
    return fine;
}
