/* The wording that --help and the man page share. */
#pragma once

#include "cli/options.h"

/* Appends `a, b or c`. `choices` ends in NULL. */
void add_choices(Buf *out, const char *const *choices, Lang lang);
/* Each option as `-j, --jobs N`, with its help in `lang` and its choices under `command`. The list
 * lives in `arena`. */
const Term *option_terms(Arena *arena, OptionSet options, const Command *command, Lang lang);
/* Appends `judge grade PROBLEM HANDINS --out PATH [OPTION...]`. */
void add_command_usage(Buf *out, const Command *command);
