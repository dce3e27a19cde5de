/* Results in the formats that `--format` names. docs/ci.md describes those for CI. */
#pragma once

#include "model/result.h"
#include "report/terminal/terminal.h"

typedef void Format(const Terminal *term, const Results *results);

Format print_run_report, print_check_report, print_junit, print_markdown, print_gradescope;

/* For a run that ended without results. It names no cause, since students read it. */
void print_gradescope_failure(const Terminal *term);

/* Part of print_run_report: who would pass under `--rules classroom` or with `--skip-group`. */
void print_suggestions(const Terminal *term, const Results *results);

/* `format` is "table", "json", "junit", "markdown" or "gradescope". */
void results_print(const Terminal *term, const char *format, const Results *results);
