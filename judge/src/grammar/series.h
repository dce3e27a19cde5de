/* The values that one name has taken in its array, or over its repeat. */
#pragma once

#include "grammar/number.h"

typedef struct {
    Wide value;          /* of a string: its hash */
    uint32_t at, length; /* where it stands in the input */
} __attribute__((packed, aligned(8))) Entry;

/* Zero-initialise it. */
typedef struct {
    VEC(Entry) entries;
    Wide sum;
    size_t lengths; /* their sum */
    Span extent;    /* of the first `spanned` entries */
    size_t spanned;
    uint32_t *table; /* a hash set of the first `hashed` positions, plus one; may hold stale ones */
    size_t hashed, table_size, table_used;
} Series;

void series_add(Series *series, Entry entry);
/* Keeps the first `count` entries. */
void series_truncate(Series *series, size_t count);
/* Whether an entry has this value, in constant time. */
bool series_has(Series *series, Wide value);
/* Adds `value` unless it is there; true if it was new. So a series serves as a set. */
bool series_insert(Series *series, Wide value);
/* The least and greatest value of a series that is not empty. */
Span series_extent(Series *series);
void series_free(Series *series);

/* Stands for `text` in a series: 127 bits of its hash. */
Wide text_key(Str text);
