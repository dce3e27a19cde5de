/* New tests from what a class found when it checked itself. */
#pragma once

#include "hunt/hunt_result.h"
#include "workflow/context.h"

/* Whether `paths` name one folder with saved results, and so no sources. */
bool names_saved_results(Words paths);
/* Proposes the counterexamples that `grade` saved in `folder`, but for those that are tests by now.
 * It is the user's error if the folder holds no results for this problem. */
bool harden_from_results(Context *context, const Problem *problem, const char *folder,
                         Hardening *hardening, Error *error);
/* The same for sources, where a majority of them stands in for the reference. */
bool harden_by_majority(Context *context, const Problem *problem, Words paths, Hardening *hardening,
                        Error *error);
/* Adds the proposals to the problem's file if they have a group, and otherwise as pairs of files to
 * its folder of tests. Sets `written`. */
bool hardening_write(Context *context, const Problem *problem, Hardening *hardening, Error *error);
