/* Names every test of a problem, in the order that they run. */
#pragma once

#include "testgen/plan.h"

/* Start as `(TestPlan){problem, arena}`. The paths of stored tests are then ready. */
bool plan_tests(TestPlan *plan, Error *error);
