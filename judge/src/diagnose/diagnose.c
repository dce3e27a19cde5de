#include "diagnose/diagnose.h"

#include <pthread.h>
#include <stdatomic.h>

#include "base/interrupt.h"
#include "diagnose/checks/checks.h"
#include "diagnose/note_cache.h"
#include "diagnose/rerun/experiments.h"

typedef struct {
    const Job *job;
    Hash key;
} PendingJob;

typedef struct {
    const DiagnoseOptions *options;
    VEC(PendingJob) pending; /* the jobs whose notes the cache lacks */
    pthread_mutex_t progress_lock;
    size_t done;
    atomic_bool warned;
} DiagnoseBatch;

/* Each may go by the notes of those before it. */
static const Experiment *const experiments[] = {&with_tracer, &with_sanitizers,
                                                &with_other_optimisation, &with_zeroed_locals,
                                                &with_classroom_rules};

typedef struct {
    const Diagnosis *diagnosis;
    const Experiment *planned[COUNT_OF(experiments)];
    Rebuild rebuilds[COUNT_OF(experiments)];
    size_t count;
} PlannedBuilds;

static bool build(Worker *worker, size_t index, void *context, Error *error) {
    PlannedBuilds *builds = context;
    return rebuild_make(worker, builds->diagnosis, &builds->rebuilds[index], error);
}

/* Makes the planned builds side by side, and concludes them one after another. */
static bool run_together(Diagnosis *diagnosis, size_t first, size_t end, Error *error) {
    PlannedBuilds builds = {.diagnosis = diagnosis};
    for (size_t i = first; i < end; i++) {
        Rebuild rebuild = {.problem = *diagnosis->problem};
        if (experiments[i]->plan(diagnosis, &rebuild)) {
            builds.planned[builds.count] = experiments[i];
            builds.rebuilds[builds.count++] = rebuild;
        }
    }
    bool fine = !builds.count || diagnosis_each(diagnosis, builds.count, build, &builds, error);
    for (size_t i = 0; i < builds.count; i++) {
        fine = fine && builds.planned[i]->conclude(diagnosis, &builds.rebuilds[i], error);
        program_free(&builds.rebuilds[i].program);
    }
    return fine;
}

/* In a batch no core is idle, so each waits to see whether those before it make it needless. */
static bool experiments_run(Diagnosis *diagnosis, Error *error) {
    const size_t step = diagnosis->thorough ? COUNT_OF(experiments) : 1;
    for (size_t i = 0; i < COUNT_OF(experiments); i += step)
        if (!run_together(diagnosis, i, i + step, error))
            return false;
    return true;
}

void diagnose_build_ahead(Worker *worker, const Job *job) {
    AUTO(diagnosis_close) Diagnosis diagnosis = {0};
    Rebuild rebuild = {.problem = *job->loaded->problem};
    Error ignored; /* the build is tried again when it is needed */
    if (diagnosis_open(&diagnosis, worker, job, true) && with_sanitizers.plan(&diagnosis, &rebuild))
        rebuild_make(worker, &diagnosis, &rebuild, &ignored);
    program_free(&rebuild.program);
}

static void add_notes(Diagnosis *diagnosis) {
    const Result *result = diagnosis->result;
    note_encoding(diagnosis);
    note_nonportable_code(diagnosis);
    note_refused_write(diagnosis);
    note_reading(diagnosis);
    note_output(diagnosis);
    note_exception(diagnosis);
    if (result->verdict != VERDICT_CE && diagnosis->job->submission.language->c_family)
        note_warnings(diagnosis, result->messages,
                      result->verdict > VERDICT_PE ? WARNINGS_LIKELY : WARNINGS_CERTAIN);
    /* The verdict stands without them, so a fault here only costs notes. */
    Error ignored;
    if (!experiments_run(diagnosis, &ignored))
        diagnosis->provisional = true;
    note_memory_faults(diagnosis);
    note_silence(diagnosis);
    note_rules(diagnosis);
}

static bool diagnose_job(Worker *worker, size_t index, void *context, Error *error) {
    DiagnoseBatch *batch = context;
    const PendingJob *item = &batch->pending.items[index];
    const Result *result = item->job->result;
    const size_t before = result->notes.count;
    AUTO(diagnosis_close) Diagnosis diagnosis = {0};
    if (diagnosis_open(&diagnosis, worker, item->job, batch->options->thorough)) {
        add_notes(&diagnosis);
        if (!diagnosis.provisional)
            notes_save(engine_cache(worker_engine(worker)), item->key, result, before);
    }
    if (diagnosis.lacks_sanitizers && !atomic_exchange(&batch->warned, true))
        print_warning("%s",
                      tr(batch->options->lang,
                         "the compiler has no ASan and UBSan runtime (libasan, libubsan), so notes "
                         "cannot name the faulty line"));
    if (batch->options->progress) {
        pthread_mutex_lock(&batch->progress_lock);
        batch->options->progress(++batch->done, batch->pending.count, batch->options->context);
        pthread_mutex_unlock(&batch->progress_lock);
    }
    return keep_going(error);
}

bool diagnose_jobs(Engine *engine, const Job *jobs, size_t count, const DiagnoseOptions *options,
                   Error *error) {
    AUTO(arena_free) Arena arena = {0};
    DiagnoseBatch batch = {.options = options, .progress_lock = PTHREAD_MUTEX_INITIALIZER};
    for (const Job *job = jobs; job < jobs + count; job++) {
        if (job->result->status != STATUS_GRADED || !job->result->files.count)
            continue;
        const Hash key = notes_key(job, options->thorough);
        if (!notes_load(engine_cache(engine), key, job->result))
            ARENA_PUSH(&arena, &batch.pending, (PendingJob){job, key});
    }
    if (!options->thorough && batch.pending.count)
        return engine_each(engine, batch.pending.count, diagnose_job, &batch, error);
    for (size_t i = 0; i < batch.pending.count; i++)
        if (!diagnose_job(engine_worker(engine), i, &batch, error))
            return false;
    return keep_going(error);
}
