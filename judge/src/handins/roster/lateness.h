/* Weighs what the platform, the roster and the instructor say of when an attempt came in. */
#pragma once

#include "handins/layout/label.h"
#include "handins/roster/roster.h"

/* Completes `attempt`, whose hand-in has `label`, and puts an extension that the
 * platform gave into `override`. If its lateness cannot be told, gives the reason. */
Message lateness_settle(Arena *arena, const Terms *terms, const Timing *timing, const Label *label,
                        Override *override, Attempt *attempt);
