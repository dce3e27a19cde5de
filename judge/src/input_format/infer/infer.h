/* Reads an input declaration off a problem's tests, in these steps:
 *
 *   test_text.c      the tests as lines and words
 *   layout_search.c  the simplest layout of lines that fits them all (layout.c, layout_score.c)
 *   columns.c        all the values that each name takes, and their type (string_facts.c)
 *   letter_places.c  which characters stand where: borders, corners, the first k letters
 *   bounds.c         what holds between two names in every test
 *   gaps.c           which values within those bounds never occur
 *   series_facts.c   what holds along a list
 *   matrix_facts.c   which square matrices are symmetric, or have a fixed diagonal
 *   rows.c           which rows are the edges of a graph, or never recur
 *   links.c          which values differ from earlier ones, or name them
 *   write.c          the declaration as YAML
 *
 * Where the tests leave a doubt, the narrower reading wins: a missed input costs less than blaming
 * a right program for an input that the statement forbids. */
#pragma once

#include "input_format/input_format.h"

typedef struct {
    const InputFormat *format;
    const char *yaml;    /* the key `input` with its value, as it stands in a problem file */
    const char *summary; /* the same in one line, which quotes no word of a test */
    Message assumed;     /* that line as a sentence */
    bool partial; /* the longer tests had too many different words to list, and were left out */
} InferredFormat;

enum { MOST_INFERRED_BYTES = 64 * MIB }; /* of all the inputs together */

/* Unless `partial`, the format accepts each of `inputs`, whose order plays no part. All of
 * `inferred` lives in `arena`. If the tests support no structure, that is the user's error, which
 * gives the reason. */
bool input_format_infer(Arena *arena, const Str *inputs, size_t count, InferredFormat *inferred,
                        Error *error);
