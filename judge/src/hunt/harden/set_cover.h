/* The fewest sets that cover everything that any of them covers. */
#pragma once

#include "base/mem.h"

/* `count` sets of the numbers below `members`, one bit for each. */
typedef struct {
    size_t count, members;
    uint64_t *bits;
} Family;

/* All empty. */
Family family_new(Arena *arena, size_t count, size_t members);
void family_put(const Family *sets, size_t set, size_t member, bool present);
bool family_has(const Family *sets, size_t set, size_t member);

typedef VEC(size_t) Choice;

/* The chosen sets in order; of equal sets, the first. The choice is the least possible unless
 * proving that takes more than a fixed amount of work; then it is the best one met. */
Choice cover_choose(const Family *sets, Arena *arena);
