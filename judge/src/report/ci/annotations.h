/* GitHub Actions' workflow commands, which put a message on a line of a pull request. */
#pragma once

#include "model/result.h"
#include "report/terminal/terminal.h"

/* One for each unwanted verdict, at the faulty line where that is known, and one for each finding.
 * Paths are made relative to `workspace`, a canonical path, if it is not NULL. */
void print_annotations(const Terminal *term, const Results *results, const char *workspace);
/* One for an error that starts with `file:line:column: `; nothing for any other. */
void print_error_annotation(FILE *out, const Error *error, const char *workspace);
