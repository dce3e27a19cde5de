/* Kattis packages leave two things to be found by running their solutions: the time limit, where
 * they state none, and which crashes are for lack of memory, which this judge calls MLE. */
#pragma once

#include "engine/engine.h"
#include "formats/import_problem.h"

bool limits_need_settling(const ImportProblem *incoming);
/* Judges solutions of the problem, which has been written to `folder`, and brings both up to date.
 * What keeps it from judging them becomes a note. */
bool settle_limits(Engine *engine, ImportProblem *incoming, const char *folder, Error *error);
