/* What went wrong in one submission, for a terminal. */
#pragma once

#include "model/result.h"
#include "report/terminal/block.h"

/* Its input, drawing, expected and actual output, and cause. The caller prints a title. */
void print_counterexample(const Terminal *term, const Counterexample *example);
/* Each with its source line, under a title that follows an empty line. Nothing if there are none.
 */
void print_notes(const Terminal *term, const Result *result);
/* The data, cause and hint of a test that failed. The caller prints a title. */
void print_test_failure(const Terminal *term, const Result *result, size_t test);
/* The smallest failing input and the notes, which is how print_diagnosis ends. */
void print_explanation(const Terminal *term, const Result *result);
/* All that is known of why: the compiler's messages, the reason that it was not graded, or the
 * deciding test; then the smallest failing input and the notes. Each part follows an empty line. */
void print_diagnosis(const Terminal *term, const Result *result);
/* The same as plain text on the heap, for other formats to quote. */
char *diagnosis_text(const Result *result, Lang lang);
