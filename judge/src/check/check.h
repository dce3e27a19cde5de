/* Checks that each problem's data is current, and that every solution gets its expected verdict.
 * It first plans one job for each solution and reference, then judges the jobs of all problems as
 * one batch. What else is wrong with a problem becomes a finding; audit.c looks for those. */
#pragma once

#include "workflow/context.h"

typedef struct {
    /* A folder that holds problems stands for all of them. None means the current folder. */
    Words problems;
    const char *solutions;     /* a folder in place of the problems' own, or NULL */
    const char *changed_since; /* a git revision, or NULL to check everything */
    bool keep_sources;
    /* Hears of a mistake in one of several problems. The others are still checked. */
    void (*on_broken_problem)(const Error *error);
} CheckOptions;

/* Fills the results of an open context, which have no problems if nothing has changed. `broken`
 * gets the number of problems that could not be checked. */
bool check_problems(Context *context, const CheckOptions *options, size_t *broken, Error *error);
