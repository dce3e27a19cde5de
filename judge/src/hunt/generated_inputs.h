/* The start of a hunt with the user's own generator, which gets a seed as its one argument. */
#pragma once

#include "hunt/hunt_state.h"

/* Tries its inputs until one fails, the time is up, or most are too large for the reference. In the
 * first and last case the hunt should go on among smaller inputs, so a problem without a
 * declaration gets one, read off the inputs made and kept in `arena`. `goes_on` is false if there
 * is nothing more to do, or they support none. */
bool try_generator(HuntState *state, Arena *arena, bool *goes_on, Error *error);
