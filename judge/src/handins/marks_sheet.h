/* Reads the marks and comments that were given by hand, from a sheet with a row for each student.
 * docs/marks.md has the format. */
#pragma once

#include "model/gradebook.h"

/* Where a sheet has its columns, and what it holds. Columns that it lacks are NO_COLUMN. */
typedef struct {
    char separator; /* 0 for a workbook */
    size_t columns, number_column, name_column;
    bool is_filled; /* it holds more than the headings and who the students are */
    bool *listed;   /* for each student, whether they have a row */
} MarksSheet;

/* Replaces the students' `hand_marks` and `comment`. A row that is nobody's adds a notice. A mark
 * that could be misread, or could be somebody else's, is the user's error. */
bool marks_sheet_load(Arena *arena, const char *path, Gradebook *gradebook, MarksSheet *sheet,
                      Error *error);
/* The same for bytes in memory; `file` names them in errors. */
bool marks_sheet_parse(Arena *arena, const char *file, Str bytes, Gradebook *gradebook,
                       MarksSheet *sheet, Error *error);
