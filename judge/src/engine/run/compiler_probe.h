/* Builds of a language's sample, which tell a student's mistake from a broken compiler or a wrong
 * flag. A language without a sample passes. */
#pragma once

#include "engine/internal.h"

/* The judge's error unless the sample builds. A CE counts only after this. */
bool probe_compiler(Worker *worker, const Tools *tools, Words flags, Error *error);
/* The user's error if it is only flags of the problem's own that keep a sample from building or
 * running, or if the user's own command for C or C++ builds a sample that does not run. */
bool probe_flags(Worker *worker, const Problem *problem, Error *error);
