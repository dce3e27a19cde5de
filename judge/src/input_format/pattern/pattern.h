/* The simplest condition that separates failing inputs from passing ones.
 *
 * measures.c turns each input into numbers, such as `n`, `max(a)` and `x * y`. facts.c lists what
 * is true of those in every failing input. pattern.c then picks the few facts that together are
 * true of the fewest passing inputs. */
#pragma once

#include "input_format/pattern/measures.h"

typedef struct {
    Message condition; /* no message if no simple one holds */
    size_t failing;    /* it is true of all these */
    size_t passing, passing_met;
    bool one_case; /* only inputs with one case were compared */
} FailurePattern;

/* The inputs must all differ. The condition lives in `arena`. */
FailurePattern input_format_find_pattern(Arena *arena, const InputFormat *format,
                                         const Observation *observations, size_t count);
