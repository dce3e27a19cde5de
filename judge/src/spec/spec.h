/* Problem files to problems. */
#pragma once

#include "model/problem.h"

/* What the command line overrides; zero changes nothing. */
typedef struct {
    const char *rules;
    Limits limits;
    Words skip_groups;
} SpecOverrides;

/* `name` is a problem folder, its YAML file, a shipped problem's name or id, or a bare folder of
 * tests. `overrides` may be NULL. */
Problem *problem_load(const char *name, const SpecOverrides *overrides, Error *error);
/* NULL is harmless. */
void problem_free(Problem *problem);
