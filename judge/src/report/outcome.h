/* A result in words, for every report. The texts hold users' bytes: escape them. */
#pragma once

#include "model/result.h"

/* Its source, or its user if it has none. */
const char *result_name(const Result *result);
/* The verdict's name, or the status of what has none. */
const char *outcome_label(const Result *result, Lang lang);
/* Appends why it is not AC, in one line: the test and the cause, the compiler's first error, or the
 * reason that it was not graded. Adds nothing on AC. */
void add_outcome_reason(Buf *out, const Result *result, Lang lang);
/* Appends the name, what was expected if that is not met, and the reason. */
void add_outcome(Buf *out, const Result *result, Lang lang);
/* Appends `1013: 过河卒`. */
void add_problem_title(Buf *out, const ProblemRecord *problem, Lang lang);
/* Appends `Time Limit: 1 Sec  Memory Limit: 128 MB  Rules: shuoj`, and any skipped groups. */
void add_problem_terms(Buf *out, const ProblemRecord *problem, Lang lang);
/* Appends the last line of `check`, or the count of accepted submissions. True if all is well. */
bool add_conclusion(Buf *out, const Results *results, Lang lang);

/* The `Submit` and `Solved` of a problem's heading. */
typedef struct {
    size_t submitted, solved;
} SubmitCounts;

SubmitCounts submit_counts(const Results *results, const ProblemRecord *problem);

/* What the tests of one group came to. */
typedef struct {
    size_t tests, run, passed;
    size_t failed; /* the first test that failed, or the deciding one; else NO_TEST */
    uint64_t memory_kb;
    uint32_t time_ms;
    bool borderline;
} GroupSummary;

/* It needs `result->tests`. */
GroupSummary tally_group(const Result *result, size_t group);

/* Whether any test finished in the last 20% of the time limit. */
bool result_is_borderline(const Result *result);
/* Such a note names an option, which is a choice about the whole class. */
bool is_for_instructor(const Note *note);
