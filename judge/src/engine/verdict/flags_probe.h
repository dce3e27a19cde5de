/* Trying the user's own compiler flags on a sample program, before they fail every student. */
#pragma once

#include "engine/engine.h"
#include "model/problem.h"

/* The user's error if it is only flags of the problem's own that keep a sample from building or
 * running, or if the user's own command for C or C++ builds a sample that does not run. */
bool probe_flags(Worker *worker, const Problem *problem, Error *error);
