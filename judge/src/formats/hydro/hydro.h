#pragma once

#include "formats/import_problem.h"
#include "formats/package.h"

/* Adds the groups and limits that config.yaml, or else the files' names, describe. */
bool read_hydro_tests(Package data, const Yaml *config, ImportProblem *incoming, Error *error);
