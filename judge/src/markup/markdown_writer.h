/* Writes Markdown from a stream of text and structure. The HTML and LaTeX readers drive it. */
#pragma once

#include "base/bytes.h"

typedef enum { GAP_NONE, GAP_SPACE, GAP_LINE, GAP_ITEM, GAP_PARAGRAPH } Gap;
typedef enum { STYLE_BOLD = 1, STYLE_ITALIC = 2, STYLE_CODE = 4 } Style;

enum { MOST_LIST_DEPTH = 8 };

/* Start as `(Prose){.out = &buffer}`. */
typedef struct {
    Buf *out;
    Gap gap;                /* owed before the next visible text */
    const char *marker;     /* owed too: a heading's or a list item's */
    unsigned style, opened; /* the Style bits that are wanted, and those that are written */
    unsigned lists, tables; /* how many are open */
    bool numbered[MOST_LIST_DEPTH];
    unsigned rows, cells; /* finished rows of the table, and cells of the present row */
} Prose;

/* Plain text: blanks collapse, and what Markdown would read as markup is escaped. */
void prose_text(Prose *prose, Str text);
/* Inline Markdown, as it is. */
void prose_markup(Prose *prose, Str markdown);
/* Whole paragraphs of Markdown, as they are. */
void prose_block(Prose *prose, Str markdown);
void prose_math(Prose *prose, Str tex, bool display);
void prose_image(Prose *prose, Str source, Str description);
/* `](target)`, which ends a link that began with the markup `[`. */
void prose_end_link(Prose *prose, Str target);
void prose_code_block(Prose *prose, Str code);
void prose_gap(Prose *prose, Gap gap);
void prose_heading(Prose *prose, bool major);

void prose_open_list(Prose *prose, bool numbered);
void prose_item(Prose *prose);
void prose_close_list(Prose *prose);

/* The first row becomes the header. A table inside another is flattened. */
void prose_open_table(Prose *prose);
void prose_cell(Prose *prose);
void prose_end_row(Prose *prose);
void prose_close_table(Prose *prose);

/* Closes what is open, and ends the last line. */
void prose_finish(Prose *prose);

/* Both append Markdown, and accept any bytes. */
void markdown_from_html(Buf *out, Str html);
/* `unknown` gets the first few commands that were dropped; they live in `arena`. */
void markdown_from_latex(Buf *out, Str latex, Arena *arena, Words *unknown);
