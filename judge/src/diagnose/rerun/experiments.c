#include "diagnose/rerun/experiments.h"

/* Each may go by the notes of those before it. */
static const Experiment *const experiments[] = {&with_sanitizers, &with_other_optimisation,
                                                &with_zeroed_locals, &with_classroom_rules};

typedef struct {
    const Diagnosis *diagnosis;
    const Experiment *planned[COUNT_OF(experiments)];
    Rebuild rebuilds[COUNT_OF(experiments)];
    size_t count;
} Bench;

static bool build(Worker *worker, size_t index, void *context, Error *error) {
    Bench *bench = context;
    return rebuild_make(worker, bench->diagnosis, &bench->rebuilds[index], error);
}

bool experiments_run(Diagnosis *diagnosis, Error *error) {
    Bench bench = {.diagnosis = diagnosis};
    for (size_t i = 0; i < COUNT_OF(experiments); i++) {
        Rebuild rebuild = {.problem = *diagnosis->problem};
        if (experiments[i]->plan(diagnosis, &rebuild)) {
            bench.planned[bench.count] = experiments[i];
            bench.rebuilds[bench.count++] = rebuild;
        }
    }
    bool fine = !bench.count || diagnosis_each(diagnosis, bench.count, build, &bench, error);
    for (size_t i = 0; i < bench.count; i++) {
        fine = fine && bench.planned[i]->conclude(diagnosis, &bench.rebuilds[i], error);
        program_free(&bench.rebuilds[i].program);
    }
    return fine;
}
