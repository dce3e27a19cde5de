/* The smallest of the listed inputs that one program fails on. */
#pragma once

#include "selfcheck/check_state.h"

/* Leaves `failure` as it is if there is none. One that is found comes from a fresh process under
 * the problem's limits, and lives in `arena`. For a program that was not accepted, it is shareable.
 */
bool first_failure(Worker *worker, const CheckState *check, const Job *job, Arena *arena,
                   Counterexample *failure, Error *error);
