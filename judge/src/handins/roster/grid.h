/* The cells of a spreadsheet, as UTF-8 text. Failures are the user's error. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

enum { MOST_GRID_CELLS = 2000000, MOST_GRID_COLUMNS = 16384 };

typedef struct {
    Words cells;
    unsigned line; /* in the file or the sheet, from 1 */
} GridRow;

/* Rows with nothing in them are left out. */
typedef struct {
    const char *name; /* of the sheet; NULL for CSV */
    bool from_1904;   /* its dates count days from 1904, not from 1900 */
    VEC(GridRow) rows;
    char separator; /* of CSV, once sheets_parse has chosen it; else 0 */
} Grid;

typedef VEC(Grid) Grids;

/* "" where the row has no such cell. */
static inline const char *grid_cell(GridRow row, size_t column) {
    return column < row.cells.count ? row.cells.items[column] : "";
}

/* `file` names the text in errors. A space as `separator` only ends the first cell of each row.
 * On failure, `grid` has the rows before the fault. */
bool csv_parse(Arena *arena, const char *file, Str text, char separator, Grid *grid, Error *error);

/* The sheets that are not hidden, in order. Numbers come as the file stores them, but padded with
 * zeros where their format says so. */
bool xlsx_parse(Arena *arena, const char *file, Str bytes, Grids *sheets, Error *error);
