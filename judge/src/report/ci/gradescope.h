/* Gradescope's results.json, out of 100. Students read it, so it holds nothing of hidden groups but
 * their tests' names and points, which are marked as hidden too. */
#pragma once

#include "model/result.h"
#include "report/terminal/terminal.h"

void print_gradescope(const Terminal *term, const Results *results);
/* For a run that ended without results. It names no cause, since students read it. */
void print_gradescope_failure(const Terminal *term);
