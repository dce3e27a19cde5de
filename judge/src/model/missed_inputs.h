/* The inputs that a problem's tests miss: those on which accepted programs are wrong. */
#pragma once

#include "model/result.h"

typedef struct {
    const Counterexample *example; /* of the first program */
    VEC(const Result *) programs;
} MissedInput;

typedef struct {
    VEC(MissedInput) inputs; /* the one that most programs fail on first */
    size_t programs;
} MissedInputs;

/* Groups the problem's submissions by the input of their `counterexample`. */
MissedInputs missed_inputs(Arena *arena, const Results *results, const ProblemRecord *problem);
