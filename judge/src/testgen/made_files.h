/* Each made file from the cheapest place that has its right bytes: the test data folder, the cache,
 * or making it. The cache holds a manifest under the plan's key, and each file under its hash. */
#pragma once

#include "engine/engine.h"
#include "testgen/plan.h"

/* Gives each made file its hash and path. With `trusting`, a manifest whose key is current says
 * what the hashes are; else the cache does, or the tests are made. */
bool plan_supply(Engine *engine, TestPlan *plan, bool trusting, Hash *key, Error *error);
