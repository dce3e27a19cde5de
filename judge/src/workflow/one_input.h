/* One source on one input: `judge run --input`, and the last step of `judge hunt`. */
#pragma once

#include "cli/command.h"
#include "workflow/context.h"

/* Does the whole command, from its operands to its output. */
CommandMain run_input_main;

/* Opens the context, and loads the problem and the one source that the operands name. */
const Problem *input_open(Context *context, const Args *args, Submission *source, Error *error);
/* Judges `source` as if `input` were the problem's only test, and adds the notes unless the command
 * line turns them off. The result belongs to the context; NULL on an error. */
const Result *input_judge(Context *context, const Problem *problem, const Submission *source,
                          Str input, Str answer, Error *error);
