/* Builds that a lone source will probably need, made on an idle core. They reach whoever needs them
 * through the cache, so a wrong guess changes nothing. */
#pragma once

#include "diagnose/rerun/rebuild.h"

typedef struct BuildAhead BuildAhead;

/* Calls rebuild_ahead for each build that it expects. */
typedef void BuildGuess(Diagnosis *diagnosis);

/* `guess` sees the job's result as it is now; before the verdict, that has only the sources and
 * flags. NULL if no core is idle. */
BuildAhead *build_ahead_start(Engine *engine, const Job *job, BuildGuess *guess);
/* Abandons what is not built yet. Harmless on NULL, so it suits AUTO. */
void build_ahead_stop(BuildAhead **ahead);
/* Leaves the build in the cache. Trouble is met again when the build is needed. */
void rebuild_ahead(const Diagnosis *diagnosis, Rebuild *rebuild);
