/* One confined process that runs a program on many inputs; embedded/runtime.c is the other side. */
#pragma once

#include <stdatomic.h>

#include "engine/verdict/test_runner.h"
#include "hunt/hunt_result.h"
#include "hunt/sweep/embedded/exchange_file.h"

/* Writes the runtime into a new scratch folder, and gives that folder, on the heap. */
char *sweep_install(Engine *engine, Error *error);

/* A program, and whether its inputs may share a process. Workers may share it. */
typedef struct {
    const Problem *problem;
    const Program *program;
    const char *folder; /* from sweep_install */
    _Atomic Obstacle obstacle;
    char call[64]; /* OBSTACLE_CALL: the function */
    Reach reach;
    /* Only a sample of the inputs is tried on several fills of the stack. That is quicker, but may
     * miss a failure that comes from an unset variable, so it proves nothing. */
    bool one_run;
} Sweeper;

/* A NULL `folder` asks for fresh processes. */
void sweeper_init(Sweeper *sweeper, const Problem *problem, const Program *program,
                  const char *folder);

typedef struct {
    bool crashed;
    int exit_status;
    Str output;
} SweptRun;

/* Zero-initialise it. */
typedef struct {
    VEC(SweptRun) runs; /* of the first inputs; perhaps of none */
    size_t fresh_next;  /* how many inputs after those should get a fresh process */
    Buf exchange;
} Sweep;

/* Replaces `sweep` with what one process got done in about a tenth of a second. The runs or
 * `fresh_next` cover at least one input. Sets the sweeper's obstacle if it meets one. */
bool sweep_run(Worker *worker, Sweeper *sweeper, const Str *inputs, size_t count, Sweep *sweep,
               Error *error);
void sweep_free(Sweep *sweep);
