/* What went wrong in one submission, for a terminal. */
#pragma once

#include "model/result.h"
#include "report/terminal/block.h"
#include "report/terminal/note_list.h"

/* Its input, drawing, expected and actual output, and cause. The caller prints a title. */
void print_counterexample(const Terminal *term, const Counterexample *example);
/* The data, cause and hint of a test that failed. The caller prints a title. */
void print_test_failure(const Terminal *term, const Result *result, size_t test);
/* The two parts of the screen on one source, for a brief terminal. The first is why it failed, on
 * one input: the smallest that was found, or else the deciding test. The second is the notes, and
 * then what may scroll out of sight: standard error, the hint and a small drawing. */
void print_failing_input(const Terminal *term, const Result *result);
void print_explanation(const Terminal *term, const Result *result);
/* All that is known of why: the compiler's messages, the reason that it was not graded, or the
 * deciding test; then the smallest failing input and the notes. Each part follows an empty line. */
void print_diagnosis(const Terminal *term, const Result *result);
/* The same as plain text on the heap, for other formats to quote. */
char *diagnosis_text(const Result *result, Lang lang);
