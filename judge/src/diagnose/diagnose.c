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

static bool experiments_run(Diagnosis *diagnosis, Error *error) {
    bool fine = true;
    for (size_t i = 0; fine && i < COUNT_OF(experiments); i++) {
        Rebuild rebuild = {.problem = *diagnosis->problem};
        fine = !experiments[i]->plan(diagnosis, &rebuild) ||
               (rebuild_make(diagnosis->worker, diagnosis, &rebuild, error) &&
                experiments[i]->conclude(diagnosis, &rebuild, error));
        program_free(&rebuild.program);
    }
    return fine;
}

void guess_sanitized_build(Diagnosis *diagnosis) {
    Rebuild rebuild = {.problem = *diagnosis->problem};
    if (plan_sanitized_build(diagnosis, &rebuild))
        rebuild_ahead(diagnosis, &rebuild);
}

/* The last first, since experiments_run starts at the other end. */
void guess_experiment_builds(Diagnosis *diagnosis) {
    if (diagnosis->result->status != STATUS_GRADED)
        return;
    for (size_t i = COUNT_OF(experiments); i--;) {
        Rebuild rebuild = {.problem = *diagnosis->problem};
        if (experiments[i] != &with_sanitizers && experiments[i]->plan(diagnosis, &rebuild))
            rebuild_ahead(diagnosis, &rebuild);
    }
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
