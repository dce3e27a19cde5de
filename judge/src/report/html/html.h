/* Writing HTML. Only formats are markup: whatever is passed as an argument stays text. */
#pragma once

#include <stdio.h>

#include "base/units.h"
#include "report/outcome.h"

typedef struct {
    FILE *out;
    Lang lang;
    Arena *arena; /* lasts until the page is written */
} Html;

/* Knows only %s, %zu, %u, %g and %%. %s is escaped for text and for attributes in double quotes,
 * and NULL is empty. %g has at most two decimals. */
void html_format(const Html *html, const char *format, ...) PRINTF(2, 3);
/* The format must be a literal, so that neither a user's text nor a translation is taken for one.
 */
#define html_put(html, ...) html_format(html, "" __VA_ARGS__)
/* The same for words: `id` is translated. It alone says what the arguments are, so a translation
 * may put them in any order, and no mistake in one can do harm. */
void html_tr(const Html *html, const char *id, ...) PRINTF(2, 3);
/* Any bytes. Controls and direction overrides are spelt out. */
void html_text(const Html *html, Str text);
/* A note or a hint, where `backquotes` mark code. May be empty. */
void html_prose(const Html *html, const char *text);

/* Up to the start of the body. The page can load nothing, and can run nothing but `script`. Both
 * `style`, which adds to the common style sheet, and `script` may be empty. */
void html_begin(const Html *html, const char *title, Str style, Str script);
void html_end(const Html *html);

/* Terms, titles and tags are ids, marked with N_. */

/* A term and its value, inside a <dl>. Nothing if the value is NULL or empty. */
void html_fact(const Html *html, const char *term, const char *value);
/* A number in large type, inside a <ul class=figures>. */
void html_figure(const Html *html, const char *title, double value, const char *unit);
/* A small label after other text. */
void html_tag(const Html *html, const char *text);
/* A cell that is blank unless `scored`. */
void html_score(const Html *html, bool scored, double score);
/* A row of column headings. */
void html_headings(const Html *html, const char *const *titles, size_t count);

/* `1013: 过河卒`. */
const char *title_of_problem(const Html *html, const ProblemRecord *problem);

/* The CSS class that colours a result's outcome. */
const char *outcome_class(const Result *result);
