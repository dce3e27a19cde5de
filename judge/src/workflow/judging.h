/* The steps that commands share between choosing what to judge and their exit status. */
#pragma once

#include "workflow/context.h"
#include "engine/batch.h"

/* batch_judge and diagnose_jobs behind a progress bar. The second heeds --no-explain. */
bool judge_jobs(const Context *context, const Job *jobs, size_t count, BatchOptions options,
                Error *error);
bool explain_results(const Context *context, const Job *jobs, size_t count, bool thorough,
                     Error *error);

/* A result for the source at `path`, dated by the file. Its user lives in `arena`. */
Result result_for_source(Arena *arena, const char *path);
/* Refuses, before the work, an --out that would replace a gradebook or somebody else's files. */
bool out_is_free(const Args *args, Error *error);
/* Prints the results in the format that was asked for, and on GitHub Actions adds annotations and a
 * step summary. Gives the exit status of `run` and `check`, filling `error` from 2 up. */
int results_publish(const Args *args, const Results *results, Error *error);
