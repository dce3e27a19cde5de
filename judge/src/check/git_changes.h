/* What has changed since a git revision, and what that touches. */
#pragma once

#include "engine/engine.h"
#include "model/problem.h"
#include "model/submission.h"

/* Absolute paths of files that were changed, added or deleted. */
typedef struct {
    Words paths;
    Words others; /* those among them that may be included: no sources, and no prose */
} Changes;

/* Since the current branch left `revision`, with uncommitted and untracked files. A revision that
 * the clone lacks is the user's error. The paths live in `arena`. */
bool changes_since(Engine *engine, const char *revision, Arena *arena, Changes *changes,
                   Error *error);
/* `solutions` is the folder of solutions, or NULL; what is under it is no part of the problem. */
bool changes_touch_problem(const Changes *changes, const Problem *problem, const char *solutions);
/* The source itself, or a file beside it that it may include. */
bool changes_touch_source(const Changes *changes, const char *path);
