/* The verdict of one program on one input, by a problem's limits, rules, checker and interactor.
 * A checker or interactor that crashes or hangs is the judge's error. */
#pragma once

#include "engine/verdict/reference.h"

typedef struct TestRunner TestRunner;

/* Builds the checker and the interactor. `problem` must outlive the runner. */
TestRunner *test_runner_open(Worker *worker, const Problem *problem, Error *error);
void test_runner_close(TestRunner *runner);
/* The user's error if the checker or the interactor cannot be grading these tests as it was meant
 * to: it accepts both empty output and nonsense on every one, or its scores have another scale. */
bool test_runner_probe_checkers(Worker *worker, const TestRunner *runner, const TestCase *tests,
                                size_t count, Error *error);
/* A hash of all that decides a test's result, but for the program and the test. */
Hash test_runner_key(const TestRunner *runner, const Engine *engine);
/* Adds the sources of the checker and the interactor, the same on every machine. */
void test_runner_hash_checkers(const TestRunner *runner, Hasher *hasher);

/* Runs `program` in a fresh process and judges it. Evidence goes into `arena`. */
bool test_runner_run(Worker *worker, const TestRunner *runner, const Program *program,
                     const TestCase *test, Arena *arena, TestResult *result, Error *error);
/* The same, which also tells how the run went. */
bool test_runner_run_timed(Worker *worker, const TestRunner *runner, const Program *program,
                           const TestCase *test, Arena *arena, TestResult *result, Outcome *outcome,
                           Error *error);
/* Judges an output that a clean run gave elsewhere: AC, PE, WA or OLE. Starts no process unless the
 * problem has a checker. Not for interactive problems. The `program` tells what its prompts are,
 * and may be NULL. */
bool test_runner_compare(Worker *worker, const TestRunner *runner, const Program *program,
                         const TestCase *test, Str output, Verdict *verdict, Error *error);
/* Has the reference supply the exit status and the files that a test leaves out, in `arena`. They
 * are cached under the test's hash, if it has one. A run does this itself if nobody has. */
bool test_runner_supply(Worker *worker, const TestRunner *runner, TestCase *test, Arena *arena,
                        Error *error);
