/* The fewest sets that cover everything that any of them covers. */
#pragma once

#include "base/mem.h"

/* `count` sets of the numbers below `members`, one bit for each. */
typedef struct {
    size_t count, members;
    uint64_t *bits;
} SetFamily;

/* All empty. */
SetFamily family_new(Arena *arena, size_t count, size_t members);
void family_put(const SetFamily *sets, size_t set, size_t member, bool present);
bool family_has(const SetFamily *sets, size_t set, size_t member);

typedef VEC(size_t) SetIndexes;

/* The chosen sets in order; of equal sets, the first. The choice is the least possible unless
 * proving that takes more than a fixed amount of work; then it is the best one met. */
SetIndexes cover_choose(const SetFamily *sets, Arena *arena);
