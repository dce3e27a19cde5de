/* The inputs that a search runs its variants on. */
#pragma once

#include "engine/batch.h"

typedef struct {
    TestCase test;    /* its input and answer are in memory */
    const char *name; /* NULL for an input of the hunt */
    bool hidden;
    Verdict verdict; /* of the student's program; VERDICT_NONE if it was not run */
} FixCase;

typedef VEC(FixCase) FixCases;

/* False if the test is too large to run again and again. */
bool case_of_test(Arena *arena, const Job *job, size_t test, FixCase *found);
/* The smallest tests that failed and the smallest others: visible ones first, then by size. */
FixCases cases_of_job(Arena *arena, const Job *job);
/* Small inputs beyond the tests, always the same ones: those that a class agrees on, or else random
 * ones with the reference's answers. Gives none if inputs cannot be made. False if they should have
 * been, and were not. Not for use inside a task. */
bool cases_of_hunt(Engine *engine, const LoadedProblem *loaded, const TestSettings *settings,
                   Arena *arena, FixCases *cases, Error *error);
