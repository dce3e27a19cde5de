/* A file that a spreadsheet saved, as CSV or xlsx, and its cells as people type them. */
#pragma once

#include "handins/roster/headings.h"

enum { MOST_SHEET_BYTES = 32 << 20 };

/* How well a grid suits its reader; 0 if not at all. */
typedef unsigned GridRater(Grid grid, const void *context);

/* The visible sheets of a workbook, or else one grid, split at the separator that `rate` likes
 * best. `file` names the bytes in errors. */
bool sheets_parse(Arena *arena, const char *file, Str bytes, GridRater *rate, const void *context,
                  Grids *sheets, Error *error);
/* What errors call a sheet of `file`. */
const char *sheet_title(Arena *arena, const char *file, Grid sheet);

/* The whole name, from one column or from those of its parts. */
const char *name_in_row(Arena *arena, const Headings *headings, GridRow row);
/* A name or a number without the blanks of any kind around it, and with single spaces inside. */
const char *cell_tidied(Arena *arena, const char *cell);
/* Undoes what people do to keep a number as text: `="007"` and `'007`. */
const char *cell_unwrapped(Arena *arena, const char *cell);
/* Undoes what spreadsheets do to a student number: `2.0230101E+7`, `20230101.0` and `20,230,101`.
 * NULL if they have cut digits off. */
const char *cell_restored(Arena *arena, const char *text, bool from_workbook);
/* Whether a cell is the caption of a total: `Total`, `Number of students:`, `合计（人）`, `共30人`.
 * A few such words are names too, and count only with `or_name`. */
bool cell_is_total(Arena *arena, const char *cell, bool or_name);
