#include <xlsxwriter.h>

#include "base/path.h"
#include "report/sheet/grade_sheet.h"

enum { LONGEST_CELL = 4096, NAME_COLUMNS = 2, TEXT_FORMAT = 49 };

typedef struct {
    lxw_workbook *workbook;
    lxw_format *heading, *text;
    lxw_error status; /* the first failure */
} XlsxWriter;

static void check(XlsxWriter *writer, lxw_error status) {
    if (writer->status == LXW_NO_ERROR)
        writer->status = status;
}

static void put_text(XlsxWriter *writer, lxw_worksheet *worksheet, size_t row, size_t column,
                     const char *text) {
    AUTO(buf_free) Buf safe = {0};
    text_add_printable(&safe, text_prefix(str_of(text), LONGEST_CELL), ONE_LINE);
    check(writer,
          worksheet_write_string(worksheet, (lxw_row_t)row, (lxw_col_t)column, buf_str(&safe).data,
                                 row ? writer->text : writer->heading));
}

static void add_worksheet(XlsxWriter *writer, const char *name, const GradeSheet *sheet) {
    lxw_worksheet *worksheet = workbook_add_worksheet(writer->workbook, name);
    if (!worksheet) {
        check(writer, LXW_ERROR_MEMORY_MALLOC_FAILED);
        return;
    }
    for (size_t column = 0; column < sheet->columns.count; column++) {
        const SheetColumn *heading = &sheet->columns.items[column];
        worksheet_set_column(worksheet, (lxw_col_t)column, (lxw_col_t)column, heading->width, NULL);
        put_text(writer, worksheet, 0, column, heading->title);
    }
    for (size_t row = 0; row < sheet->rows.count; row++) {
        for (size_t column = 0; column < sheet->columns.count; column++) {
            const SheetCell cell = sheet->rows.items[row].items[column];
            if (cell.has_number)
                check(writer, worksheet_write_number(worksheet, (lxw_row_t)row + 1,
                                                     (lxw_col_t)column, cell.number, NULL));
            else if (cell.text)
                put_text(writer, worksheet, row + 1, column, cell.text);
        }
    }
    worksheet_freeze_panes(worksheet, 1, NAME_COLUMNS);
    worksheet_autofilter(worksheet, 0, 0, (lxw_row_t)sheet->rows.count,
                         (lxw_col_t)(sheet->columns.count - 1));
    worksheet_ignore_errors(worksheet, LXW_IGNORE_NUMBER_STORED_AS_TEXT, "A1:B1048576");
}

static GradeSheet attention_sheet(Arena *arena, const Gradebook *gradebook, Lang lang) {
    GradeSheet sheet = {0};
    ARENA_PUSH(arena, &sheet.columns, (SheetColumn){.title = tr(lang, "Student"), 20});
    ARENA_PUSH(arena, &sheet.columns,
               (SheetColumn){.title = tr(lang, NC_("in an assignment", "Problem")), 14});
    ARENA_PUSH(arena, &sheet.columns, (SheetColumn){.title = tr(lang, "Status"), 12});
    ARENA_PUSH(arena, &sheet.columns, (SheetColumn){.title = tr(lang, "Reason"), 100});
    for (size_t i = 0; i < gradebook->attention.count; i++) {
        const Result *result = gradebook->attention.items[i].result;
        SheetCell *cells = ARENA_NEW(arena, SheetCell, sheet.columns.count);
        if (result) {
            cells[0].text = result->user;
            cells[1].text = gradebook->exercises.items[result->attempt->exercise].name;
            cells[2].text = status_names[result->status];
        }
        cells[3].text = message_text(arena, gradebook->attention.items[i].text, lang);
        ARENA_PUSH(arena, &sheet.rows, (SheetRow){.items = cells, .count = sheet.columns.count});
    }
    return sheet;
}

static void fill(XlsxWriter *writer, const GradeSheet *grades, const GradeSheet *attention,
                 const GradeSheet *ranks, Lang lang) {
    format_set_bold(writer->heading);
    format_set_bottom(writer->heading, LXW_BORDER_THIN);
    format_set_num_format_index(writer->text, TEXT_FORMAT);
    /* Without a date of its own the file gets today's, and equal results give unequal bytes. */
    lxw_doc_properties properties = {.created = 1};
    workbook_set_properties(writer->workbook, &properties);
    add_worksheet(writer, tr(lang, "Grades"), grades);
    if (attention->rows.count)
        add_worksheet(writer, tr(lang, "Needs attention"), attention);
    if (ranks)
        add_worksheet(writer, tr(lang, "Ranklist"), ranks);
}

bool write_sheets_xlsx(const char *path, const GradeSheet *grades, const GradeSheet *attention,
                       const GradeSheet *ranks, Lang lang, Error *error) {
    AUTO_FREE char *folder = path_folder(path);
    XlsxWriter writer = {.workbook =
                             workbook_new_opt(path, &(lxw_workbook_options){.tmpdir = folder})};
    if (!writer.workbook)
        return fail_judge(error, "out of memory");
    writer.heading = workbook_add_format(writer.workbook);
    writer.text = workbook_add_format(writer.workbook);
    if (writer.heading && writer.text)
        fill(&writer, grades, attention, ranks, lang);
    else
        check(&writer, LXW_ERROR_MEMORY_MALLOC_FAILED);
    check(&writer, workbook_close(writer.workbook));
    return writer.status == LXW_NO_ERROR ||
           fail_judge(error, "cannot write %s: %s", path, lxw_strerror(writer.status));
}

bool write_grades_xlsx(const char *path, const Results *results, Lang lang, Error *error) {
    AUTO(arena_free) Arena arena = {0};
    const GradeSheet grades = grade_sheet_of(&arena, results, lang);
    const GradeSheet attention = attention_sheet(&arena, results->gradebook, lang);
    const GradeSheet ranks = rank_sheet_of(&arena, results, lang);
    return write_sheets_xlsx(path, &grades, &attention, &ranks, lang, error);
}
