/* The keys that say how a submission is run and its output judged. */
#pragma once

#include "model/problem.h"

/* By Convention, as a problem file names them; then NULL. */
extern const char *const convention_names[];

/* `tolerance`, `checker`, `interactor`, `files` and `wrap`. */
bool read_judging_keys(Problem *problem, const Yaml *root, Error *error);
