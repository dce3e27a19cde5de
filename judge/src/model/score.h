/* From the results of tests to a verdict and a score. `tests` has one entry for each test. */
#pragma once

#include "model/result.h"

/* Whether the rules end the run at a test with this verdict. */
bool rules_stop_at(const Rules *rules, Verdict verdict);
/* The test that gives the verdict, or NO_TEST if all passed. Tests past the point where the rules
 * stop do not count, so running them changes nothing. */
size_t deciding_test(const ProblemRecord *problem, const TestResult *tests);

typedef struct {
    double earned, possible; /* in the problem's own points */
    bool passed;             /* every test is AC, and so are the groups that it needs */
} GroupScore;

/* Fills one entry for each group, as partial scoring counts them. `tests` may be NULL. */
void score_groups(const ProblemRecord *problem, const TestResult *tests, GroupScore *groups);
/* Starts the score with its first part: the tests, which earn this much of 100 points. */
void result_score_tests(Result *result, double earned);
/* Sets the verdict, score, time, memory and deciding test from `result->tests`. */
void result_conclude(Result *result);
