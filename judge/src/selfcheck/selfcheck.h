/* A class checks itself: every judged program of a problem is tried on one list of further inputs.
 *
 *   voters.c         whose answers count: the reference, or else different accepted programs
 *   input_list.c     the inputs, from the declaration or from one that is read off the tests
 *   outputs.c        what one program prints for them, in a shared process where that is safe
 *   vote.c           the answer to each input, if the voters give a clear one
 *   first_failure.c  the first input that a program fails on, confirmed in a fresh process
 *
 * All work is bounded by counts, and the list, the outputs and each program's failure are cached.
 * Where there is a doubt it says nothing, since blaming a right program is worse. */
#pragma once

#include "selfcheck/job_list.h"

typedef struct {
    const LoadedProblem *loaded;
    JobList jobs; /* judged, with their sources kept; those of other problems are passed over */
    /* The whole class in its order, which voters come from. In a shard, some are not judged yet,
     * and have no `problem` in their result; they are judged here as far as they are needed. */
    JobList whole_class;
    void (*progress)(size_t done, size_t total, void *context); /* as in BatchOptions */
    void *context;
} SelfCheckRequest;

/* Sets `smallest` of failing programs and `counterexample` of accepted ones, and nothing else. Any
 * trouble is only a warning. `checked` tells whether there were inputs and answers to try. False
 * only when interrupted. */
bool selfcheck_problem(Engine *engine, const SelfCheckRequest *request, bool *checked,
                       Error *error);
/* Fills `loaded->agreed`, in `arena`, with some of the listed inputs that students may see and on
 * whose answers most of the first few voters agree. Trouble leaves it empty, and is for
 * selfcheck_problem to report. */
void selfcheck_find_agreed(Engine *engine, JobList whole_class, LoadedProblem *loaded,
                           Arena *arena);
