/* Seeded random numbers (SplitMix64), the same on every machine. Committed test data depends on
 * this exact sequence. */
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t state;
} Rng;

/* As it will be after so many numbers. */
static inline Rng rng_after(Rng rng, uint64_t numbers) {
    return (Rng){rng.state + numbers * 0x9E3779B97F4A7C15U};
}

static inline uint64_t rng_next(Rng *rng) {
    *rng = rng_after(*rng, 1);
    uint64_t z = rng->state;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9U;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EBU;
    return z ^ (z >> 31);
}

/* From 0 to `bound` - 1. A `bound` of 0 stands for 2^64. */
static inline uint64_t rng_below(Rng *rng, uint64_t bound) {
    const uint64_t value = rng_next(rng);
    return bound ? (uint64_t)(((unsigned __int128)value * bound) >> 64) : value;
}
