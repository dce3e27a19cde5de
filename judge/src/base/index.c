#include "base/index.h"

static int compare_entries(const void *left, const void *right) {
    const Entry *a = left, *b = right;
    const int order = strcmp(a->key, b->key);
    return order ? order : ORDER(a->value, b->value);
}

void index_sort(Index *index) {
    if (!index->count)
        return;
    qsort(index->items, index->count, sizeof *index->items, compare_entries);
    size_t kept = 1;
    for (size_t i = 1; i < index->count; i++)
        if (compare_entries(&index->items[i], &index->items[kept - 1]) != 0)
            index->items[kept++] = index->items[i];
    index->count = kept;
}

/* How many entries come before `key`, or up to and including it. */
static size_t entries_before(Index index, const char *key, bool including) {
    size_t low = 0, high = index.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        const int order = strcmp(index.items[middle].key, key);
        if (order < 0 || (including && order == 0))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Index index_find(Index index, const char *key) {
    const size_t first = entries_before(index, key, false);
    const size_t count = entries_before(index, key, true) - first;
    return (Index){count ? index.items + first : NULL, count, count};
}

bool index_has_prefix(Index index, const char *prefix) {
    const size_t first = entries_before(index, prefix, false);
    return first < index.count && starts_with(index.items[first].key, prefix);
}

bool index_has(Index index, const char *key) {
    return index_find(index, key).count > 0;
}

bool index_next_key(Index *rest, Index *same) {
    if (!rest->count)
        return false;
    *same = index_find(*rest, rest->items[0].key);
    rest->items += same->count;
    rest->count -= same->count;
    return true;
}
