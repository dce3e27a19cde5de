#include <math.h>

#include "base/file.h"
#include "report/sheet/grade_sheet.h"

#define BOM "\xEF\xBB\xBF"

typedef struct {
    Buf text;
    char separator;
    bool in_row;
} Csv;

static void csv_free(Csv *csv) {
    buf_free(&csv->text);
}

static void put_cell(Csv *csv, const char *cell) {
    if (csv->in_row)
        buf_putc(&csv->text, csv->separator);
    csv->in_row = true;
    const char *quote = strpbrk(cell, ",;\"\t\r\n") ? "\"" : "";
    buf_puts(&csv->text, quote);
    buf_add_replacing(&csv->text, str_of(cell), "\"", "\"\"");
    buf_puts(&csv->text, quote);
}

static void end_row(Csv *csv) {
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

static void put_text(Csv *csv, const char *text) {
    AUTO(buf_free) Buf safe = {0};
    buf_puts(&safe, could_be_formula(text) ? "'" : "");
    text_add_printable(&safe, str_of(text), ONE_LINE);
    put_cell(csv, buf_str(&safe).data);
}

static void put_number(Csv *csv, double number) {
    AUTO_FREE char *text = xasprintf("%.15g", round(number * 100) / 100);
    char *point = strchr(text, '.');
    if (point && csv->separator == ';')
        *point = ',';
    put_cell(csv, text);
}

bool write_grades_csv(const char *path, const Results *results, Lang lang, Error *error) {
    AUTO(arena_free) Arena arena = {0};
    AUTO(csv_free) Csv csv = {.separator = ','};
    const GradeSheet sheet = grade_sheet_of(&arena, results, lang);
    buf_puts(&csv.text, BOM);
    for (size_t column = 0; column < sheet.columns.count; column++)
        put_text(&csv, sheet.columns.items[column].key);
    end_row(&csv);
    for (size_t row = 0; row < sheet.rows.count; row++) {
        for (size_t column = 0; column < sheet.columns.count; column++) {
            const SheetCell cell = sheet.rows.items[row].items[column];
            if (cell.has_number)
                put_number(&csv, cell.number);
            else
                put_text(&csv, cell.text ? cell.text : "");
        }
        end_row(&csv);
    }
    return file_write(path, buf_str(&csv.text), error);
}

/* Canvas's marks for an excused student, and for one who was not given the assignment. */
static bool is_exempt(const char *cell) {
    return streq(cell, "EX") || streq(cell, "N/A");
}

static void put_grade(Csv *csv, const Gradebook *gradebook, double total) {
    const Worksheet *sheet = &gradebook->worksheet;
    const double share = gradebook->points > 0 ? total / gradebook->points : 0;
    if (!sheet->scale.count) {
        put_number(csv, sheet->full_marks > 0 ? share * sheet->full_marks : total);
        return;
    }
    size_t step = sheet->scale.count - 1;
    while (step && round(share * 1e8) / 1e6 < sheet->scale.items[step].least)
        step--;
    put_cell(csv, sheet->scale.items[step].word);
}

bool write_worksheet_csv(const char *path, const Gradebook *gradebook, Error *error) {
    const Worksheet *sheet = &gradebook->worksheet;
    AUTO_FREE const Student **students = xcalloc(sheet->rows.count, sizeof *students);
    for (size_t s = 0; s < gradebook->students.count; s++)
        students[gradebook->students.items[s].row] = &gradebook->students.items[s];
    AUTO(csv_free) Csv csv = {.separator = sheet->semicolons ? ';' : ','};
    /* Canvas compares the first heading exactly. */
    buf_puts(&csv.text, sheet->platform == PLATFORM_CANVAS ? "" : BOM);
    for (size_t row = sheet->header; row < sheet->rows.count; row++) {
        const Words cells = sheet->rows.items[row];
        const Student *student = students[row];
        for (size_t column = 0; column < sheet->rows.items[sheet->header].count; column++) {
            const char *cell = column < cells.count ? cells.items[column] : "";
            if (column == sheet->column && student && student->scored && !is_exempt(cell))
                put_grade(&csv, gradebook, student->total);
            else
                put_cell(&csv, cell);
        }
        end_row(&csv);
    }
    return file_write(path, buf_str(&csv.text), error);
}
