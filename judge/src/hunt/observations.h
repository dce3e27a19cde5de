/* The different inputs that a hunt has judged, kept to find what the failing ones share. */
#pragma once

#include "hunt/input_set.h"
#include "input_format/pattern/pattern.h"

enum { MOST_OBSERVED = 250000 };

/* Zero-initialise it. */
typedef struct {
    Arena arena;
    VEC(Observation) list;
    VEC(Str) failing;
    InputSet seen;
    size_t bytes;
} Observations;

/* Keeps a copy, unless the input is known or there is no more room. */
void observations_add(Observations *observations, Observation observation);
/* Leaves it empty. */
void observations_free(Observations *observations);
