#include "grammar/series.h"

#include "base/hash.h"

void series_add(Series *series, Entry entry) {
    if (series->entries.count < series->entries.capacity)
        series->entries.items[series->entries.count++] = entry;
    else
        VEC_PUSH(&series->entries, entry);
    series->lengths += entry.length;
    /* Only hashes can wrap, and nothing reads their sum. */
    (void)__builtin_add_overflow(series->sum, entry.value, &series->sum);
}

void series_truncate(Series *series, size_t count) {
    while (series->entries.count > count) {
        const Entry last = series->entries.items[--series->entries.count];
        series->lengths -= last.length;
        (void)__builtin_sub_overflow(series->sum, last.value, &series->sum);
    }
    if (series->spanned > count)
        series->spanned = 0;
    series->hashed = MIN(series->hashed, count);
    if (!count)
        series->table_size = series->table_used = 0;
}

static size_t home_of(const Series *series, Wide value) {
    Rng mixer = {(uint64_t)value ^ (uint64_t)(value >> 64) * 0x9E3779B97F4A7C15U};
    return rng_next(&mixer) & (series->table_size - 1);
}

/* Brings the table up to date, and keeps it at most half full. */
static void hash_entries(Series *series) {
    const size_t count = series->entries.count;
    if (2 * (series->table_used + count - series->hashed) >= series->table_size) {
        for (series->table_size = 16; series->table_size < 4 * count;)
            series->table_size *= 2;
        free(series->table);
        series->table = xcalloc(series->table_size, sizeof *series->table);
        series->hashed = series->table_used = 0;
    }
    for (; series->hashed < count; series->table_used++) {
        size_t at = home_of(series, series->entries.items[series->hashed].value);
        while (series->table[at])
            at = (at + 1) & (series->table_size - 1);
        series->table[at] = (uint32_t)++series->hashed;
    }
}

bool series_has(Series *series, Wide value) {
    hash_entries(series);
    for (size_t at = home_of(series, value); series->table[at];
         at = (at + 1) & (series->table_size - 1)) {
        const size_t position = series->table[at] - 1;
        if (position < series->entries.count && series->entries.items[position].value == value)
            return true;
    }
    return false;
}

bool series_insert(Series *series, Wide value) {
    if (series_has(series, value))
        return false;
    series_add(series, (Entry){.value = value});
    return true;
}

Span series_extent(Series *series) {
    for (; series->spanned < series->entries.count; series->spanned++) {
        const Wide value = series->entries.items[series->spanned].value;
        const Span before = series->spanned ? series->extent : (Span){value, value};
        series->extent = (Span){MIN(before.least, value), MAX(before.most, value)};
    }
    return series->extent;
}

void series_free(Series *series) {
    free(series->entries.items);
    free(series->table);
    *series = (Series){0};
}

Wide text_key(Str text) {
    const Hash hash = hash_bytes(text);
    unsigned __int128 key;
    memcpy(&key, hash.bytes, sizeof key);
    return (Wide)(key >> 1);
}
