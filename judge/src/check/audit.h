/* What `check` looks for besides verdicts. Each function appends to a list in the results' arena.
 */
#pragma once

#include "model/expectation.h"
#include "workflow/context.h"

typedef VEC(Finding) FindingList;

/* One problem under check. */
typedef struct {
    Context *context;
    FindingList *findings;
    const LoadedProblem *loaded;
    size_t index; /* in the results' problems */
} Audit;

/* A NULL `file` is the problem's own. */
void audit_warn(const Audit *audit, const char *kind, const char *file, Message text);
/* Fails if the stored data is not what `gen` would write. Warns of tests with the same input, and
 * of one answer for all. */
bool audit_data(const Audit *audit, Error *error);
/* Warns of files in verdict folders under `solutions` that look like programs in no known language.
 */
bool audit_strays(const Audit *audit, const char *solutions, Error *error);
/* Warns where a verdict may change with the machine. `jobs` are the problem's, and have been
 * judged; those that are rightly TLE run again under a longer limit. */
bool audit_timing(const Audit *audit, const Job *jobs, size_t count, Error *error);
