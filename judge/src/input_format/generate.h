/* What the search for the largest sizes needs of generate.c. */
#pragma once

#include "input_format/walk.h"

/* How a draw went. */
typedef struct {
    bool valid;
    WalkFailure failure;        /* unless valid */
    FieldSet blame;             /* for the last rejection */
    FieldSet capped;            /* the sizes that their cap held down */
    int64_t least[MOST_FIELDS]; /* the least code that each size got; NO_CAP if it got none */
    size_t values;
    uint64_t work;
} DrawReport;

/* Draws as the Draw says, with at most that many attempts at the whole input. `error` says why it
 * is not valid. */
DrawReport draw_input(const InputFormat *format, const Draw *draw, unsigned attempts, Buf *input,
                      Error *error);
