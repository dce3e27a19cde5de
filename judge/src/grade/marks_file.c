#include "grade/marks_file.h"

#include "base/file.h"
#include "handins/marks_sheet.h"
#include "handins/roster/headings.h"
#include "handins/roster/sheet_file.h"
#include "report/sheet/csv.h"

#define WORKBOOK_NAME "marks.xlsx"

/* Reads a sheet without changing the gradebook. */
static bool inspect(Arena *arena, const char *path, const Gradebook *gradebook, MarksSheet *sheet) {
    Gradebook copy = {.criteria = gradebook->criteria};
    for (size_t s = 0; s < gradebook->students.count; s++)
        ARENA_PUSH(arena, &copy.students, gradebook->students.items[s]);
    Error unread;
    return marks_sheet_load(arena, path, &copy, sheet, &unread);
}

/* A sheet that cannot be read may hold anything. */
static bool is_filled(Arena *arena, const char *path, const Gradebook *gradebook) {
    MarksSheet sheet;
    return is_file(path) && (!inspect(arena, path, gradebook, &sheet) || sheet.is_filled);
}

static bool is_same_file(const char *path, const char *other) {
    AUTO_FREE char *a = realpath(path, NULL), *b = realpath(other, NULL);
    return a && b && streq(a, b);
}

bool marks_file_read(Arena *arena, const char *named, const char *remembered, const char *out,
                     Gradebook *gradebook, Error *error) {
    const char *usual = path_in(arena, out, MARKS_NAME);
    const char *workbook = path_in(arena, out, WORKBOOK_NAME);
    const char *path = named ?: remembered;
    if (!path && !gradebook->criteria.count)
        return true; /* a file of that name is the user's own */
    if (!named && remembered && !is_file(remembered))
        return fail_user(error,
                         "the last grading used the marks in %s, which is gone; name the sheet "
                         "with --marks",
                         remembered);
    if (!named && remembered)
        print_diagnostic("using the marks in %s, as the last grading did", remembered);
    if (!path && is_file(workbook) && is_filled(arena, usual, gradebook))
        return fail_user(error, "both %s and %s may hold marks; name one with --marks", usual,
                         workbook);
    path = path ?: is_file(workbook) ? workbook : is_file(usual) ? usual : NULL;
    MarksSheet sheet;
    if (!path || !marks_sheet_load(arena, path, gradebook, &sheet, error))
        return !path;
    gradebook->marks_file = NULL;
    if (is_same_file(path, usual))
        return true;
    gradebook->marks_file = arena_take(arena, realpath(path, NULL) ?: xstrdup(path));
    if (is_filled(arena, usual, gradebook))
        print_warning("%s is filled in too, but only %s is read", usual, path);
    return true;
}

static void add_rows(Csv *csv, const Gradebook *gradebook, const MarksSheet *sheet) {
    for (size_t s = 0; s < gradebook->students.count; s++) {
        const Student *student = &gradebook->students.items[s];
        if (sheet->listed && sheet->listed[s])
            continue;
        const bool has_both = sheet->number_column != NO_COLUMN && sheet->name_column != NO_COLUMN;
        for (size_t column = 0; column < sheet->columns; column++) {
            const char *text = "";
            if (column == sheet->number_column)
                text = has_both ? student->number : student->user;
            else if (column == sheet->name_column)
                text = has_both && *student->number ? student->name : student->user;
            csv_put_text(csv, text);
        }
        csv_end_row(csv);
    }
}

static bool write_new_sheet(const char *path, const Gradebook *gradebook, Error *error) {
    AUTO(csv_free) Csv csv = {.separator = ','};
    buf_puts(&csv.text, CSV_BOM);
    csv_put_text(&csv, "number");
    csv_put_text(&csv, "name");
    for (size_t c = 0; c < gradebook->criteria.count; c++)
        csv_put_text(&csv, gradebook->criteria.items[c].name);
    csv_put_text(&csv, "comment");
    csv_end_row(&csv);
    add_rows(&csv, gradebook,
             &(MarksSheet){.columns = gradebook->criteria.count + 3, .name_column = 1});
    return file_write(path, buf_str(&csv.text), error);
}

bool marks_file_offer(const char *out, const Gradebook *gradebook, Error *error) {
    AUTO(arena_free) Arena arena = {0};
    const char *path = arena_take(&arena, path_join(out, MARKS_NAME));
    if (!gradebook->criteria.count || gradebook->marks_file)
        return true;
    if (!is_file(path))
        return write_new_sheet(path, gradebook, error);
    MarksSheet sheet;
    if (!inspect(&arena, path, gradebook, &sheet) || !sheet.separator ||
        (sheet.number_column == NO_COLUMN && sheet.name_column == NO_COLUMN))
        return true;
    AUTO(csv_free) Csv rows = {.separator = sheet.separator};
    AUTO(buf_free) Buf bytes = {0};
    add_rows(&rows, gradebook, &sheet);
    if (!rows.text.len || !file_read(path, MOST_SHEET_BYTES, &bytes, error))
        return !rows.text.len;
    /* In another encoding, the new rows would garble the old. */
    if (!text_is_utf8(buf_str(&bytes)))
        return true;
    buf_puts(&bytes, strchr("\r\n", bytes.data[bytes.len - 1]) ? "" : "\r\n");
    buf_add(&bytes, buf_str(&rows.text));
    return file_write(path, buf_str(&bytes), error);
}
