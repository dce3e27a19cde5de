/* A problem's tests, ready to judge with. */
#pragma once

#include "engine/engine.h"
#include "model/problem.h"

/* The stored tests where they are current; what is stale or missing is generated through the cache
 * into scratch, and testdata/ is never written. Skipped groups are left out. Lives in `arena`.
 * Answers that are all empty are the user's error, unless a checker judges or each is stated. */
bool suite_prepare(Engine *engine, const Problem *problem, Arena *arena, Suite *suite,
                   Error *error);
