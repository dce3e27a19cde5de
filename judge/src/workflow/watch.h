/* `run --watch`. */
#pragma once

#include "cli/command.h"

/* Calls `run` now, and again after each save of a file that the operands or --input name, of a
 * source or test under a folder that they name, or of a header that such a source includes. An
 * error of `run` is printed and waited out, but a user's error of the first call ends the watch.
 * Otherwise it returns only when interrupted. `run` must not look at `args->watch`. */
int watch_run(CommandMain *run, const Args *args, Error *error);
