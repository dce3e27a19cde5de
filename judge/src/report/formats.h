/* Results in the formats that `--format` names. */
#pragma once

#include "model/result.h"
#include "report/terminal.h"

/* `format` is "table", "json", "junit", "markdown" or "gradescope". */
void results_print(const Terminal *term, const char *format, const Results *results);
