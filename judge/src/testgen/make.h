/* Makes a plan's tests: first the fixed ones, all at once, and then each batch of drawn ones. */
#pragma once

#include "engine/engine.h"
#include "testgen/plan.h"

/* Writes every made file into `folder`. */
bool plan_make(Engine *engine, TestPlan *plan, const char *folder, Error *error);
