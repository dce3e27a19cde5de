#include "report/sheet/grade_sheet.h"

#include "base/units.h"
#include "model/similarity.h"
#include "report/grade_sum.h"
#include "report/outcome.h"

typedef enum {
    COLUMN_STATUS,
    COLUMN_VERDICT,
    COLUMN_RAW_SCORE,
    COLUMN_LATE_PENALTY,
    COLUMN_SCORE,
    COLUMN_LATE,
    COLUMN_ATTEMPTS,
    COLUMN_SUBMITTED,
    COLUMN_SIMILARITY,
    COLUMN_SOURCE,
    COLUMN_NOTE,
    COLUMN_COUNT,
} MarkColumn;

/* The columns of each exercise. */
static const struct {
    const char *key;
    const char *title;
    unsigned width;
} mark_columns[COLUMN_COUNT] = {
    [COLUMN_STATUS] = {"status", N_("Status"), 12},
    [COLUMN_VERDICT] = {"verdict", N_("Result"), 9},
    [COLUMN_RAW_SCORE] = {"raw_score", N_("Raw score"), 12},
    [COLUMN_LATE_PENALTY] = {"late_penalty", N_("Late penalty"), 14},
    [COLUMN_SCORE] = {"score", N_("Score"), 9},
    [COLUMN_LATE] = {"late", N_("Late"), 8},
    [COLUMN_ATTEMPTS] = {"attempts", N_("Attempts"), 11},
    [COLUMN_SUBMITTED] = {"submitted", N_("Submitted"), 20},
    [COLUMN_SIMILARITY] = {"similarity", N_("Similar %"), 12},
    [COLUMN_SOURCE] = {"source", NC_("file name", "Source"), 36},
    [COLUMN_NOTE] = {"note", N_("Note"), 60},
};

typedef struct {
    Arena *arena;
    const Results *results;
    const unsigned *similarity;
    Lang lang;
    bool has_total; /* in its usual place, after the name */
} SheetContext;

static const char *note_on(const SheetContext *context, const Mark *mark) {
    AUTO(buf_free) Buf note = {0};
    const char *doubt = message_text(context->arena, mark->result->attempt->doubt, context->lang);
    if (mark->override.reason)
        buf_printf(&note, "%s%s", tr(context->lang, "set by hand: "), mark->override.reason);
    else
        add_outcome_reason(&note, mark->result, context->lang);
    if (doubt)
        buf_printf(&note, "%s%s", note.len ? "; " : "", doubt);
    return arena_strdup(context->arena, buf_str(&note).data);
}

/* `mark` is NULL to leave the exercise's cells blank. */
static void add_mark(const SheetContext *context, SheetRow *row, const Mark *mark) {
    SheetCell cells[COLUMN_COUNT] = {0};
    const Result *result = mark ? mark->result : NULL;
    if (result) {
        const unsigned similarity =
            context->similarity[result - context->results->submissions.items];
        cells[COLUMN_STATUS] = text_cell(status_names[result->status]);
        cells[COLUMN_VERDICT] = text_cell(verdict_code(result->verdict));
        cells[COLUMN_RAW_SCORE] = number_cell(result_is_scored(result), result_score(result));
        cells[COLUMN_LATE_PENALTY] =
            number_cell(result_is_scored(result) && mark->late, mark->penalty);
        cells[COLUMN_SCORE] = number_cell(mark->scored, mark->score);
        cells[COLUMN_LATE] = text_cell(mark->late ? "late" : NULL);
        cells[COLUMN_ATTEMPTS] = number_cell(mark->attempts > 0, (double)mark->attempts);
        cells[COLUMN_SUBMITTED] =
            text_cell(arena_strdup(context->arena, format_datetime(result->submitted).text));
        cells[COLUMN_SIMILARITY] = number_cell(similarity > 0, similarity);
        cells[COLUMN_SOURCE] = text_cell(result->source);
        cells[COLUMN_NOTE] = text_cell(note_on(context, mark));
    }
    for (MarkColumn field = 0; field < COLUMN_COUNT; field++)
        ARENA_PUSH(context->arena, row, cells[field]);
}

static SheetRow start_row(const SheetContext *context, const Student *student) {
    SheetRow row = {0};
    ARENA_PUSH(context->arena, &row, text_cell(student->number));
    ARENA_PUSH(context->arena, &row, text_cell(*student->number ? student->name : student->user));
    if (context->has_total)
        ARENA_PUSH(context->arena, &row, number_cell(student->scored, student->total));
    return row;
}

static SheetColumn total_column(const SheetContext *context) {
    const char *title = arena_printf(context->arena, "%s / %g", tr(context->lang, "Total"),
                                     context->results->gradebook->points);
    return (SheetColumn){"total", title, 14};
}

