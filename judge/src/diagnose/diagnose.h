/* Notes that say why a program failed, or what may fail elsewhere. They never change a verdict.
 *
 * For each judged job, a Diagnosis (diagnosis.h) gathers the source's tokens and the inputs that it
 * failed on. The checks in checks/ only read those. The experiments in rerun/ then build the
 * program in another way, such as with sanitizers, and run it again; the one in trace/ watches its
 * prints, reads, loops and calls. Builds are slow, so the notes are cached under all that they
 * follow from (note_cache.h). */
#pragma once

#include "diagnose/build_ahead.h"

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
/* For build_ahead_start. Nearly every lone source needs the first, which can start before the
 * verdict. The second makes the other builds that its verdict calls for. */
BuildGuess guess_sanitized_build, guess_experiment_builds;
