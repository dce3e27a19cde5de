/* A tallied gradebook, for a terminal. */
#pragma once

#include "model/gradebook.h"
#include "report/terminal/terminal.h"

/* The problems' headings, one line for each student, and the class in figures. */
void print_grades(const Terminal *term, const Results *results);
/* The "needs your attention" list, if there is one. `overrides` is where to settle it. */
void print_attention(const Terminal *term, const Gradebook *gradebook, const char *overrides);
