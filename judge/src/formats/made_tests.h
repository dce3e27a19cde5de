/* The tests that a package only describes. Its own programs make them, confined as usual. */
#pragma once

#include "engine/engine.h"
#include "formats/import_problem.h"

/* Runs each test's generator, and the reference where a test has no answer. Inputs and answers
 * that were saved on Windows get LF line ends. The new files go into `scratch`, which is empty. */
bool make_missing_tests(Engine *engine, ImportProblem *incoming, const char *scratch, Error *error);
