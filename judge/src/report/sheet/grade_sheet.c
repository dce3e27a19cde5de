#include "report/sheet/grade_sheet.h"

#include "base/units.h"
#include "model/similarity.h"
#include "report/outcome.h"

typedef enum {
    PART_STATUS,
    PART_VERDICT,
    PART_RAW_SCORE,
    PART_LATE_PENALTY,
    PART_SCORE,
    PART_LATE,
    PART_ATTEMPTS,
    PART_SUBMITTED,
    PART_SIMILARITY,
    PART_SOURCE,
    PART_NOTE,
    PART_COUNT,
} Part;

/* The columns of each exercise. */
static const struct {
    const char *key;
    const char *title;
    unsigned width;
} parts[PART_COUNT] = {
    [PART_STATUS] = {"status", N_("Status"), 12},
    [PART_VERDICT] = {"verdict", N_("Result"), 9},
    [PART_RAW_SCORE] = {"raw_score", N_("Raw score"), 12},
    [PART_LATE_PENALTY] = {"late_penalty", N_("Late penalty"), 14},
    [PART_SCORE] = {"score", N_("Score"), 9},
    [PART_LATE] = {"late", N_("Late"), 8},
    [PART_ATTEMPTS] = {"attempts", N_("Attempts"), 11},
    [PART_SUBMITTED] = {"submitted", N_("Submitted"), 20},
    [PART_SIMILARITY] = {"similarity", N_("Similar %"), 12},
    [PART_SOURCE] = {"source", NC_("file name", "Source"), 36},
    [PART_NOTE] = {"note", N_("Note"), 60},
};

typedef struct {
    Arena *arena;
    const Results *results;
    const unsigned *similarity;
    Lang lang;
    bool has_total;
} Filler;

static SheetCell text_cell(const char *text) {
    return (SheetCell){.text = text && *text ? text : NULL};
}

static SheetCell number_cell(bool present, double number) {
    return (SheetCell){.has_number = present, .number = number};
}

static const char *note_on(const Filler *filler, const Mark *mark) {
    AUTO(buf_free) Buf note = {0};
    const char *doubt = message_text(filler->arena, mark->result->attempt->doubt, filler->lang);
    if (mark->override.reason)
        buf_printf(&note, "%s%s", tr(filler->lang, "set by hand: "), mark->override.reason);
    else
        add_outcome_reason(&note, mark->result, filler->lang);
    if (doubt)
        buf_printf(&note, "%s%s", note.len ? "; " : "", doubt);
    return arena_strdup(filler->arena, buf_str(&note).data);
}

/* `mark` is NULL for a blank stretch. */
static void add_mark(const Filler *filler, SheetRow *row, const Mark *mark) {
    SheetCell cells[PART_COUNT] = {0};
    const Result *result = mark ? mark->result : NULL;
    if (result) {
        const unsigned similarity = filler->similarity[result - filler->results->submissions.items];
        cells[PART_STATUS] = text_cell(status_names[result->status]);
        cells[PART_VERDICT] = text_cell(verdict_code(result->verdict));
        cells[PART_RAW_SCORE] = number_cell(result_is_scored(result), result_score(result));
        cells[PART_LATE_PENALTY] =
            number_cell(result_is_scored(result) && mark->late, mark->penalty);
        cells[PART_SCORE] = number_cell(mark->scored, mark->score);
        cells[PART_LATE] = text_cell(mark->late ? "late" : NULL);
        cells[PART_ATTEMPTS] = number_cell(mark->attempts > 0, (double)mark->attempts);
        cells[PART_SUBMITTED] =
            text_cell(arena_strdup(filler->arena, format_datetime(result->submitted).text));
        cells[PART_SIMILARITY] = number_cell(similarity > 0, similarity);
        cells[PART_SOURCE] = text_cell(result->source);
        cells[PART_NOTE] = text_cell(note_on(filler, mark));
    }
    for (Part part = 0; part < PART_COUNT; part++)
        ARENA_PUSH(filler->arena, row, cells[part]);
}

static SheetRow start_row(const Filler *filler, const Student *student) {
    SheetRow row = {0};
    ARENA_PUSH(filler->arena, &row, text_cell(student->number));
    ARENA_PUSH(filler->arena, &row, text_cell(*student->number ? student->name : student->user));
    if (filler->has_total)
        ARENA_PUSH(filler->arena, &row, number_cell(student->scored, student->total));
    return row;
}

static void add_columns(const Filler *filler, GradeSheet *sheet) {
    Arena *arena = filler->arena;
    const Gradebook *gradebook = filler->results->gradebook;
    const Lang lang = filler->lang;
    ARENA_PUSH(arena, &sheet->columns, (SheetColumn){"number", tr(lang, "Student number"), 18});
    ARENA_PUSH(arena, &sheet->columns, (SheetColumn){"name", tr(lang, "Name"), 20});
    if (filler->has_total)
        ARENA_PUSH(
            arena, &sheet->columns,
            (SheetColumn){
                "total", arena_printf(arena, "%s / %g", tr(lang, "Total"), gradebook->points), 14});
    for (size_t e = 0; e < gradebook->exercises.count; e++) {
        const Exercise *exercise = &gradebook->exercises.items[e];
        for (Part part = 0; part < PART_COUNT; part++) {
            SheetColumn column = {parts[part].key, tr(lang, parts[part].title), parts[part].width};
            if (gradebook->exercises.count > 1) {
                column.key = arena_printf(arena, "%s.%s", exercise->name, column.key);
                column.title = arena_printf(arena, "%s %s", exercise->label, column.title);
                column.width += 2;
            }
            ARENA_PUSH(arena, &sheet->columns, column);
        }
    }
}

GradeSheet grade_sheet_of(Arena *arena, const Results *results, Lang lang) {
    const Gradebook *gradebook = results->gradebook;
    const size_t exercises = gradebook->exercises.count;
    AUTO_FREE unsigned *similarity = similarity_percents_by_student(results);
    const Filler filler = {arena, results, similarity, lang, gradebook_has_total(gradebook)};
    GradeSheet sheet = {0};
    add_columns(&filler, &sheet);
    for (size_t s = 0; s < gradebook->students.count; s++) {
        SheetRow row = start_row(&filler, &gradebook->students.items[s]);
        for (size_t e = 0; e < exercises; e++)
            add_mark(&filler, &row, &gradebook->students.items[s].marks[e]);
        ARENA_PUSH(arena, &sheet.rows, row);
    }
    for (size_t i = 0; i < results->submissions.count; i++) {
        const Mark stray = {.result = &results->submissions.items[i]};
        if (stray.result->attempt->student != NO_STUDENT)
            continue;
        SheetRow row = start_row(&filler, &(Student){.user = stray.result->user, .number = ""});
        for (size_t e = 0; e < exercises; e++)
            add_mark(&filler, &row, e == stray.result->attempt->exercise ? &stray : NULL);
        ARENA_PUSH(arena, &sheet.rows, row);
    }
    return sheet;
}
