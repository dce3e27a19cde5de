/* The search for the smallest input that a program fails on.
 *
 *   hunt.c    which inputs, in what order     trial.c    verdicts for a list of inputs
 *   draws.c   random inputs                   answers.c  the reference's side of them
 *   chase.c   counts, and when to stop        sweep.c    many runs in one process
 *   brief.c   the short hunt of `run`
 */
#pragma once

#include "engine/batch.h"
#include "hunt/hunt_state.h"

enum { USUAL_BUDGET_MS = 10000, BRIEF_BUDGET_MS = 400 };

/* The most inputs that are worth listing for a search of that length. */
size_t domain_within(uint32_t budget_ms, bool fresh);

/* A failure is shown, so these must not be hidden ones. */
typedef VEC(Data) TestInputs;

/* Hunts in a built program. Without `all`, the budget must not be 0, and `tests` are tried too.
 * With `all`, a domain that is too large is the user's error. The findings live in `arena`. */
bool hunt_program(HuntSetup *setup, const Program *program, TestInputs tests,
                  const HuntOptions *options, Arena *arena, HuntResult *findings, Error *error);

/* The short hunt, for a job that has been judged: sets its result's `smallest` if it finds a
 * failure, or notes a small input that is already slow. It takes under a second whatever the
 * verdict. Does nothing for a result that is AC, CE or not graded, or a problem without a declared
 * input and a reference. False only when interrupted. */
bool quick_hunt(Engine *engine, const Job *job, Error *error);
