#include "model/ranklist.h"
#include "report/sheet/grade_sheet.h"

static void add_columns(Arena *arena, GradeSheet *sheet, const Gradebook *gradebook, Lang lang) {
    const bool is_icpc = gradebook->terms.ranklist == RANK_ICPC;
    ARENA_PUSH(arena, &sheet->columns, (SheetColumn){"rank", tr(lang, "Rank"), 8});
    ARENA_PUSH(arena, &sheet->columns, (SheetColumn){"number", tr(lang, "Student number"), 18});
    ARENA_PUSH(arena, &sheet->columns, (SheetColumn){"name", tr(lang, "Name"), 20});
    if (is_icpc) {
        ARENA_PUSH(arena, &sheet->columns, (SheetColumn){"solved", tr(lang, "Solved"), 10});
        ARENA_PUSH(arena, &sheet->columns, (SheetColumn){"penalty", tr(lang, "Penalty"), 10});
    } else {
        const char *title = arena_printf(arena, "%s / %g", tr(lang, "Total"), gradebook->points);
        ARENA_PUSH(arena, &sheet->columns, (SheetColumn){"total", title, 14});
    }
    for (size_t e = 0; e < gradebook->exercises.count; e++) {
        const Exercise *exercise = &gradebook->exercises.items[e];
        const char *name = exercise->name;
        const SheetColumn points = {arena_printf(arena, "%s.points", name),
                                    arena_printf(arena, "%s / %g", name, exercise->weight), 16};
        const SheetColumn minutes = {arena_printf(arena, "%s.minutes", name),
                                     arena_printf(arena, tr(lang, "%s: minutes"), name), 18};
        const SheetColumn failed = {arena_printf(arena, "%s.failed", name),
                                    arena_printf(arena, tr(lang, "%s: failed"), name), 18};
        ARENA_PUSH(arena, &sheet->columns, is_icpc ? minutes : points);
        if (is_icpc)
            ARENA_PUSH(arena, &sheet->columns, failed);
    }
}

static SheetRow row_of(Arena *arena, const Gradebook *gradebook, const RankRow *ranked) {
    const bool is_icpc = gradebook->terms.ranklist == RANK_ICPC;
    const Student *student = ranked->student;
    SheetRow row = {0};
    ARENA_PUSH(arena, &row, number_cell(ranked->rank > 0, ranked->rank));
    ARENA_PUSH(arena, &row, text_cell(student->number));
    ARENA_PUSH(arena, &row, text_cell(*student->number ? student->name : student->user));
    if (is_icpc) {
        ARENA_PUSH(arena, &row, number_cell(true, ranked->solved));
        ARENA_PUSH(arena, &row, number_cell(true, (double)ranked->penalty / 60));
    } else {
        ARENA_PUSH(arena, &row, number_cell(student->scored, student->total));
    }
    for (size_t e = 0; e < gradebook->exercises.count; e++) {
        const RankCell *cell = &ranked->cells[e];
        const double points = exercise_points(&gradebook->exercises.items[e], cell->score);
        ARENA_PUSH(arena, &row,
                   is_icpc ? number_cell(cell->solved, (double)cell->seconds / 60)
                           : number_cell(cell->scored, points));
        if (is_icpc)
            ARENA_PUSH(arena, &row, number_cell(cell->solved || cell->failed, cell->failed));
    }
    return row;
}

GradeSheet rank_sheet_of(Arena *arena, const Results *results, Lang lang) {
    const Gradebook *gradebook = results->gradebook;
    const Ranklist ranklist = ranklist_of(arena, results, gradebook->terms.ranklist);
    GradeSheet sheet = {0};
    add_columns(arena, &sheet, gradebook, lang);
    for (size_t i = 0; i < ranklist.count; i++)
        ARENA_PUSH(arena, &sheet.rows, row_of(arena, gradebook, &ranklist.items[i]));
    return sheet;
}

bool write_ranklist_csv(const char *path, const Results *results, Lang lang, Error *error) {
    AUTO(arena_free) Arena arena = {0};
    return write_sheet_csv(path, rank_sheet_of(&arena, results, lang), error);
}
