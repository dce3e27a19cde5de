#include "input_format/series.h"

#include "base/hash.h"

/* A slot of the table holds a position plus one, under a few bits of the value's hash. */
enum { POSITION_BITS = 26, POSITION_MASK = (1 << POSITION_BITS) - 1, MOST_BITS_PER_VALUE = 128 };

void series_reserve(Series *series, size_t count) {
    if (count <= series->entries.capacity)
        return;
    series->entries.items = xrealloc(series->entries.items, count, sizeof(SeriesItem));
    series->entries.capacity = count;
}

void series_expect(Series *series, Span values, size_t count) {
    const Wide width = values.most - values.least + 1;
    const bool dense = width > 0 && width <= (Wide)count * MOST_BITS_PER_VALUE;
    series_truncate(series, 0);
    series_reserve(series, count);
    free(series->bits);
    series->bits = dense ? xcalloc((size_t)width / 64 + 1, sizeof *series->bits) : NULL;
    series->dense = values;
    series->expected = dense ? 0 : count;
}

/* The word of the bitmap that has `value`, and its bit there; NULL if the table is for it. */
static uint64_t *word_of(const Series *series, Wide value, uint64_t *bit) {
    if (!series->bits || !span_has(series->dense, value))
        return NULL;
    const size_t offset = (size_t)(value - series->dense.least);
    *bit = (uint64_t)1 << offset % 64;
    return &series->bits[offset / 64];
}

void series_add(Series *series, SeriesItem entry) {
    if (series->entries.count < series->entries.capacity)
        series->entries.items[series->entries.count++] = entry;
    else
        VEC_PUSH(&series->entries, entry);
    series->lengths += entry.length;
    /* Only hashes can wrap, and nothing reads their sum. */
    (void)__builtin_add_overflow(series->sum, entry.value, &series->sum);
}

void series_truncate(Series *series, size_t count) {
    if (count >= series->entries.count)
        return;
    while (series->entries.count > count) {
        const SeriesItem last = series->entries.items[--series->entries.count];
        uint64_t bit, *word = word_of(series, last.value, &bit);
        if (word)
            *word &= ~bit;
        series->lengths -= last.length;
        (void)__builtin_sub_overflow(series->sum, last.value, &series->sum);
    }
    if (series->spanned > count)
        series->spanned = 0;
    series->indexed = MIN(series->indexed, count);
    if (!count)
        series->table_size = series->table_used = 0;
}

static uint64_t scrambled(Wide value) {
    return rng_next(&(Rng){(uint64_t)value ^ (uint64_t)(value >> 64) * 0x9E3779B97F4A7C15U});
}

static uint32_t tag_of(uint64_t hash) {
    return (uint32_t)(hash >> 32) & ~(uint32_t)POSITION_MASK;
}

static void index_next(Series *series) {
    const Wide value = series->entries.items[series->indexed].value;
    uint64_t bit, *word = word_of(series, value, &bit);
    if (word) {
        *word |= bit;
        series->indexed++;
    } else if (2 * series->table_used >= series->table_size) {
        for (series->table_size = 16;
             series->table_size < MAX(4 * series->entries.count, 2 * series->expected);)
            series->table_size *= 2;
        free(series->table);
        series->table = xcalloc(series->table_size, sizeof *series->table);
        series->indexed = series->table_used = 0;
    } else {
        const uint64_t hash = scrambled(value);
        size_t at = hash & (series->table_size - 1);
        while (series->table[at])
            at = (at + 1) & (series->table_size - 1);
        series->table[at] = tag_of(hash) | (uint32_t)++series->indexed;
        series->table_used++;
    }
}

bool series_has(Series *series, Wide value) {
    while (series->indexed < series->entries.count)
        index_next(series);
    uint64_t bit;
    const uint64_t *word = word_of(series, value, &bit);
    if (word || !series->table_size)
        return word && *word & bit;
    const uint64_t hash = scrambled(value);
    const size_t mask = series->table_size - 1;
    for (size_t at = hash & mask; series->table[at]; at = (at + 1) & mask) {
        const size_t position = (series->table[at] ^ tag_of(hash)) - 1;
        if (position < series->entries.count && series->entries.items[position].value == value)
            return true;
    }
    return false;
}

void series_foresee(const Series *series, Wide value) {
    if (series->table_size)
        __builtin_prefetch(&series->table[scrambled(value) & (series->table_size - 1)]);
}

bool series_insert(Series *series, Wide value) {
    if (series_has(series, value))
        return false;
    series_add(series, (SeriesItem){.value = value});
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
    free(series->bits);
    *series = (Series){0};
}

Wide text_key(Str text) {
    const Hash hash = hash_bytes(text);
    unsigned __int128 key;
    memcpy(&key, hash.bytes, sizeof key);
    return (Wide)(key >> 1);
}
