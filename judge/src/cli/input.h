/* One source on one input: `judge run --input`, and the last step of `judge hunt`. */
#pragma once

#include "cli/command.h"
#include "cli/context.h"

/* Does the whole command, from its operands to its output. */
CommandMain run_input_main;

/* The one source that the operands name after the problem. */
bool input_source(Context *context, Submission *source, Error *error);
/* Judges `source` as if `input` were the problem's only test, and adds the notes unless the command
 * line turns them off. The result belongs to the context; NULL on an error. */
const Result *input_judge(Context *context, const Problem *problem, const Submission *source,
                          Str input, Str answer, Error *error);
