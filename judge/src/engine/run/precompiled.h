/* Precompiled headers. One is used only for a source that itself includes that header first, and
 * made only when enough sources want it to repay the several plain builds that it costs. The
 * author of a lone source never waits for one: it is made after the run, for the next. */
#pragma once

#include "compile/toolchain.h"
#include "engine/cache/cache.h"
#include "engine/scratch.h"

typedef struct Precompiled Precompiled;

typedef struct {
    const Tools *tools;
    const BuildOrder *order;
    bool usual; /* a submission's, with no extras */
} PendingBuild;

/* `cache_folder` is NULL if the cache ends with this run. */
Precompiled *precompiled_new(Toolchain *toolchain, const Cache *cache, const char *cache_folder,
                             Scratch *scratch);
void precompiled_free(Precompiled *precompiled);
/* Announces how many sources that may want one are about to be built. */
void precompiled_expect(Precompiled *precompiled, size_t sources);
/* The folder for BuildOrder.precompiled, or NULL to build plainly. It waits while another worker
 * looks in the cache, but not while one makes the header. */
const char *precompiled_folder(Precompiled *all, Sandbox *sandbox, const PendingBuild *build);
/* Leaves a process behind that makes the headers which a lone source lacked. Call it when the run
 * is over, and one thread is left. */
void precompiled_make_postponed(Precompiled *all);
