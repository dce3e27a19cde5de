/* What the judge adds to its output on GitHub Actions. */
#pragma once

#include "model/result.h"
#include "report/terminal/terminal.h"

bool on_github_actions(void);
/* results_print, then annotations and the step summary. The annotations go to standard error unless
 * the format is "table", so that the results stay valid; the runner reads both streams. */
void github_publish(const Terminal *term, const char *format, const Results *results);
/* Marks the line that a user's error names. Does nothing for other errors, or outside GitHub. */
void github_annotate_error(const Error *error);
