/* The inputs that are too large for the reference, as a brute force has. Once it has been slow on
 * an input, those that are as long and have numbers as large are left out. Workers may share it. */
#pragma once

#include <pthread.h>

#include "hunt/random_inputs.h"

typedef struct {
    size_t length; /* numbers, and characters other than those */
    int bits;      /* of the largest number */
} InputSize;

typedef struct {
    /* The reference is stopped then. A run is slow if it takes a quarter of that over the best. */
    uint32_t limit_ms;
    pthread_mutex_t lock;
    VEC(InputSize) slow;
    size_t longest_quick;
    uint64_t best_us;      /* its quickest run, which is about what starting it takes */
    _Atomic bool left_out; /* some input was */
} SlowInputs;

/* On the heap. NULL if `limit_ms` is 0; each function takes that for a reference that is quick. */
SlowInputs *slow_inputs_new(uint32_t limit_ms);
void slow_inputs_free(SlowInputs *inputs);
/* Records how long the reference took. */
void slow_inputs_note(SlowInputs *inputs, Str input, uint64_t cpu_us);
/* How far random inputs may reach, to stay below most of the slow ones. */
RoundReach slow_inputs_reach(SlowInputs *inputs);
/* Whether to leave this input out. */
bool slow_inputs_exclude(SlowInputs *inputs, Str input);
