/* From the words of a command line to a command and its Args. */
#pragma once

#include "cli/options.h"

/* `words` follow the program's name; `args` points into them and into `arena`. Options may stand
 * anywhere, and `--` ends them. --help and --version give the command `help`. NULL on a wrong call.
 */
const Command *parse_command_line(Words words, Arena *arena, Args *args, Error *error);
/* Whether a call, however wrong, seems meant to print Gradescope's format. */
bool asks_for_gradescope(Words words);
