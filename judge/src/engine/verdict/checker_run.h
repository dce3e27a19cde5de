/* Running a problem's checker or interactor. One that crashes or hangs is the judge's error. */
#pragma once

#include "compare/checker_conventions.h"
#include "engine/test_case.h"

typedef struct {
    const CheckerSpec *spec; /* NULL if the problem has none */
    Program program;
    bool decides; /* it has the last word, so a test's settings for the checker are for it */
} BuiltChecker;

typedef struct {
    CheckerVerdict decision;
    const char *message, *staff_message; /* for the student, and for staff alone; or NULL */
} CheckerResult;

/* `output` is a regular file. */
bool checker_judge(Worker *worker, const BuiltChecker *checker, const TestCase *test, int output,
                   Arena *arena, CheckerResult *checked, Error *error);

/* The interactor's result for a program that says `said`, whatever it is told, and then ends.
 * `output` becomes the file that the interactor left for a checker; always close it. */
bool interactor_judge_text(Worker *worker, const BuiltChecker *interactor, const TestCase *test,
                           Str said, int *output, Arena *arena, CheckerResult *checked,
                           Error *error);

typedef struct {
    CheckerResult checked;
    bool ending_counts; /* the interactor had nothing against the program while that ran */
    bool disturbed;     /* after a false return: it was not the interactor's fault, so try again */
} Interaction;

/* program_run or, if the problem has an interactor, a run with the program's standard streams
 * joined to the interactor's. Then the execution's output is the file that was left for a checker.
 */
bool run_on_test(Worker *worker, const BuiltChecker *interactor, const Program *program,
                 const Invocation *invocation, const TestCase *test, bool exit_status_is_error,
                 Arena *arena, Execution *execution, Interaction *interaction, Error *error);

/* Runs a failed test again, only to give Evidence.exchange. `refusal` is the interactor's result
 * the first time, if that decided the test, and else NULL. Empty if the run fails or goes
 * otherwise. */
Excerpt interactor_exchange(Worker *worker, const BuiltChecker *interactor, const Program *program,
                            const Invocation *invocation, const TestCase *test,
                            const CheckerResult *refusal, Arena *arena);
