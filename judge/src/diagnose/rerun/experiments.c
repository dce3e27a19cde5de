#include "diagnose/rerun/experiments.h"

/* Each may go by the notes of those before it. */
static const Experiment *const experiments[] = {&with_sanitizers, &with_other_optimisation,
                                                &with_zeroed_locals, &with_classroom_rules};

typedef struct {
    const Inquiry *inquiry;
    const Experiment *planned[COUNT_OF(experiments)];
    Rebuild rebuilds[COUNT_OF(experiments)];
    size_t count;
} Bench;

static bool build(Worker *worker, size_t index, void *context, Error *error) {
    Bench *bench = context;
    return rebuild_make(worker, bench->inquiry, &bench->rebuilds[index], error);
}

bool experiments_run(Inquiry *inquiry, Error *error) {
    Bench bench = {.inquiry = inquiry};
    for (size_t i = 0; i < COUNT_OF(experiments); i++) {
        Rebuild rebuild = {.problem = *inquiry->problem};
        if (experiments[i]->plan(inquiry, &rebuild)) {
            bench.planned[bench.count] = experiments[i];
            bench.rebuilds[bench.count++] = rebuild;
        }
    }
    bool fine = !bench.count || inquiry_each(inquiry, bench.count, build, &bench, error);
    for (size_t i = 0; i < bench.count; i++) {
        fine = fine && bench.planned[i]->conclude(inquiry, &bench.rebuilds[i], error);
        program_free(&bench.rebuilds[i].program);
    }
    return fine;
}
