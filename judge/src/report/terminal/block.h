/* A program's input or output under a title, for a terminal. */
#pragma once

#include "report/terminal/terminal.h"

typedef enum {
    BLANKS_PLAIN,
    BLANKS_VISIBLE, /* spaces, tabs, CR and line ends show as · → ␍ ↵ */
} Blanks;

/* A place in a text. */
typedef struct {
    size_t line;   /* from 1; 0: none */
    size_t offset; /* in bytes, within the line */
} TextPosition;

typedef struct {
    Str text;
    uint64_t total_bytes; /* of the whole, of which `text` is a part */
    bool starts_inside;   /* `text` is not the start of the whole */
    Blanks blanks;
    TextPosition marked; /* what to point at */
    Style style;         /* of the marked line */
    bool caret;          /* on a brief terminal, point at the character too */
} Block;

/* Shows a dozen lines: the first, or those around the mark. Long lines are cut likewise.
 * A brief terminal gets only a few, with the title beside them. */
void block_print(const Terminal *term, const char *title, const Block *block);
/* The same for the start of a text that has `total_bytes` in all. */
void print_block(const Terminal *term, const char *title, Str text, uint64_t total_bytes);
/* Where two texts first differ. Blanks at line ends count only with BLANKS_VISIBLE. */
TextPosition first_difference(Str a, Str b, Blanks blanks);
