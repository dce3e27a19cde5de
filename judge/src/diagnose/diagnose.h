/* Notes that say why a program failed, or what may fail elsewhere. They never change a verdict.
 *
 * For each judged job, a Diagnosis (diagnosis.h) gathers the source's tokens and the inputs that it
 * failed on. The checks in checks/ only read those. The experiments in rerun/ then build the
 * program in another way, such as with sanitizers, and run it again; the one in trace/ watches its
 * prints, reads, loops and calls. Builds are slow, so the notes are cached under all that they
 * follow from (note_cache.h). */
#pragma once

#include "engine/batch.h"

typedef struct {
    /* One source, for its author: also look for undefined behaviour in an accepted program. */
    bool thorough;
    Lang lang; /* of the one warning, that there are no sanitizers */
    void (*progress)(size_t done, size_t total, void *context); /* as in BatchOptions */
    void *context;
} DiagnoseOptions;

/* Adds notes to the results of judged jobs, on the pool, and keeps them in the cache. Where a
 * result has `smallest`, that input is tried too. False only when interrupted. */
bool diagnose_jobs(Engine *engine, const Job *jobs, size_t count, const DiagnoseOptions *options,
                   Error *error);
/* Puts the sanitized build that a lone source will need in the cache. It changes nothing in `job`.
 */
void diagnose_build_ahead(Worker *worker, const Job *job);
