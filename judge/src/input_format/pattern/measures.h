/* The numbers that describe an input, in the words of its declaration. */
#pragma once

#include "input_format/input_format.h"

/* A valid input that was judged. */
typedef struct {
    Str input, answer;
    bool failed;
} Observation;

/* Exact for 64-bit integers. NAN where an input has no such value. */
typedef long double Amount;

typedef enum {
    MEASURE_NUMBER,
    MEASURE_CHOICE, /* a position in `choices` */
    MEASURE_FLAG,   /* 1 or 0 */
} MeasureKind;

typedef struct {
    MeasureKind kind;
    const char *name;
    Words choices;
    Message if_set, if_clear; /* of a flag */
    unsigned cost;            /* how hard it is to read: 0 for a plain name */
    bool is_basic;            /* it is worth comparing with another such one */
    bool is_scalar;
    Amount *values; /* those of the failing inputs first */
} Measure;

typedef struct {
    VEC(Measure) list;
    size_t failing, count;
} Measures;

/* With `one_case`, of only the inputs that have one case; of none if the input has no cases. */
Measures measures_take(Arena *arena, const InputFormat *format, const Observation *observations,
                       size_t count, bool one_case);
