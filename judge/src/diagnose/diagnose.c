#include "diagnose/diagnose.h"

#include <pthread.h>
#include <stdatomic.h>

#include "base/interrupt.h"
#include "diagnose/note_cache.h"
#include "diagnose/rerun/experiments.h"

typedef struct {
    const Job *job;
    Hash key;
} Case;

typedef struct {
    const DiagnoseOptions *options;
    VEC(Case) cases; /* the jobs whose notes the cache lacks */
    pthread_mutex_t progress_lock;
    size_t done;
    atomic_bool warned;
} Docket;

static void examine(Diagnosis *diagnosis) {
    const Result *result = diagnosis->result;
    note_encoding(diagnosis);
    note_nonportable_code(diagnosis);
    note_reading(diagnosis);
    note_output(diagnosis);
    if (result->verdict != VERDICT_CE && diagnosis->job->submission.language->c_family)
        note_warnings(diagnosis, result->messages,
                      is_wrong_or_crash(result->verdict) ? WARNINGS_LIKELY : WARNINGS_CERTAIN);
    /* The verdict stands without them, so a fault here only costs notes. */
    Error ignored;
    if (!experiments_run(diagnosis, &ignored))
        diagnosis->provisional = true;
    note_rules(diagnosis);
}

static bool explain_case(Worker *worker, size_t index, void *context, Error *error) {
    Docket *docket = context;
    const Case *item = &docket->cases.items[index];
    const Result *result = item->job->result;
    const size_t before = result->notes.count;
    AUTO(diagnosis_close) Diagnosis diagnosis = {0};
    if (diagnosis_open(&diagnosis, worker, item->job, docket->options->thorough)) {
        examine(&diagnosis);
        if (!diagnosis.provisional)
            notes_save(engine_cache(worker_engine(worker)), item->key, result, before);
    }
    if (diagnosis.lacks_sanitizers && !atomic_exchange(&docket->warned, true))
        print_warning("%s",
                      tr(docket->options->lang,
                         "the compiler has no ASan and UBSan runtime (libasan, libubsan), so notes "
                         "cannot name the faulty line"));
    if (docket->options->progress) {
        pthread_mutex_lock(&docket->progress_lock);
        docket->options->progress(++docket->done, docket->cases.count, docket->options->context);
        pthread_mutex_unlock(&docket->progress_lock);
    }
    return keep_going(error);
}

bool diagnose_jobs(Engine *engine, const Job *jobs, size_t count, const DiagnoseOptions *options,
                   Error *error) {
    AUTO(arena_free) Arena arena = {0};
    Docket docket = {.options = options, .progress_lock = PTHREAD_MUTEX_INITIALIZER};
    for (const Job *job = jobs; job < jobs + count; job++) {
        if (job->result->status != STATUS_GRADED || !job->result->files.count)
            continue;
        const Hash key = notes_key(job, options->thorough);
        if (!notes_load(engine_cache(engine), key, job->result))
            ARENA_PUSH(&arena, &docket.cases, (Case){job, key});
    }
    if (!options->thorough && docket.cases.count)
        return engine_each(engine, docket.cases.count, explain_case, &docket, error);
    for (size_t i = 0; i < docket.cases.count; i++)
        if (!explain_case(engine_worker(engine), i, &docket, error))
            return false;
    return keep_going(error);
}
