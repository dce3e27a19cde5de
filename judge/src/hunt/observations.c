#include "hunt/observations.h"

enum { MOST_OBSERVED_BYTES = 4 * MIB, LONGEST_NUMBER = 40 };

void observations_add(Observations *observations, Observation observation) {
    if (observations->list.count == MOST_OBSERVED ||
        observations->bytes + observation.input.len > MOST_OBSERVED_BYTES ||
        !input_set_add(&observations->seen, observation.input))
        return;
    Arena *arena = &observations->arena;
    observations->bytes += observation.input.len;
    observation.input = str_copy(arena, observation.input);
    /* Only an answer that is one number can be part of a pattern. */
    observation.answer =
        observation.answer.len <= LONGEST_NUMBER ? str_copy(arena, observation.answer) : STR("");
    ARENA_PUSH(arena, &observations->list, observation);
    if (observation.failed)
        ARENA_PUSH(arena, &observations->failing, observation.input);
}

void observations_free(Observations *observations) {
    arena_free(&observations->arena);
    input_set_free(&observations->seen);
    *observations = (Observations){0};
}
