/* The hash of all that decides the made tests. Limits, rules, hints and paths are not in it. */
#pragma once

#include "testgen/plan.h"

/* The same on every machine, and whatever the line ends of the sources. */
bool plan_key(const TestPlan *plan, Hash *key, Error *error);
