/* Running a tool of the user's own, such as git. */
#pragma once

#include "engine/run/program.h"

/* Finds `arguments.items[0]` on PATH and runs it unconfined, with the user's environment and
 * current folder, no input, and no shell. A tool that is not installed is the user's error. */
bool host_run(Worker *worker, Words arguments, Execution *execution, Error *error);
