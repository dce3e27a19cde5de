/* What `check` prints: each solution beside what was expected, and why where the two differ. */
#pragma once

#include "model/result.h"
#include "report/terminal/terminal.h"

void print_check_report(const Terminal *term, const Results *results);
