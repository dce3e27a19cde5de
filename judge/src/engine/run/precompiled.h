/* Precompiled headers. One is used only for a source that itself includes that header first, and
 * made only when enough sources want it to repay the several plain builds that it costs. */
#pragma once

#include "engine/internal.h"

typedef struct Precompiled Precompiled;

Precompiled *precompiled_new(void);
void precompiled_free(Precompiled *precompiled);
/* Announces how many sources that may want one are about to be built. */
void precompiled_expect(Precompiled *precompiled, size_t sources);
/* The folder for BuildOrder.precompiled, or NULL to build plainly. Never waits for another worker.
 */
const char *precompiled_folder(Worker *worker, const BuildPlan *blueprint);
