/* Trying the user's own compiler flags on a sample program, before they fail every student. */
#pragma once

#include "engine/run/build.h"

/* Builds and runs the language's sample as a submission, under generous limits. `extras` add
 * sanitizers, or are NULL. `*crashed` tells whether it was the run that failed. */
bool sample_runs(Worker *worker, const Rules *rules, const Language *language,
                 const BuildExtras *extras, Program *program, bool *crashed, Error *error);

/* The user's error if it is only flags of the problem's own that keep a sample from building or
 * running, or if the user's own command for C or C++ builds a sample that does not run. */
bool probe_flags(Worker *worker, const Problem *problem, Error *error);
