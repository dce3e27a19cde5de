/* A submission's notes, for a terminal. */
#pragma once

#include "model/result.h"
#include "report/terminal/terminal.h"

/* Each sentence once, with its source lines, under a title that follows an empty line. Nothing if
 * there are none. */
void print_notes(const Terminal *term, const Result *result);
bool has_note(const Result *result, const char *kind);
/* What the user typed before the names of the submission's files; often nothing. */
Str typed_folder(const Result *result);
