#include "report/course_report.h"

#include <math.h>

#include "base/path.h"
#include "report/sheet/grade_sheet.h"
#include "report/terminal/table.h"

static const char *const state_names[] = {[GRADE_MISSING] = N_("missing"),
                                          [GRADE_PENDING] = N_("pending"),
                                          [GRADE_EXCUSED] = N_("excused")};

static double percent_of(const CourseStudent *student) {
    return student->scored ? round(10000 * student->total / student->out_of) / 100 : 0;
}

static void add_student(Table *table, const Terminal *term, const Course *course,
                        const CourseStudent *student) {
    table_add(table, STYLE_PLAIN, "%s", *student->number ? student->number : student->name);
    table_add(table, STYLE_PLAIN, "%s", *student->number ? student->name : "");
    for (const PartGrade *grade = student->grades; grade < student->grades + course->parts.count;
         grade++) {
        const char *text = grade->state == GRADE_SCORED
                               ? arena_printf(&table->arena, "%.10g", grade->total)
                               : TR(term, state_names[grade->state]);
        if (grade->dropped)
            table_add(table, STYLE_DIM, "(%s)", text);
        else
            table_add(table, grade->state == GRADE_SCORED ? STYLE_PLAIN : STYLE_WARNING, "%s",
                      text);
    }
    if (student->scored) {
        table_add(table, STYLE_BOLD, "%.10g / %.10g", student->total, student->out_of);
        table_add(table, STYLE_PLAIN, "%.2f", percent_of(student));
    } else {
        table_skip(table);
        table_skip(table);
    }
}

void print_course(const Terminal *term, const Course *course, const char *folder) {
    AUTO(table_free) Table table = {0};
    table_add_column(&table, N_("Student"), ALIGN_LEFT);
    table_add_column(&table, N_("Name"), ALIGN_LEFT);
    for (size_t p = 0; p < course->parts.count; p++)
        table_add_column(&table, course->parts.items[p].name, ALIGN_RIGHT);
    table_add_column(&table, N_("Total"), ALIGN_RIGHT);
    table_add_column(&table, N_("Percent"), ALIGN_RIGHT);
    size_t scored = 0;
    for (size_t s = 0; s < course->students.count; s++) {
        add_student(&table, term, course, &course->students.items[s]);
        scored += course->students.items[s].scored;
    }
    table_print(term, &table);
    term_newline(term);
    term_line(term, STYLE_BOLD, TR(term, "%zu of %zu students have a total."), scored,
              course->students.count);
    AUTO(buf_free) Buf weights = {0};
    bool is_weighted = false;
    for (const CoursePart *part = course->parts.items;
         part < course->parts.items + course->parts.count; part++) {
        buf_printf(&weights, "%s%s %g", weights.len ? ", " : "", part->name, part->worth);
        is_weighted |= part->worth != part->points;
    }
    if (is_weighted)
        term_line(term, STYLE_PLAIN, TR(term, "Weights: %s."), weights.data);
    if (course->drops)
        term_line(term, STYLE_PLAIN, "%s", TR(term, "What is in brackets was dropped."));
    term_line(term, STYLE_PLAIN, "%s%s: grades.xlsx, grades.csv", TR(term, "Written to "), folder);
    if (!course->attention.count)
        return;
    term_newline(term);
    term_line(term, STYLE_WARNING, TR(term, "Needs your attention (%zu)"), course->attention.count);
    for (size_t i = 0; i < course->attention.count; i++)
        term_paragraph(term, 2, STYLE_PLAIN, course->attention.items[i]);
}

/* The names of the parts in that state; with GRADE_SCORED, of those that were dropped. */
static SheetCell names_cell(Arena *arena, const Course *course, const CourseStudent *student,
                            GradeState state) {
    AUTO(buf_free) Buf names = {0};
    for (size_t p = 0; p < course->parts.count; p++)
        if (state == GRADE_SCORED ? student->grades[p].dropped : student->grades[p].state == state)
            buf_printf(&names, "%s%s", names.len ? ", " : "", course->parts.items[p].name);
    return (SheetCell){.text = arena_strdup(arena, names.data)};
}

static SheetRow row_of(Arena *arena, const Course *course, const CourseStudent *student) {
    static const GradeState lists[] = {GRADE_SCORED, GRADE_MISSING, GRADE_PENDING, GRADE_EXCUSED};
    const double sums[] = {student->total, student->out_of, percent_of(student)};
    SheetRow row = {0};
    ARENA_PUSH(arena, &row, text_cell(student->number));
    ARENA_PUSH(arena, &row, text_cell(student->name));
    for (size_t i = 0; i < COUNT_OF(sums); i++)
        ARENA_PUSH(arena, &row, number_cell(student->scored, sums[i]));
    for (size_t p = 0; p < course->parts.count; p++) {
        const PartGrade *grade = &student->grades[p];
        ARENA_PUSH(arena, &row, number_cell(grade->state == GRADE_SCORED, grade->total));
    }
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        ARENA_PUSH(arena, &row, names_cell(arena, course, student, lists[i]));
    return row;
}

static void add_columns(Arena *arena, const Course *course, Lang lang, GradeSheet *sheet) {
    enum { BEFORE_PARTS = 5 };
    static const SheetColumn fixed[] = {
        {"number", N_("Student number"), 18}, {"name", N_("Name"), 20},
        {"total", N_("Total"), 10},           {"out_of", N_("Out of"), 10},
        {"percent", N_("Percent"), 10},       {"dropped", N_("Dropped"), 20},
        {"missing", N_("Missing"), 20},       {"pending", N_("Pending"), 20},
        {"excused", N_("Excused"), 20},
    };
    for (size_t i = 0; i < COUNT_OF(fixed); i++) {
        for (size_t p = 0; i == BEFORE_PARTS && p < course->parts.count; p++) {
            const CoursePart *part = &course->parts.items[p];
            const char *title = part->worth == part->points
                                    ? arena_printf(arena, "%s / %g", part->name, part->points)
                                    : arena_printf(arena, tr(lang, "%s / %g, weight %g"),
                                                   part->name, part->points, part->worth);
            ARENA_PUSH(arena, &sheet->columns,
                       (SheetColumn){part->name, title, 4 + (unsigned)text_width(str_of(title))});
        }
        ARENA_PUSH(arena, &sheet->columns,
                   (SheetColumn){fixed[i].key, tr(lang, fixed[i].title), fixed[i].width});
    }
}

bool write_course_sheets(const char *folder, const Course *course, Lang lang, Error *error) {
    AUTO(arena_free) Arena arena = {0};
    GradeSheet grades = {0}, attention = {0};
    add_columns(&arena, course, lang, &grades);
    for (size_t s = 0; s < course->students.count; s++)
        ARENA_PUSH(&arena, &grades.rows, row_of(&arena, course, &course->students.items[s]));
    ARENA_PUSH(&arena, &attention.columns, (SheetColumn){.title = tr(lang, "Reason"), 120});
    for (size_t i = 0; i < course->attention.count; i++) {
        SheetRow row = {0};
        ARENA_PUSH(&arena, &row,
                   (SheetCell){.text = message_text(&arena, course->attention.items[i], lang)});
        ARENA_PUSH(&arena, &attention.rows, row);
    }
    AUTO_FREE char *csv = path_join(folder, "grades.csv"), *xlsx = path_join(folder, "grades.xlsx");
    return write_sheet_csv(csv, grades, error) &&
           write_sheets_xlsx(xlsx, &grades, &attention, NULL, lang, error);
}
