/* `judge hunt --save`: a failure becomes a test in a bare folder. */
#pragma once

#include "model/result.h"

/* Starts the names of the files. */
#define SAVED_FAILURE_PREFIX "hunt-"

/* Writes hunt-N.in and hunt-N.out with the first free N, unless such a pair holds this very test.
 * Gives the path of the input, in `arena`; NULL on an error. */
const char *save_failure(Arena *arena, const char *folder, const Counterexample *failure,
                         Error *error);
