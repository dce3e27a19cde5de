/* The input declaration of a problem that states none, read off its tests. */
#pragma once

#include "input_format/infer/infer.h"
#include "model/problem.h"

/* Reads it off the shortest tests that fit in `most_bytes`, and the longest that then still fits.
 * If they support no structure, that is the user's error, which shows how to write one. */
bool suite_infer_input(Arena *arena, const Problem *problem, Suite suite, size_t most_bytes,
                       InferredFormat *inferred, Error *error);
/* Unless the problem has an `input`, sets that and `assumed`, in `arena`. Fails as above. */
bool problem_infer_input(Arena *arena, Problem *problem, Suite suite, Error *error);
/* Whether the format accepts every test; if not, the user's error names one. */
bool suite_fits_format(Suite suite, const InputFormat *format, Error *error);
/* False for a test of a command that reads no standard input, or that is to refuse its call. */
bool test_input_may_vary(const Test *test);
/* Appends an input or an answer of at most `most` bytes as programs get it, however it was saved.
 */
bool read_test_text(const char *path, size_t most, Buf *input, Error *error);
/* A copy in `arena`, in the order of the inputs' lengths. */
Suite suite_shortest_first(Arena *arena, Suite suite);
