/* Running a problem's checker or interactor. One that crashes or hangs is the judge's error. */
#pragma once

#include "compare/checker.h"
#include "engine/ending.h"

typedef struct {
    const Arbiter *spec;
    Program program;
} BuiltArbiter;

typedef struct {
    Ruling ruling;
    const char *message; /* or NULL */
} Finding;

/* `output` is a regular file. */
bool checker_judge(Worker *worker, const BuiltArbiter *checker, Data input, Data answer, int output,
                   Arena *arena, Finding *finding, Error *error);

typedef struct {
    Finding finding;
    bool ending_counts; /* the interactor had nothing against the program while that ran */
    bool disturbed;     /* after a false return: it was not the interactor's fault, so try again */
} Interaction;

/* Runs `program` with its standard streams joined to the interactor's. `execution` is the
 * program's, but its output is the file that the interactor left for a checker. */
bool interactor_judge(Worker *worker, const BuiltArbiter *interactor, const Program *program,
                      const Invocation *invocation, Data answer, bool exit_status_is_error,
                      Arena *arena, Execution *execution, Interaction *interaction, Error *error);
