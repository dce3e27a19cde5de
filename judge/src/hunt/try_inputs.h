/* Tries the hunted program on lists of inputs that the declaration allows. Inputs that the
 * validator refuses, or that a skipped group owns, are passed over. */
#pragma once

#include "hunt/hunt_state.h"

typedef struct {
    const Str *inputs; /* smallest first */
    size_t count;
    bool cached;    /* this very list will come again, so its answers are worth keeping */
    bool *failed;   /* unless NULL, set for each input that fails */
    size_t reached; /* the result: all inputs before this one have been dealt with */
} InputList;

/* On one worker, until the hunt needs no more. */
bool try_inputs(Worker *worker, HuntState *state, InputList *list, Error *error);
/* The same on all workers. */
bool try_inputs_parallel(HuntState *state, InputList *list, Error *error);
