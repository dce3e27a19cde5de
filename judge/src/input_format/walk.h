/* One pass over a declaration. Seen from here, an input is a sequence of choices among integers,
 * and the four jobs differ only in who chooses:
 *
 *   validate.c   the text of an input      enumerate.c  each in turn
 *   generate.c   a random generator        replay.c     an earlier input, edited
 *
 * The walk holds every choice to the declaration, so whatever it writes is valid. */
#pragma once

#include "input_format/walk_state.h"

bool walk_run(InputWalk *walk);
/* Harmless before any run, so it suits AUTO. */
void walk_free(InputWalk *walk);
/* Reads a valid input; if `trace` is not NULL, it gets the choices. */
bool input_trace(const InputFormat *format, Str input, Rank *rank, Trace *trace, Error *error);
/* Like input_format_enumerate, for the inputs whose size and sum are both within `cap`, if any. */
bool enumerate_within(const InputFormat *format, const Rank *cap, size_t most, Domain *domain,
                      Error *error);
