/* One source on one input: `judge run --input`, and the last step of `judge hunt`. The results
 * belong to the context, and are NULL on an error. */
#pragma once

#include "workflow/context.h"

/* Judges and explains `source` as if `input` were the problem's only test. */
const Result *judge_on_input(Context *context, const Problem *problem, const Submission *source,
                             const TestSettings *settings, Str input, Str answer, Error *error);
/* The same for the input in a file ("-" is standard input), which the reference answers. `run` gets
 * the input and both outputs; it has no verdict if the source could not be built. */
const Result *compare_on_file(Context *context, const Problem *problem, const Submission *source,
                              const char *path, Counterexample *run, Error *error);
