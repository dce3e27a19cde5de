/* Which builds may take the short form of `bits/stdc++.h` (compile/short_header.h). */
#pragma once

#include "engine/engine.h"
#include "engine/run/build_plan.h"

/* False on any trouble, which the build with the whole header will meet too, and report. */
bool takes_short_header(Worker *worker, const BuildPlan *plan);
/* Whether a build that failed with the short header must be tried with the whole one. */
bool needs_whole_header(const BuildPlan *plan, Str messages);
