/* One task of a LemonLime contest as a problem. */
#pragma once

#include "formats/import_problem.h"
#include "formats/lemon/cdf.h"
#include "formats/package.h"

/* `data` is the contest's data folder. A setting that cannot be honoured is the user's error. */
bool read_lemon_task(const LemonTask *task, Package data, ImportProblem *incoming, Error *error);
/* What the task is worth in its contest. */
double lemon_task_points(const LemonTask *task);
