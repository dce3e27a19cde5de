#include "hunt/input_set.h"

#include <sodium.h>

enum { FIRST_CAPACITY = 1024, MOST_INPUTS = 4 << 20 };

/* The slot that holds `hash`, or the empty one where it belongs. */
static uint64_t *slot_of(const InputSet *seen, uint64_t hash) {
    size_t at = (size_t)(hash >> 1) & (seen->capacity - 1);
    while (seen->slots[at] && seen->slots[at] != hash)
        at = (at + 1) & (seen->capacity - 1);
    return &seen->slots[at];
}

static void grow(InputSet *seen) {
    const InputSet old = *seen;
    seen->capacity = MAX(2 * old.capacity, FIRST_CAPACITY);
    seen->slots = xcalloc(seen->capacity, sizeof *seen->slots);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i])
            *slot_of(seen, old.slots[i]) = old.slots[i];
    free(old.slots);
}

bool input_set_add(InputSet *seen, Str input) {
    static const unsigned char key[crypto_shorthash_KEYBYTES] = {0};
    uint64_t hash;
    crypto_shorthash((unsigned char *)&hash, (const unsigned char *)input.data, input.len, key);
    hash |= 1;
    const bool full = seen->count == MOST_INPUTS;
    if (!full && 2 * seen->count >= seen->capacity)
        grow(seen);
    uint64_t *slot = slot_of(seen, hash);
    if (*slot)
        return false;
    if (!full) {
        *slot = hash;
        seen->count++;
    }
    return true;
}

void input_set_free(InputSet *seen) {
    free(seen->slots);
    *seen = (InputSet){0};
}
