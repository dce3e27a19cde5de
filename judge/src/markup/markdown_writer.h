/* Writes Markdown from a stream of text and structure. The HTML and LaTeX readers drive it. */
#pragma once

#include "base/bytes.h"

typedef enum { SPACING_NONE, SPACING_SPACE, SPACING_LINE, SPACING_ITEM, SPACING_PARAGRAPH } Spacing;
typedef enum { STYLE_BOLD = 1, STYLE_ITALIC = 2, STYLE_CODE = 4 } TextStyle;

enum { MOST_LIST_DEPTH = 8 };

/* Start as `(MarkdownWriter){.out = &buffer}`. */
typedef struct {
    Buf *out;
    Spacing gap;            /* to write before the next visible text */
    const char *marker;     /* a heading's or a list item's, which goes before that text too */
    unsigned style, opened; /* the TextStyle bits that are wanted, and those that are written */
    unsigned lists, tables; /* how many are open */
    bool numbered[MOST_LIST_DEPTH];
    unsigned rows, cells; /* finished rows of the table, and cells of the present row */
} MarkdownWriter;

/* Plain text: blanks collapse, and what Markdown would read as markup is escaped. */
void writer_text(MarkdownWriter *writer, Str text);
/* Inline Markdown, as it is. */
void writer_markup(MarkdownWriter *writer, Str markdown);
/* Whole paragraphs of Markdown, as they are. */
void writer_block(MarkdownWriter *writer, Str markdown);
void writer_math(MarkdownWriter *writer, Str tex, bool display);
void writer_image(MarkdownWriter *writer, Str source, Str description);
/* `](target)`, which ends a link that began with the markup `[`. */
void writer_end_link(MarkdownWriter *writer, Str target);
void writer_code_block(MarkdownWriter *writer, Str code);
void writer_gap(MarkdownWriter *writer, Spacing gap);
void writer_heading(MarkdownWriter *writer, bool major);

void writer_open_list(MarkdownWriter *writer, bool numbered);
void writer_item(MarkdownWriter *writer);
void writer_close_list(MarkdownWriter *writer);

/* The first row becomes the header. A table inside another is flattened. */
void writer_open_table(MarkdownWriter *writer);
void writer_cell(MarkdownWriter *writer);
void writer_end_row(MarkdownWriter *writer);
void writer_close_table(MarkdownWriter *writer);

/* Closes what is open, and ends the last line. */
void writer_finish(MarkdownWriter *writer);

/* Both append Markdown, and accept any bytes. */
void markdown_from_html(Buf *out, Str html);
/* `unknown` gets the first few commands that were dropped; they live in `arena`. */
void markdown_from_latex(Buf *out, Str latex, Arena *arena, Words *unknown);
