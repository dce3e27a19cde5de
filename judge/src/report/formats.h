/* Reports turn a `Results` into text, and change nothing. terminal/ prints for people, ci/ for
 * programs, html/ writes the pages and sheet/ the grade sheets. All share the wording of outcome.h,
 * and those that students get ask visibility.h what to leave out. This file picks the report that
 * `--format` names. */
#pragma once

#include "report/ci/gradescope.h"
#include "report/ci/junit.h"
#include "report/ci/markdown.h"
#include "report/terminal/check_report.h"
#include "report/terminal/run_report.h"

/* `format` is "table", "json", "junit", "markdown" or "gradescope". The last three go where
 * students read them, so they leave out the data of hidden tests. */
void results_print(const Terminal *term, const char *format, const Results *results);
