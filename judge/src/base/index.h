/* Keys with their values, for many look-ups. Add them all, then sort once. */
#pragma once

#include "base/bytes.h"

typedef struct {
    const char *key;
    size_t value;
} Entry;

typedef VEC(Entry) Index;

/* By key, then by value. Entries that repeat are dropped. */
void index_sort(Index *index);
/* The entries with that key. */
Index index_find(Index index, const char *key);
bool index_has(Index index, const char *key);
bool index_has_prefix(Index index, const char *prefix);
/* Takes the entries with the first key off `rest`. False once it is empty. */
bool index_next_key(Index *rest, Index *same);

/* The key is not copied. */
static inline void index_add(Arena *arena, Index *index, const char *key, size_t value) {
    ARENA_PUSH(arena, index, (Entry){key, value});
}
