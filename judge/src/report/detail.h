/* What went wrong in one submission, for a terminal. */
#pragma once

#include "model/result.h"
#include "report/terminal.h"

typedef enum {
    BLANKS_PLAIN,
    BLANKS_VISIBLE, /* spaces, tabs, CR and line ends show as · → ␍ ↵ */
} Blanks;

/* A title, and under it the first lines of a text that has `total_bytes` in all. */
void print_block(const Terminal *term, const char *title, Str text, uint64_t total_bytes,
                 Blanks blanks);
/* Its verdict and cause, input, expected and actual output, and drawing. The caller prints a title.
 */
void print_counterexample(const Terminal *term, const Counterexample *example);
/* Each with its source line. Prints nothing if there are none. */
void print_notes(const Terminal *term, const Result *result);
/* The compiler's messages, the reason that it was not graded, or the deciding test with its data
 * and hint. The data of a hidden group shows only with `reveal_hidden`. */
void print_failure(const Terminal *term, const Result *result, bool reveal_hidden);
