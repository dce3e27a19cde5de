/* Random inputs in rounds. Each cycle of rounds goes from tiny sizes to the largest. */
#pragma once

#include "input_format/input_format.h"

enum {
    CYCLE_ROUNDS = 16,
    SMALL_ROUNDS = 12, /* the first ones of a cycle, in which no size is over 100 */
};

typedef VEC(Str) Inputs;

/* Appends at most `count` inputs in `arena`; fewer if they are long, or if the declaration's
 * requirements are hard to meet at this size. False only when interrupted. */
bool draw_round(const InputFormat *format, uint64_t seed, size_t round, size_t count, Arena *arena,
                Inputs *inputs, Error *error);
/* As in Spread, for sizes and for other values. */
typedef struct {
    uint64_t sizes, values;
} RoundReach;

/* The same, reaching no further than `most`. */
bool draw_round_within(const InputFormat *format, uint64_t seed, size_t round, size_t count,
                       RoundReach most, Arena *arena, Inputs *inputs, Error *error);
/* The order "smallest first", as strcmp gives it. Where `format` is NULL, the shorter is smaller.
 */
int inputs_compare(const InputFormat *format, Str a, Str b);
/* Sorts valid inputs smallest first, and drops repeats. */
void inputs_order(const InputFormat *format, Inputs *inputs);
