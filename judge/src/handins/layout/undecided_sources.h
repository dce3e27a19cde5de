/* A hand-in that awaits a decision is not built, but whoever decides needs to read it. */
#pragma once

#include "handins/hand_in.h"
#include "model/result.h"

/* Adds its sources to `result->files`. The result has no language, as they are not one program. */
void add_undecided_sources(Result *result, const HandIn *hand_in);
