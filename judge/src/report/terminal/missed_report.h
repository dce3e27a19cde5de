/* The inputs that the tests miss, for the instructor. */
#pragma once

#include "model/result.h"
#include "report/terminal/terminal.h"

/* Nothing if no submission has a counterexample. The results are saved in `folder`. */
void print_missed_inputs(const Terminal *term, const Results *results, const char *folder);
