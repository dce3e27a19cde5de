/* The wording that --help and the man page share. */
#pragma once

#include "cli/options.h"

/* Appends `a, b or c`. `choices` ends in NULL. */
void add_choices(Buf *out, const char *const *choices, Lang lang);
/* Appends `--rules NAME`, or `-j, --jobs N`. */
void add_option_usage(Buf *out, const Option *option);
/* Appends its help, and the choices that it has under `command`. */
void add_option_help(Buf *out, const Option *option, const Command *command, Lang lang);
/* Appends `judge grade PROBLEM HANDINS --out PATH [OPTION...]`. */
void add_command_usage(Buf *out, const Command *command);
