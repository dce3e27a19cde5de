/* What a submission was meant to get, and what `check` found besides verdicts. */
#pragma once

#include "model/result.h"

/* Something about a problem or a file that is no verdict. */
typedef struct {
    const char *kind; /* such as "stale-data" */
    size_t problem;   /* in Results.problems */
    const char *file; /* where to look */
    bool fails;       /* false: only a warning */
    Message text;
} Finding;

typedef struct Findings {
    const Finding *items;
    size_t count;
} Findings;

/* None, unless the results are those of `check`. */
static inline Findings findings_of(const Results *results) {
    return results->findings ? *results->findings : (Findings){0};
}

static inline unsigned verdict_bit(Verdict verdict) {
    return 1U << verdict;
}

/* In a set of verdicts, this stands for a score above 0 and below 100, with any verdict. */
enum { EXPECT_PARTIAL = 1 << (VERDICT_JE + 1) };
#define PARTIAL_CODE "PARTIAL"

/* Whether it got a verdict in `expected`, or AC if that is 0. */
bool result_as_expected(const Result *result);

typedef struct {
    size_t submissions, unexpected; /* the second counts those that were not graded too */
    size_t failures, warnings;      /* findings */
} Tally;

Tally results_tally(const Results *results);
/* Appends a set of verdicts as `WA` or `WA/RE`; the empty set is `AC`. */
void add_expected(Buf *out, unsigned expected);
