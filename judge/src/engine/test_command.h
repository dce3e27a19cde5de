/* Spells out how a test calls the program. */
#pragma once

#include "model/result.h"

/* Empty unless the program is tested as a command. `input_name` stands for an input that is too
 * long to spell out. */
CommandLine command_line_of(Arena *arena, const Problem *problem, const TestSettings *settings,
                            Excerpt input, const char *input_name);
