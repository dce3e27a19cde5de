/* The values that one name has taken in its array, or over its repeat. */
#pragma once

#include "input_format/formula/number.h"

typedef struct {
    Wide value;          /* of a string: its hash */
    uint32_t at, length; /* where it stands in the input */
} __attribute__((packed, aligned(8))) SeriesItem;

/* Zero-initialise it. */
typedef struct {
    VEC(SeriesItem) entries;
    Wide sum;
    size_t lengths; /* their sum */
    Span extent;    /* of the first `spanned` entries */
    size_t spanned;
    /* The first `indexed` entries as a set: a bitmap for values in `dense`, and a hash table for
     * the others, which may hold stale positions too. */
    size_t indexed;
    uint64_t *bits;
    Span dense;
    uint32_t *table;
    size_t table_size, table_used, expected;
} Series;

/* Makes room for `count` entries at once, which is much quicker than growing to a large size. */
void series_reserve(Series *series, size_t count);
/* Empties the series, and makes series_has fast for `count` distinct values, mostly in `values`. */
void series_expect(Series *series, Span values, size_t count);
void series_add(Series *series, SeriesItem entry);
/* For a series of which only the latest value is ever read. */
static inline void series_replace(Series *series, SeriesItem entry) {
    if (series->entries.count)
        series->entries.items[0] = entry;
    else
        series_add(series, entry);
}

/* Keeps the first `count` entries. */
void series_truncate(Series *series, size_t count);
/* Whether an entry has this value, in constant time. */
bool series_has(Series *series, Wide value);
/* Tells that `value` will be sought FORESIGHT values from now. A large table is slow to reach. */
void series_foresee(const Series *series, Wide value);
enum { FORESIGHT = 8 };
/* Adds `value` unless it is there; true if it was new. So a series serves as a set. */
bool series_insert(Series *series, Wide value);
/* The least and greatest value of a series that is not empty. */
Span series_extent(Series *series);
void series_free(Series *series);

/* Stands for `text` in a series: 127 bits of its hash. */
Wide text_key(Str text);
