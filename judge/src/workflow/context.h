/* What every command that judges sets up first. */
#pragma once

#include "cli/args.h"
#include "engine/loaded_problem.h"

/* Zero-initialise it, and do not move it. */
typedef struct {
    const Args *args;
    Languages languages;
    Engine *engine;
    Results results; /* its arena also holds the languages and the exams */
    VEC(Problem *) problems;
    VEC(LoadedProblem *) loaded_problems;
    bool published; /* `run` has got as far as printing its results */
} Context;

/* Loads the languages and opens the engine. */
bool context_open(Context *context, const Args *args, Error *error);
/* Frees all that the context gave out. Harmless on a zeroed one, so it suits AUTO. */
void context_close(Context *context);
/* Loads a problem with the command line's overrides. */
const Problem *context_problem(Context *context, const char *name, Error *error);
/* The same for several, into `problems`. A group to skip need be in only one of them. */
bool context_problems(Context *context, Words names, Error *error);
/* One of several, for a caller that calls problems_check_skips itself. */
const Problem *context_add_problem(Context *context, const char *name, Error *error);
/* Prepares the problem's tests, and adds its record to the results. */
const LoadedProblem *context_exam(Context *context, const Problem *problem, Error *error);
