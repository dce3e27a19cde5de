/* The shell command that repeats a test. It is only ever shown. */
#pragma once

#include "base/bytes.h"

/* What stands before the program's name, and after it. */
typedef struct {
    bool shown; /* the program is tested as a command */
    Str before, after;
} CommandLine;

/* The whole line for a program with that main source; NULL unless it is to be shown. */
const char *command_line_text(Arena *arena, CommandLine line, const char *language,
                              const char *source);
