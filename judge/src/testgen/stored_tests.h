/* The pairs of files in the test data folder that no recipe makes, and the group of each. */
#pragma once

#include "testgen/plan.h"

/* Adds the stored tests after the others. */
bool plan_stored(TestPlan *plan, Error *error);
