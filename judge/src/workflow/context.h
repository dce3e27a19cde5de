/* A workflow is what one command does, from the name of a problem to something that can be printed.
 * Each works in a Context, which holds the engine, the problems and the results. It loads a problem
 * and its tests, judges jobs, and explains them. The short workflows are in this folder, and the
 * long ones in check/ and grade/. None of them knows of the command line or prints results. */
#pragma once

#include "config/problem_file.h"
#include "engine/batch.h"

/* Zero is the default of each. */
typedef struct {
    unsigned jobs;
    ProblemOverrides overrides;
    bool all_tests, no_cache, no_explain, allow_unconfined;
    unsigned shard, shards; /* judge only one part, counted from 1 */
} JudgingOptions;

/* Zero-initialise it, and do not move it. */
typedef struct {
    JudgingOptions options;
    Lang lang; /* of the environment, as for diagnostics */
    Languages languages;
    Engine *engine;
    Results results; /* its arena also holds the languages and the loaded problems */
    VEC(Problem *) problems;
    VEC(LoadedProblem *) loaded_problems;
    VEC(Job) jobs;               /* that the workflow judges, in the results' arena */
    struct BuildAhead *ahead[2]; /* of a lone source: from before its verdict, and from after it */
    bool explains;               /* set by a command that will ask for notes */
} Context;

/* Loads the languages and opens the engine. */
bool context_open(Context *context, const JudgingOptions *options, Error *error);
/* Frees all that the context gave out. Harmless on a zeroed one, so it suits AUTO. */
void context_close(Context *context);

/* Call it before running other people's programs. Fails if the machine cannot confine them, unless
 * the options allow that. */
bool context_require_confinement(const Context *context, Error *error);

/* Opens the context, and loads its one problem with the overrides of the options. */
const Problem *context_open_problem(Context *context, const JudgingOptions *options,
                                    const char *name, Error *error);
/* Loads one of several problems. A group to skip need be in only one of them, so call
 * context_check_skips after the last. */
Problem *context_add_problem(Context *context, const char *name, Error *error);
bool context_check_skips(const Context *context, Error *error);
/* Prepares the problem's tests, and adds its record to the results. */
const LoadedProblem *context_load_tests(Context *context, const Problem *problem, Error *error);

/* batch_judge and diagnose_jobs behind a progress bar. They heed `all_tests` and `no_explain`. */
bool judge_jobs(const Context *context, const Job *jobs, size_t count, BatchOptions options,
                Error *error);
bool explain_jobs(const Context *context, const Job *jobs, size_t count, bool thorough,
                  Error *error);
