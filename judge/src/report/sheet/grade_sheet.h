/* A tallied gradebook as rows and columns, and the files that are made of it. */
#pragma once

#include <math.h>

#include "model/gradebook.h"

/* Text, or else a number, or else blank. */
typedef struct {
    const char *text;
    bool has_number;
    double number;
} SheetCell;

static inline SheetCell text_cell(const char *text) {
    return (SheetCell){.text = text && *text ? text : NULL};
}

/* To two decimals. */
static inline SheetCell number_cell(bool present, double number) {
    return (SheetCell){.has_number = present, .number = round(number * 100) / 100};
}

typedef VEC(SheetCell) SheetRow;

typedef struct {
    const char *key;   /* for programs: `raw_score` */
    const char *title; /* for people */
    unsigned width;    /* in characters */
} SheetColumn;

typedef struct {
    VEC(SheetColumn) columns;
    VEC(SheetRow) rows;
} GradeSheet;

/* One row for each student in roster order, then one for each hand-in that has no student. */
GradeSheet grade_sheet_of(Arena *arena, const Results *results, Lang lang);
/* One row for each student, best first. */
GradeSheet rank_sheet_of(Arena *arena, const Results *results, Lang lang);

/* UTF-8 with a BOM. No cell can become a formula. */
bool write_sheet_csv(const char *path, GradeSheet sheet, Error *error);
bool write_grades_csv(const char *path, const Results *results, Lang lang, Error *error);
bool write_ranklist_csv(const char *path, const Results *results, Lang lang, Error *error);
/* The platform's own file with the totals in it, scaled to its full marks. Moodle's also gets a
 * summary in each comment. The row of a student without a total stays as it was. */
bool write_worksheet_csv(const char *path, const Gradebook *gradebook, Lang lang, Error *error);
/* Written in place, with temporary files beside it. `ranks` may be NULL. */
bool write_sheets_xlsx(const char *path, const GradeSheet *grades, const GradeSheet *attention,
                       const GradeSheet *ranks, Lang lang, Error *error);
bool write_grades_xlsx(const char *path, const Results *results, Lang lang, Error *error);
