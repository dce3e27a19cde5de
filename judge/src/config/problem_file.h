/* Reads a problem file into a Problem. locate.h finds the file from what the user typed, extends.h
 * joins it with the files that it extends, and each section is then read over the defaults. A bare
 * folder of tests is a problem with only the defaults. Every mistake names its file and line. */
#pragma once

#include "config/judging_keys.h"

/* What the command line overrides; zero changes nothing. */
typedef struct {
    const char *rules;
    Limits limits;
    Words skip_groups;
    bool among_several; /* the problem may lack a group to skip; see problems_check_skips */
} ProblemOverrides;

/* `name` is a problem folder, its YAML file, a shipped problem's name or id, or a bare folder of
 * tests. `overrides` may be NULL. */
Problem *problem_load(const char *name, const ProblemOverrides *overrides, Error *error);
/* A problem with no tests yet, for the samples beside `source`. Its rules are `classroom` unless
 * overridden, since the sites that samples come from take modern C++ and forgive spacing. */
Problem *problem_of_source(const char *source, const ProblemOverrides *overrides, Error *error);
/* Fails unless each group to skip is in at least one of the problems, naming the nearest. */
bool problems_check_skips(Problem *const *problems, size_t count, Words skip_groups, Error *error);
/* NULL is harmless. */
void problem_free(Problem *problem);
