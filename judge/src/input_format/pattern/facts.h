/* The comparisons that are true of every failing input. */
#pragma once

#include "input_format/pattern/measures.h"

typedef enum {
    RELATION_EQUAL,
    RELATION_LESS,
    RELATION_GREATER,
    RELATION_AT_MOST,
    RELATION_AT_LEAST,
    RELATION_UNEQUAL,
} FactRelation;

/* `left % modulus RELATION right`, with `constant` where there is no `right`. */
typedef struct {
    const Measure *left, *right;
    Amount modulus, constant; /* a modulus of 0 is none */
    FactRelation relation;
    unsigned cost;
    uint64_t *met; /* one bit for each passing input that it is true of */
} SharedFact;

typedef VEC(SharedFact) SharedFacts;

static inline size_t passing_words(const Measures *measures) {
    return (measures->count - measures->failing + 63) / 64;
}

/* Those that some passing input does not meet. */
SharedFacts facts_find(Arena *arena, const Measures *measures);
/* Moves a bound to the roundest number that excludes the same passing inputs of `among`. */
void fact_round(const Measures *measures, SharedFact *fact, const uint64_t *among);
Message fact_describe(Arena *arena, SharedFact fact);
