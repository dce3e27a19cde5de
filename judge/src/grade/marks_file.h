/* Which sheet a grading takes its marks from, and the one that it writes to be filled in. */
#pragma once

#include "model/gradebook.h"

#define MARKS_NAME "marks.csv"

/* Reads the `named` sheet, else the one that the last grading `remembered`, else the one in the
 * folder `out`, if there is any. Both may be NULL. Sets the gradebook's `marks_file`. */
bool marks_file_read(Arena *arena, const char *named, const char *remembered, const char *out,
                     Gradebook *gradebook, Error *error);

/* Sees that `out` has a sheet with a row for each student, unless the marks are kept elsewhere. In
 * a sheet that is there, no byte changes: rows are only added at its end. */
bool marks_file_offer(const char *out, const Gradebook *gradebook, Error *error);
