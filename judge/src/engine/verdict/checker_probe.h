/* Trying a checker or an interactor on outputs of our own, before it grades anyone. One that is
 * called by the wrong convention often runs to its end, and accepts everything. */
#pragma once

#include "engine/verdict/checker_run.h"

/* See test_runner_probe_checkers. The problem has at least one of the two. One that crashes here
 * passes: that is reported when it happens to a submission. */
bool probe_checkers(Worker *worker, const BuiltChecker *checker, const BuiltChecker *interactor,
                    const TestCase *tests, size_t count, Error *error);

/* Fails if an interactor that has accepted wrote `output` for a checker, and there is none. */
bool check_interactor_decided(const BuiltChecker *interactor, int output, Error *error);
