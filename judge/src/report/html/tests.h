/* How a submission did on its tests. */
#pragma once

#include "report/html/submission.h"

static inline bool is_failure(Verdict verdict) {
    return verdict != VERDICT_AC && verdict != VERDICT_NONE;
}

/* These two need `result->tests`. */

/* The data of failed tests: the deciding one, the first of each group, then others while they are
 * small. */
void put_failures(const Html *html, const Result *result, Reader reader);
/* A table of groups with their points and hints, and one of tests. */
void put_test_tables(const Html *html, const Result *result, Reader reader);

void put_counterexample(const Html *html, const Counterexample *example);
