/* What went wrong in one submission, for a terminal. */
#pragma once

#include "model/result.h"
#include "report/terminal/block.h"
#include "report/terminal/note_list.h"

/* Under a title: its verdict, cause, input, drawing, and expected and actual output. `proved`
 * means that every smaller input was tried. */
void print_smallest(const Terminal *term, const Counterexample *smallest, bool proved);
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
/* The same with nothing that the student may not see, and with the verdict even if that is AC. */
char *public_diagnosis(const Results *results, const Result *result, Lang lang);
