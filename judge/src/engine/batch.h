/* Judges many submissions on the pool. */
#pragma once

#include "engine/loaded_problem.h"

typedef struct {
    const LoadedProblem *loaded;
    Submission submission;
    Result *result; /* gets `problem` and the engine's part; the caller's part stays */
} Job;

/* Which tests run after a failure. The verdict and the score are the same under each. */
typedef enum {
    EXTENT_BY_RULES,
    EXTENT_ALL,             /* --all-tests */
    EXTENT_GROUP_UNTIL_TLE, /* all, but for the rest of a group that a TLE has lost */
} Extent;

typedef struct {
    Extent extent;
    bool keep_sources; /* fill in the text of each SourceRecord */
    /* Called as jobs finish, by one worker at a time. May be NULL. */
    void (*progress)(size_t done, size_t total, void *context);
    void *context;
} BatchOptions;

/* A fault of ours or of the machine makes that result STATUS_ERROR and JE, with the reason, and a
 * source that cannot be read STATUS_UNREADABLE; the others go on. False only when interrupted. */
bool batch_judge(Engine *engine, const Job *jobs, size_t count, const BatchOptions *options,
                 Error *error);
