/* A contest's standings in the terminal. */
#pragma once

#include "model/gradebook.h"
#include "report/terminal/terminal.h"

/* Every student by rank, then each file that scored nothing for its name. */
void print_ranklist(const Terminal *term, const Results *results);
