/* Turns `lines` into ops and fields. Each name is declared where it is read, so its bounds see only
 * what comes before. */
#pragma once

#include "input_format/declaration.h"

/* `input` is the value of `input:`. */
bool lines_parse(Arena *arena, InputFormat *format, const Yaml *input, Error *error);
