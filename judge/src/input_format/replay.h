/* The walk with the choices of an earlier input, edited. What an edit leaves out of range or out of
 * step is mended on the way, so that one edit can shorten an input and keep it valid. */
#pragma once

#include "input_format/walk.h"

/* Takes `count` items out of every list whose length `size` decides, from position `from` on. */
typedef struct {
    const Decision *size; /* NULL: no cut */
    size_t from, count;
    bool renumbers; /* values that `size` bounds are positions, and move down with the items */
    bool contracts; /* the ends of each edge that goes become one vertex, as in a tree */
} Cut;

/* Zero-initialise it. */
typedef struct {
    const Decision **sorted; /* by field, role and path */
    size_t count;
    Cut cut;
    /* New numbers for a graph's vertices or a permutation's values. */
    uint32_t *labels[MOST_FIELDS];
    size_t label_counts[MOST_FIELDS];
} Replay;

/* Whether the decision is a count or a length, or a value that one depends on. */
static inline bool decides_size(const InputFormat *format, const Decision *decision) {
    return decision->role == ROLE_VALUE ? format->sizes & field_bit(decision->field)
                                        : decision->role != ROLE_LETTER;
}

/* Its state is a Replay. */
extern const Chooser replay_chooser;

/* The decisions must stay where they are, but their codes may change between runs. */
void replay_load(Replay *replay, const Trace *trace);
void replay_free(Replay *replay);