static const char *all_comments(Arena *arena, const Student *student) {
    AUTO(buf_free) Buf text = {0};
    buf_add(&text, str_of(comments_on(arena, student)));
    for (size_t i = 0; i < student->adjustments.count; i++) {
        const Adjustment *each = &student->adjustments.items[i];
        if (each->points != 0)
            buf_printf(&text, "%s%s (%+g)", text.len ? "; " : "", each->comment, each->points);
    }
    buf_replace(&text, "\n", " ");
    return arena_strdup(arena, buf_str(&text).data);
}

/* What was given by hand follows the problems' columns, so that none of those moves. */
static void add_hand_columns(const SheetContext *context, GradeSheet *sheet) {
    Arena *arena = context->arena;
    const Gradebook *gradebook = context->results->gradebook;
    const bool has_late_total = !context->has_total && gradebook_has_total(gradebook);
    const bool has_comments = gradebook->has_comments || gradebook->criteria.count;
    for (size_t c = 0; c < gradebook->criteria.count; c++) {
        const Criterion *each = &gradebook->criteria.items[c];
        const char *title = arena_printf(arena, "%s / %g", each->name, each->points);
        ARENA_PUSH(arena, &sheet->columns, (SheetColumn){each->name, title, 14});
    }
    if (gradebook->has_adjustments)
        ARENA_PUSH(arena, &sheet->columns,
                   (SheetColumn){"adjustment", tr(context->lang, "Adjustment"), 14});
    if (has_late_total)
        ARENA_PUSH(arena, &sheet->columns, total_column(context));
    if (has_comments)
        ARENA_PUSH(arena, &sheet->columns,
                   (SheetColumn){"comment", tr(context->lang, "Comment"), 60});
    for (size_t r = 0; r < sheet->rows.count; r++) {
        const Student nobody = {0};
        const Student *student =
            r < gradebook->students.count ? &gradebook->students.items[r] : &nobody;
        SheetRow *row = &sheet->rows.items[r];
        for (size_t c = 0; c < gradebook->criteria.count; c++)
            ARENA_PUSH(
                arena, row,
                number_cell(hand_mark_of(student, c).given, hand_mark_of(student, c).points));
        const double adjustment = adjustments_total(student);
        if (gradebook->has_adjustments)
            ARENA_PUSH(arena, row, number_cell(adjustment != 0, adjustment));
        if (has_late_total)
            ARENA_PUSH(arena, row, number_cell(student->scored, student->total));
        if (has_comments)
            ARENA_PUSH(arena, row, text_cell(all_comments(arena, student)));
    }
}

static void add_columns(const SheetContext *context, GradeSheet *sheet) {
    Arena *arena = context->arena;
    const Gradebook *gradebook = context->results->gradebook;
    const Lang lang = context->lang;
    ARENA_PUSH(arena, &sheet->columns, (SheetColumn){"number", tr(lang, "Student number"), 18});
    ARENA_PUSH(arena, &sheet->columns, (SheetColumn){"name", tr(lang, "Name"), 20});
    if (context->has_total)
        ARENA_PUSH(arena, &sheet->columns, total_column(context));
    for (size_t e = 0; e < gradebook->exercises.count; e++) {
        const Exercise *exercise = &gradebook->exercises.items[e];
        for (MarkColumn field = 0; field < COLUMN_COUNT; field++) {
            SheetColumn column = {mark_columns[field].key, tr(lang, mark_columns[field].title),
                                  mark_columns[field].width};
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
    const bool has_total = exercises > 1 || gradebook->exercises.items[0].weight != 100;
    const SheetContext context = {arena, results, similarity, lang, has_total};
    GradeSheet sheet = {0};
    add_columns(&context, &sheet);
    for (size_t s = 0; s < gradebook->students.count; s++) {
        SheetRow row = start_row(&context, &gradebook->students.items[s]);
        for (size_t e = 0; e < exercises; e++)
            add_mark(&context, &row, &gradebook->students.items[s].marks[e]);
        ARENA_PUSH(arena, &sheet.rows, row);
    }
    for (size_t i = 0; i < results->submissions.count; i++) {
        const Mark stray = {.result = &results->submissions.items[i]};
        if (stray.result->attempt->student != NO_STUDENT)
            continue;
        SheetRow row = start_row(&context, &(Student){.user = stray.result->user, .number = ""});
        for (size_t e = 0; e < exercises; e++)
            add_mark(&context, &row, e == stray.result->attempt->exercise ? &stray : NULL);
        ARENA_PUSH(arena, &sheet.rows, row);
    }
    add_hand_columns(&context, &sheet);
    return sheet;
}
