/* A contest file only names each compiler's configuration. The names that LemonLime's wizard gives,
 * such as `C++14 O2`, spell out their flags. */
#pragma once

#include "formats/import_problem.h"
#include "formats/lemon/cdf.h"

/* Sets the flags and the languages that the task's compiler configurations stand for. */
bool read_lemon_compilers(const LemonTask *task, ImportProblem *incoming, Error *error);
