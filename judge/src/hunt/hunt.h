/* The search for the smallest input that a program fails on. */
#pragma once

#include "engine/batch.h"

/* The short hunt, for a job that has been judged: sets its result's `smallest` if it finds a
 * failure, in under a second whatever the verdict. Does nothing for a result that is AC, CE or not
 * graded, or a problem without a declared input and a reference. False only when interrupted. */
bool hunt_briefly(Engine *engine, const Job *job, Error *error);
