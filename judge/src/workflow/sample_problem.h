/* The problem of a source for which none was named: a problem.yaml beside it, or else its samples.
 */
#pragma once

#include "workflow/context.h"

/* Opens the context. `taken` says what was found. Unless `answers_needed`, there may be no samples,
 * and they may lack their answers. */
const Problem *context_open_beside(Context *context, const JudgingOptions *options,
                                   const char *source, bool answers_needed, Message *taken,
                                   Error *error);
