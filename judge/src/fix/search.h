/* The search for the most natural variant that passes every case.
 *
 * Each edit first runs on one failing case, and only those that bring its output nearer to the
 * answer run on the others. A variant that is nearer on all of them together is searched on from.
 * It ends when the runner has done a fixed amount of work. The clock only cuts short a program that
 * spends its time where no steps are counted (see trials.c), and that can only lose a fix. */
#pragma once

#include "fix/trials.h"

/* Judges a variant that passed every case. If it fails a test, `*failed` is that test. */
typedef bool Confirm(void *context, const SourceVariant *variant, bool *confirmed, size_t *failed,
                     Error *error);

typedef struct {
    TrialRunner *runner;
    const FixCases *hunt;
    uint64_t most_work;
    size_t most_mistakes;
    Confirm *confirm;
    void *context;
} SearchPlan;

/* Stops at the first variant that is confirmed. That may have no edits. */
bool search_variants(const SearchPlan *plan, Error *error);
