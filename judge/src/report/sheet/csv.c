#include "report/sheet/csv.h"

#include <math.h>

#include "base/file.h"
#include "report/sheet/grade_sheet.h"

void csv_free(Csv *csv) {
    buf_free(&csv->text);
}

void csv_put_cell(Csv *csv, const char *cell) {
    if (csv->in_row)
        buf_putc(&csv->text, csv->separator);
    csv->in_row = true;
    const char *quote = strpbrk(cell, ",;\"\t\r\n") ? "\"" : "";
    buf_puts(&csv->text, quote);
    buf_add_replacing(&csv->text, str_of(cell), "\"", "\"\"");
    buf_puts(&csv->text, quote);
}

void csv_end_row(Csv *csv) {
    buf_puts(&csv->text, "\r\n");
    csv->in_row = false;
}

static bool could_be_formula(const char *text) {
    static const char *const starts[] = {"=", "+", "-", "@", "＝", "＋", "－", "＠"};
    text += strspn(text, " \t\r\n");
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (starts_with(text, starts[i]))
            return true;
    return false;
}

void csv_put_text(Csv *csv, const char *text) {
    AUTO(buf_free) Buf safe = {0};
    buf_puts(&safe, could_be_formula(text) ? "'" : "");
    text_add_printable(&safe, str_of(text), ONE_LINE);
    csv_put_cell(csv, buf_str(&safe).data);
}

void csv_put_number(Csv *csv, double number) {
    AUTO_FREE char *text = xasprintf("%.15g", round(number * 100) / 100);
    char *point = strchr(text, '.');
    if (point && csv->separator == ';')
        *point = ',';
    csv_put_cell(csv, text);
}

bool write_sheet_csv(const char *path, GradeSheet sheet, Error *error) {
    AUTO(csv_free) Csv csv = {.separator = ','};
    buf_puts(&csv.text, CSV_BOM);
    for (size_t column = 0; column < sheet.columns.count; column++)
        csv_put_text(&csv, sheet.columns.items[column].key);
    csv_end_row(&csv);
    for (size_t row = 0; row < sheet.rows.count; row++) {
        for (size_t column = 0; column < sheet.columns.count; column++) {
            const SheetCell cell = sheet.rows.items[row].items[column];
            if (cell.has_number)
                csv_put_number(&csv, cell.number);
            else
                csv_put_text(&csv, cell.text ? cell.text : "");
        }
        csv_end_row(&csv);
    }
    return file_write(path, buf_str(&csv.text), error);
}

bool write_grades_csv(const char *path, const Results *results, Lang lang, Error *error) {
    AUTO(arena_free) Arena arena = {0};
    return write_sheet_csv(path, grade_sheet_of(&arena, results, lang), error);
}
