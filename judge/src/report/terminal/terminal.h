/* Text for a terminal. Whatever is printed through here is made harmless first, so users' names and
 * programs' output may be passed as they are. */
#pragma once

#include <stdio.h>

#include "model/verdict.h"

typedef struct {
    FILE *out;
    Lang lang;
    bool color;
    size_t width; /* in columns; SIZE_MAX when `out` is no terminal, so that nothing is wrapped */
    bool quoted;  /* the text goes into a report that students may get */
    bool brief;   /* inputs and outputs take few lines, so that a failure fits one screen */
} Terminal;

Terminal terminal_of(FILE *out, Lang lang, bool color);
/* One that appends plain text to `text`. Close its `out` before reading. */
Terminal terminal_into(Buf *text, Lang lang);
/* Whether `stream` is a terminal on which a line can be wiped. */
bool terminal_can_redraw(FILE *stream);

typedef enum {
    STYLE_PLAIN,
    STYLE_BOLD,
    STYLE_DIM,
    STYLE_GOOD,
    STYLE_BAD,
    STYLE_WARNING,
    STYLE_BLUE,
} Style;

/* As on SHUOJ: AC green, CE blue, the rest red. JE is a warning. */
Style verdict_style(Verdict verdict);

/* Part of one line: even a newline shows as `\n`. */
void term_print(const Terminal *term, Style style, const char *format, ...) PRINTF(3, 4);
/* The same, and ends the line. */
void term_line(const Terminal *term, Style style, const char *format, ...) PRINTF(3, 4);
void term_newline(const Terminal *term);
/* Text of several lines, each indented. */
void term_lines(const Terminal *term, size_t indent, Style style, Str text);
/* Ends the line with prose that is wrapped to the terminal. The cursor is at column `indent`, where
 * further lines start too. */
void term_wrap(const Terminal *term, size_t indent, Style style, const char *text);
/* A message as an indented paragraph; nothing if there is no message. */
void term_paragraph(const Terminal *term, size_t indent, Style style, Message message);
