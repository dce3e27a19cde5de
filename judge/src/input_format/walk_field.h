/* The walk over one field: a single value, an array, or the letters of a string. */
#pragma once

#include "input_format/walk_state.h"

/* Chooses the field's value, or all of its array, in one of the `repetitions` of its repeat. */
bool walk_field(InputWalk *walk, unsigned id, size_t repetition, size_t repetitions);
/* Tests what must hold of the field's whole series, which has ended after `count` values. */
bool walk_close_series(InputWalk *walk, unsigned id, size_t count);
