/* A problem made ready to judge: its tests loaded and hashed, and its checker built. */
#pragma once

#include "engine/verdict/test_runner.h"

typedef struct {
    const Problem *problem;
    const ProblemRecord *record;
    TestRunner *runner;
    const TestCase *tests; /* one for each of record->tests */
    Hash key; /* of all that decides a test's result, but for the program and the test */
    /* Small inputs beyond the tests, with answers that a class is sure of. `grade` sets them. */
    VEC(TestCase) agreed;
} LoadedProblem;

/* It and its record live in `arena`, and the record points into nothing else, so it may
 * outlive the problem. No tests is the user's error; an unreadable one is the judge's. */
LoadedProblem *loaded_problem_open(Engine *engine, const Problem *problem, const Suite *suite,
                                   Arena *arena, Error *error);
void loaded_problem_close(LoadedProblem *loaded);
