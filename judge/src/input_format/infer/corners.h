/* Corners of an input, such as a list of equal values, which a declaration cannot exclude. Setters
 * test the corners that their statement allows, and a hunt drifts into all of them as it shrinks.
 * So one that none of many tests shows is probably forbidden. */
#pragma once

#include "input_format/input_format.h"

typedef struct Corners Corners;

/* Those that the valid `inputs` show, in `arena`. */
const Corners *corners_of_tests(Arena *arena, const InputFormat *format, const Str *inputs,
                                size_t count);
/* Whether `input` has a corner that no test has. Never so for a declaration that was written, or
 * read off only a few tests. */
bool input_has_new_corner(const InputFormat *format, Str input);
