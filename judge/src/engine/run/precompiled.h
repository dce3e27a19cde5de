/* Precompiled headers. One is used only for a source that itself includes that header first, and
 * made only when enough sources want it to repay the several plain builds that it costs. */
#pragma once

#include "engine/cache/cache.h"
#include "engine/run/build_plan.h"
#include "engine/scratch.h"

typedef struct Precompiled Precompiled;

Precompiled *precompiled_new(Toolchain *toolchain, const Cache *cache, Scratch *scratch);
void precompiled_free(Precompiled *precompiled);
/* Announces how many sources that may want one are about to be built. */
void precompiled_expect(Precompiled *precompiled, size_t sources);
/* The folder for BuildOrder.precompiled, or NULL to build plainly. It never waits. */
const char *precompiled_folder(Precompiled *all, Sandbox *sandbox, const BuildPlan *plan);
