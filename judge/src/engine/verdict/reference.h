/* What a problem's reference gives for a test: its answer, its exit status and its files. */
#pragma once

#include <pthread.h>

#include "engine/test_case.h"

/* Runs the reference, under generous limits or for `time_ms` unless that is 0; the answer is the
 * execution's output (empty for an interactive problem). A reference that fails is the user's
 * error. */
bool reference_answer(Worker *worker, const Problem *problem, const Program *reference,
                      const TestCase *test, uint32_t time_ms, Execution *execution, Error *error);

/* Built when a test first leaves something to it. Its owner frees `program`. */
typedef struct {
    pthread_mutex_t lock;
    Program program;
} LazyReference;

/* Completes the settings of a test that command_is_open for, in `arena`. They are cached if the
 * test has a hash; `problem_key` covers what else decides them. */
bool reference_supply(Worker *worker, const Problem *problem, Hash problem_key,
                      LazyReference *reference, TestCase *test, Arena *arena, Error *error);
