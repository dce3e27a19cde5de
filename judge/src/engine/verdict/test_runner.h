/* The verdict of one program on one input, by a problem's limits, rules, checker and interactor.
 * A checker or interactor that crashes or hangs is the judge's error. */
#pragma once

#include "engine/test_case.h"

typedef struct TestRunner TestRunner;

/* Builds the checker and the interactor. `problem` must outlive the referee. */
TestRunner *test_runner_open(Worker *worker, const Problem *problem, Error *error);
void test_runner_close(TestRunner *runner);
/* The user's error if the checker or the interactor cannot be grading these tests as it was meant
 * to: it accepts both empty output and nonsense on every one, or its scores have another scale. */
bool test_runner_check_arbiters(Worker *worker, const TestRunner *runner, const TestCase *tests,
                                size_t count, Error *error);

/* Runs `program` in a fresh process and judges it. Evidence goes into `arena`. */
bool test_runner_run(Worker *worker, const TestRunner *runner, const Program *program,
                     const TestCase *test, Arena *arena, TestResult *result, Error *error);
/* Judges an output that a clean run gave elsewhere: AC, PE, WA or OLE. Starts no process unless the
 * problem has a checker. Not for interactive problems. */
bool test_runner_compare(Worker *worker, const TestRunner *runner, const TestCase *test, Str output,
                         Verdict *verdict, Error *error);
/* Runs the reference, under generous limits; the answer is the execution's output (empty for an
 * interactive problem). A reference that fails is the user's error. */
bool test_runner_answer(Worker *worker, const TestRunner *runner, const Program *reference,
                        const TestCase *test, Execution *execution, Error *error);
/* How test_runner_run runs a program of a problem that is not interactive; to vary and program_run.
 */
Invocation problem_invocation(const Problem *problem, const TestCase *test, uint64_t answer_bytes);
