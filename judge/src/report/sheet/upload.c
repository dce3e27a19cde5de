/* A platform's own gradebook file, filled in. */
#include <math.h>

#include "base/file.h"
#include "report/grade_sum.h"
#include "report/sheet/csv.h"
#include "report/sheet/grade_sheet.h"

/* Our summary stands between these in Moodle's comment, so that the next one can replace it. */
#define SUMMARY_OPEN "[judge: "
#define SUMMARY_CLOSE "]"

static void put_grade(Csv *csv, const Gradebook *gradebook, double total) {
    const Worksheet *sheet = &gradebook->worksheet;
    /* Moodle skips a grade above the maximum, in silence. */
    total = sheet->platform == PLATFORM_MOODLE ? MIN(total, gradebook->points) : total;
    const double share = gradebook->points > 0 ? total / gradebook->points : 0;
    if (!sheet->scale.count) {
        csv_put_number(csv, sheet->full_marks > 0 ? share * sheet->full_marks : total);
        return;
    }
    size_t step = sheet->scale.count - 1;
    while (step && round(share * 1e8) / 1e6 < sheet->scale.items[step].least)
        step--;
    csv_put_cell(csv, sheet->scale.items[step].word);
}

/* Moodle takes the cell for HTML. What was typed into Moodle stays, around the summary. */
static void put_comment(Csv *csv, const Gradebook *gradebook, const Student *student,
                        const char *old, Lang lang) {
    static const char *const escapes[][2] = {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"},
                                             {"[", "("},     {"]", ")"},    {"\n", " <br>"}};
    AUTO(buf_free) Buf raw = {0}, summary = {0};
    add_grade_summary(&raw, gradebook, student, true, lang);
    text_add_printable(&summary, str_trim(buf_str(&raw)), KEEP_LINES);
    for (size_t i = 0; i < COUNT_OF(escapes); i++)
        buf_replace(&summary, escapes[i][0], escapes[i][1]);
    const char *open = strstr(old, SUMMARY_OPEN),
               *close = open ? strstr(open, SUMMARY_CLOSE) : NULL;
    AUTO_FREE char *cell =
        xasprintf("%.*s%s" SUMMARY_OPEN "%s" SUMMARY_CLOSE "%s",
                  (int)(close ? (size_t)(open - old) : strlen(old)), old,
                  !close && *old ? " <br>" : "", summary.data, close ? close + 1 : "");
    csv_put_cell(csv, cell);
}

bool write_worksheet_csv(const char *path, const Gradebook *gradebook, Lang lang, Error *error) {
    const Worksheet *sheet = &gradebook->worksheet;
    AUTO_FREE const Student **students = xcalloc(sheet->rows.count, sizeof *students);
    for (size_t s = 0; s < gradebook->students.count; s++)
        students[gradebook->students.items[s].row] = &gradebook->students.items[s];
    AUTO(csv_free) Csv csv = {.separator = sheet->semicolons ? ';' : ','};
    /* Canvas compares the first heading exactly. */
    buf_puts(&csv.text, sheet->platform == PLATFORM_CANVAS ? "" : CSV_BOM);
    for (size_t row = sheet->header; row < sheet->rows.count; row++) {
        const Words cells = sheet->rows.items[row];
        const Student *student = students[row];
        const bool is_graded = student && student->scored && !is_excused(gradebook, student);
        for (size_t column = 0; column < sheet->rows.items[sheet->header].count; column++) {
            const char *cell = column < cells.count ? cells.items[column] : "";
            if (is_graded && column == sheet->column)
                put_grade(&csv, gradebook, student->total);
            else if (is_graded && column && column == sheet->comment_column)
                put_comment(&csv, gradebook, student, cell, lang);
            else
                csv_put_cell(&csv, cell);
        }
        csv_end_row(&csv);
    }
    return file_write(path, buf_str(&csv.text), error);
}
