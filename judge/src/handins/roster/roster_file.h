/* Reads a roster from CSV or xlsx, in whatever shape a school or a platform gives it. The file
 * becomes a grid of cells (grid.h), the headings say what each column holds (headings.h), and each
 * row below them becomes a person. A platform's own file says more (worksheet.h). */
#pragma once

#include "handins/roster/roster.h"

bool roster_load(Arena *arena, const char *path, Roster *roster, Error *error);
/* The same for bytes in memory; `file` names them in errors. */
bool roster_parse(Arena *arena, const char *file, Str bytes, Roster *roster, Error *error);
