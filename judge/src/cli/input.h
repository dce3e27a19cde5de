/* `judge run --input`: a source and the reference side by side, on the user's own input. */
#pragma once

#include "cli/command.h"

/* Does the whole command, from its operands to its output. */
CommandMain run_input_main;
