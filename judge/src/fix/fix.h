/* The smallest change that makes a failing C, C++ or Python program pass every test.
 *
 *   c/, python/      the edits of a source       trials.c     many variants in one process
 *   output_edits.c   those read off an output    search.c     which to try next
 *   cases.c          the inputs to try them on   fix_notes.c  what the student is told
 *
 * What the search finds is only a proposal, until the changed source has been built and judged as
 * any other. A fix never changes a verdict. */
#pragma once

#include "diagnose/diagnose.h"

/* Adds notes of kind `fix` to the results of judged jobs, on the pool, and keeps them in the cache.
 * False only when interrupted. */
bool fix_jobs(Engine *engine, const Job *jobs, size_t count, const DiagnoseOptions *options,
              Error *error);
/* For build_ahead_start: makes the first build of a failing job's search. */
BuildGuess guess_fix_build;
/* The sanitized build. A source that is new or failed last time may well fail, so its search's
 * build, which is needed sooner, then comes first. */
BuildGuess guess_builds_before_verdict;
