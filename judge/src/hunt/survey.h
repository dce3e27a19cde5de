/* A search stops at its first failure, so it takes more inputs to see what the failures share. */
#pragma once

#include "hunt/hunt_state.h"

/* After a hunt that found a failure: judges the whole domain if it is listed, and otherwise random
 * inputs and neighbours of the failing ones. The pattern lives in `arena`. */
bool survey_failures(const HuntState *hunt, Arena *arena, FailurePattern *pattern, Error *error);
