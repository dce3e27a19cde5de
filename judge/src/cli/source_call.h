/* What `run` and `hunt` share: operands that may leave out the problem, and --watch. */
#pragma once

#include "cli/command.h"

/* The operands that name sources. */
Words call_sources(const Args *args);
/* Opens the problem that the call names, or else what lies beside its source, and says what that
 * was. `answers_needed` is as for context_open_beside. */
const Problem *call_open_problem(Context *context, const Args *args, bool answers_needed,
                                 Error *error);
/* Runs `once`; with --watch, again on each save. */
int call_repeat(const Args *args, CommandMain *once, Error *error);
