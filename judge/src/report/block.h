/* A program's input or output under a title, for a terminal. */
#pragma once

#include "report/terminal.h"

typedef enum {
    BLANKS_PLAIN,
    BLANKS_VISIBLE, /* spaces, tabs, CR and line ends show as · → ␍ ↵ */
} Blanks;

typedef struct {
    Str text;
    uint64_t total_bytes; /* of the whole, of which `text` is a part */
    bool starts_inside;   /* `text` is not the start of the whole */
    Blanks blanks;
    size_t marked; /* the line of `text` to point at, from 1; 0: none */
    Style style;   /* of that line */
} Block;

/* Shows a dozen lines: the first, or those around the marked one. */
void block_print(const Terminal *term, const char *title, const Block *block);
/* The same for the start of a text that has `total_bytes` in all. */
void print_block(const Terminal *term, const char *title, Str text, uint64_t total_bytes,
                 Blanks blanks);
/* The first line, from 1, on which two texts differ by more than blanks at its ends; with
 * BLANKS_VISIBLE, by any byte. 0 if there is none. */
size_t first_differing_line(Str a, Str b, Blanks blanks);
