/* A file's name says which program of a hand-in is meant, but a draft or the starter may have that
 * name. So where it loses points, the other programs are tried too. */
#pragma once

#include "engine/batch.h"

/* Makes each judged job ambiguous, with no score, if one of its rivals does better. */
bool judge_rivals(Engine *engine, const Job *jobs, size_t count, Error *error);
