#pragma once

#include "workflow/context.h"

/* Makes `folder`, which must not exist, with a small, whole problem to edit, and writes its tests.
 * A failure leaves no folder. */
bool new_problem(const char *folder, const JudgingOptions *options, Error *error);
