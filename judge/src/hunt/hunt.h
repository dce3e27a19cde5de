/* The search for the smallest input that a program fails on.
 *
 * It tries random inputs from tiny to large (random_inputs.h) and the problem's own tests, and
 * shrinks the first failure. If the declaration allows few enough inputs, it then tries them all,
 * smallest first. try_inputs.h judges each list against the reference (reference_answers.h). Where
 * it is safe, one process runs many inputs (sweep/), and fresh processes confirm its results.
 * A guessed declaration is first put on trial (guess_trial.h), and guess_check.h vets each failure.
 * hunt_setup.h holds what all hunts in a problem share, and hunt_state.h the counts of one hunt.
 * harden/ turns the failures of accepted programs into new tests. */
#pragma once

#include "engine/batch.h"
#include "hunt/hunt_state.h"

enum { USUAL_BUDGET_MS = 10000, QUICK_BUDGET_MS = 400 };

/* The most inputs that are worth listing for a search of that length. */
size_t domain_within(uint32_t budget_ms, bool fresh);

/* A failure is shown, so these must not be hidden ones. */
typedef VEC(Data) TestInputs;

/* Hunts in a built program. Without `all`, the budget must not be 0, and `tests` are tried too.
 * With `all`, a domain that is too large is the user's error. The findings live in `arena`. */
bool hunt_program(HuntSetup *setup, const Program *program, TestInputs tests,
                  const HuntOptions *options, Arena *arena, HuntResult *findings, Error *error);

/* The short hunt, for a job that has been judged: sets its result's `smallest` if it finds a
 * failure, or notes a small input that is already slow. It takes under a second, or a
 * few while it quickly tries all smaller inputs. Does nothing for a result that is AC, CE or not
 * graded, or a problem without a declared input and a reference. False only when interrupted. */
bool quick_hunt(Engine *engine, const Job *job, Error *error);
