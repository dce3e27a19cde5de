#include "results/gradebook_json.h"

#include "results/json.h"

/* Marks, totals and `attention` are written only for other programs. Reading works them out again.
 */

static const JsonField gradebook_fields[] = {
    {JSON_FIELD("title", TEXT, Gradebook, terms.title)},
    {JSON_FIELD("start", SIGNED, Gradebook, terms.start), .optional = true},
    {JSON_FIELD("deadline", SIGNED, Gradebook, terms.deadline), .optional = true},
    {JSON_FIELD("late_percent", NUMBER, Gradebook, terms.late.percent), .optional = true},
    {JSON_FIELD("late_period", SIGNED, Gradebook, terms.late.period), .optional = true},
    {JSON_FIELD("attempt", CHOICE, Gradebook, terms.counting), .choices = counting_names},
    {JSON_FIELD("ranklist", CHOICE, Gradebook, terms.ranklist), .choices = ranklist_names},
    {JSON_FIELD("contest", BOOL, Gradebook, terms.is_contest), .optional = true},
    {JSON_FIELD("fixes", CHOICE, Gradebook, terms.fixes), .choices = fix_disclosure_names,
     .optional = true},
    {JSON_FIELD("overrides_file", TEXT, Gradebook, overrides_file), .optional = true},
    {JSON_FIELD("marks_file", TEXT, Gradebook, marks_file), .optional = true},
    {0},
};

static const JsonField exercise_fields[] = {
    {JSON_FIELD("label", TEXT, Exercise, label)},
    {JSON_FIELD("name", TEXT, Exercise, name)},
    {JSON_FIELD("weight", NUMBER, Exercise, weight)},
    {0},
};

static const JsonField criterion_fields[] = {
    {JSON_FIELD("name", TEXT, Criterion, name)},
    {JSON_FIELD("points", NUMBER, Criterion, points)},
    {0},
};

static const JsonField adjustment_fields[] = {
    {JSON_FIELD("points", NUMBER, Adjustment, points)},
    {JSON_FIELD("comment", TEXT, Adjustment, comment)},
    {0},
};

static const JsonField student_fields[] = {
    {JSON_FIELD("user", TEXT, Student, user)},
    {JSON_FIELD("number", TEXT, Student, number)},
    {JSON_FIELD("name", TEXT, Student, name)},
    {JSON_FIELD("row", UNSIGNED, Student, row), .optional = true},
    {JSON_FIELD("comment", TEXT, Student, comment), .optional = true},
    {0},
};

static const JsonField override_fields[] = {
    {JSON_FIELD("override_reason", TEXT, Override, reason), .optional = true},
    {JSON_FIELD("override_score", NUMBER, Override, score), .optional = true},
    {JSON_FIELD("extension", SIGNED, Override, deadline), .optional = true},
    {JSON_FIELD("sets_lateness", BOOL, Override, sets_lateness), .optional = true},
    {JSON_FIELD("seconds_late", SIGNED, Override, seconds_late), .optional = true},
    {0},
};

static const JsonField worksheet_fields[] = {
    {JSON_FIELD("platform", CHOICE, Worksheet, platform), .choices = platform_names},
    {JSON_FIELD("header", UNSIGNED, Worksheet, header)},
    {JSON_FIELD("column", UNSIGNED, Worksheet, column)},
    {JSON_FIELD("comment_column", UNSIGNED, Worksheet, comment_column), .optional = true},
    {JSON_FIELD("full_marks", NUMBER, Worksheet, full_marks)},
    {JSON_FIELD("semicolons", BOOL, Worksheet, semicolons), .optional = true},
    {JSON_FIELD("has_scale", BOOL, Worksheet, has_scale), .optional = true},
    {0},
};

static const JsonField step_fields[] = {
    {JSON_FIELD("word", TEXT, ScaleStep, word)},
    {JSON_FIELD("least", NUMBER, ScaleStep, least)},
    {0},
};

static const JsonField row_fields[] = {
    {.key = "cells", .kind = FIELD_WORDS, .size = sizeof(Words), .optional = true},
    {0},
};

static const JsonField notice_fields[] = {
    {.key = "text", .kind = FIELD_MESSAGE, .size = sizeof(Message)},
    {0},
};

static const JsonField attempt_fields[] = {
    {JSON_FIELD("exercise", UNSIGNED, Attempt, exercise)},
    {JSON_FIELD("number", UNSIGNED, Attempt, number)},
    {JSON_FIELD("clock_change", SIGNED, Attempt, clock_change), .optional = true},
    {JSON_FIELD("marked_late", BOOL, Attempt, marked_late), .optional = true},
    {JSON_FIELD("lateness", CHOICE, Attempt, lateness), .choices = lateness_names,
     .optional = true},
    {JSON_FIELD("seconds_late", SIGNED, Attempt, seconds_late), .optional = true},
    {JSON_FIELD("doubt", MESSAGE, Attempt, doubt), .optional = true},
    {JSON_FIELD("upload", TEXT, Attempt, upload), .optional = true},
    {0},
};

static json_t *score_or_null(bool scored, double score) {
    return scored ? json_of_number(score) : json_null();
}

static json_t *mark_to_json(const Mark *mark) {
    json_t *json = json_of_record(override_fields, &mark->override, LANG_EN);
    const Result *result = mark->result;
    if (result)
        json_object_update_new(
            json, json_pack("{ss si so sb so so}", "status", status_names[result->status],
                            "attempt", (int)result->attempt->number, "raw_score",
                            score_or_null(result_is_scored(result), result_score(result)), "late",
                            mark->late, "late_penalty", json_of_number(mark->penalty), "score",
                            score_or_null(mark->scored, mark->score)));
    return json;
}

static json_t *student_to_json(const Gradebook *gradebook, const Student *student) {
    json_t *json = json_of_record(student_fields, student, LANG_EN), *marks = json_array();
    for (size_t e = 0; e < gradebook->exercises.count; e++)
        json_array_append_new(marks, mark_to_json(&student->marks[e]));
    json_object_set_new(json, "marks", marks);
    if (gradebook->criteria.count) {
        json_t *hand_marks = json_array();
        for (size_t c = 0; c < gradebook->criteria.count; c++) {
            const HandMark mark = hand_mark_of(student, c);
            json_array_append_new(hand_marks, score_or_null(mark.given, mark.points));
        }
        json_object_set_new(json, "hand_marks", hand_marks);
    }
    if (student->adjustments.count)
        json_object_set_new(json, "adjustments",
                            JSON_OF_VEC(adjustment_fields, student->adjustments, LANG_EN));
    json_object_set_new(json, "total", score_or_null(student->scored, student->total));
    return json;
}

static json_t *attention_to_json(const Attention *attention) {
    const Result *result = attention->result;
    return json_pack("{so so so}", "user", json_of_text(result ? result->user : NULL), "source",
                     json_of_text(result ? result->source : NULL), "text",
                     json_of_message(attention->text, LANG_EN));
}

json_t *gradebook_to_json(const Gradebook *gradebook) {
    json_t *json = json_of_record(gradebook_fields, gradebook, LANG_EN);
    json_t *students = json_array(), *attention = json_array();
    for (size_t s = 0; s < gradebook->students.count; s++)
        json_array_append_new(students, student_to_json(gradebook, &gradebook->students.items[s]));
    for (size_t i = 0; i < gradebook->attention.count; i++)
        json_array_append_new(attention, attention_to_json(&gradebook->attention.items[i]));
    json_object_set_new(json, "exercises",
                        JSON_OF_VEC(exercise_fields, gradebook->exercises, LANG_EN));
    if (gradebook->criteria.count)
        json_object_set_new(json, "criteria",
                            JSON_OF_VEC(criterion_fields, gradebook->criteria, LANG_EN));
    json_object_set_new(json, "students", students);
    json_object_set_new(json, "notices", JSON_OF_VEC(notice_fields, gradebook->notices, LANG_EN));
    json_object_set_new(json, "attention", attention);
    if (gradebook->worksheet.platform != PLATFORM_NONE) {
        json_t *worksheet = json_of_record(worksheet_fields, &gradebook->worksheet, LANG_EN);
        json_object_set_new(worksheet, "rows",
                            JSON_OF_VEC(row_fields, gradebook->worksheet.rows, LANG_EN));
        if (gradebook->worksheet.has_scale)
            json_object_set_new(worksheet, "scale",
                                JSON_OF_VEC(step_fields, gradebook->worksheet.scale, LANG_EN));
        json_object_set_new(json, "worksheet", worksheet);
    }
    return json;
}

json_t *attempt_to_json(const Attempt *attempt) {
    json_t *json = json_of_record(attempt_fields, attempt, LANG_EN);
    json_object_set_new(
        json, "student",
        attempt->student == NO_STUDENT ? json_null() : json_integer((json_int_t)attempt->student));
    return json;
}

const Attempt *attempt_from_json(Arena *arena, const json_t *json, Error *error) {
    Attempt *attempt = ARENA_NEW(arena, Attempt, 1);
    const json_t *student = json_object_get(json, "student");
    attempt->student = json_is_integer(student) ? (size_t)json_integer_value(student) : NO_STUDENT;
    return json_get_fields(json, attempt_fields, attempt, arena, error) ? attempt : NULL;
}

static bool read_hand_marks(const Gradebook *gradebook, const json_t *json, Student *student,
                            Arena *arena, Error *error) {
    const json_t *marks = json_object_get(json, "hand_marks");
    if (json_array_size(marks) != gradebook->criteria.count ||
        gradebook->criteria.count > MOST_CRITERIA)
        return fail_user(error, "`hand_marks` and `criteria` do not agree");
    student->hand_marks = ARENA_NEW(arena, HandMark, gradebook->criteria.count);
    for (size_t c = 0; c < gradebook->criteria.count; c++) {
        const json_t *mark = json_array_get(marks, c);
        student->hand_marks[c] = (HandMark){json_is_number(mark), json_number_value(mark)};
    }
    return JSON_GET_VEC(json, "adjustments", adjustment_fields, student->adjustments, arena, error);
}

static bool read_marks(Gradebook *gradebook, const json_t *json, Arena *arena, Error *error) {
    const json_t *students = json_object_get(json, "students");
    for (size_t s = 0; s < gradebook->students.count; s++) {
        const json_t *marks = json_object_get(json_array_get(students, s), "marks");
        if (json_array_size(marks) != gradebook->exercises.count)
            return fail_user(error, "a student lacks `marks` for some problem");
        Student *student = &gradebook->students.items[s];
        if (!read_hand_marks(gradebook, json_array_get(students, s), student, arena, error))
            return false;
        student->marks = ARENA_NEW(arena, Mark, gradebook->exercises.count);
        for (size_t e = 0; e < gradebook->exercises.count; e++)
            if (!json_get_fields(json_array_get(marks, e), override_fields,
                                 &student->marks[e].override, arena, error))
                return false;
    }
    return true;
}

/* The first release saved notices without their text, but also as the last items of `attention`. */
static bool read_notices(Gradebook *gradebook, const json_t *json, Arena *arena, Error *error) {
    if (!JSON_GET_VEC(json, "notices", notice_fields, gradebook->notices, arena, error))
        return false;
    const json_t *attention = json_object_get(json, "attention");
    const size_t first = json_array_size(attention) - gradebook->notices.count;
    for (size_t i = 0; i < gradebook->notices.count; i++) {
        Message *notice = &gradebook->notices.items[i];
        const json_t *item = json_array_get(attention, first + i);
        if (!notice->packed && item && !json_get_fields(item, notice_fields, notice, arena, error))
            return false;
        if (!notice->packed) /* a shard has no `attention`, and there was only this kind */
            *notice = MSG("the overrides name a file that is not there");
    }
    return true;
}

static bool read_worksheet(Gradebook *gradebook, const json_t *json, Arena *arena, Error *error) {
    Worksheet *sheet = &gradebook->worksheet;
    if (!json)
        return true;
    if (!json_get_fields(json, worksheet_fields, sheet, arena, error) ||
        !JSON_GET_VEC(json, "scale", step_fields, sheet->scale, arena, error) ||
        !JSON_GET_VEC(json, "rows", row_fields, sheet->rows, arena, error))
        return false;
    if (!sheet->rows.count || !sheet->rows.items[0].count) {
        sheet->rows.count = 0;
        return true;
    }
    bool fits =
        sheet->header < sheet->rows.count && sheet->column < sheet->rows.items[sheet->header].count;
    for (size_t s = 0; s < gradebook->students.count; s++)
        fits &= gradebook->students.items[s].row < sheet->rows.count;
    return fits || fail_user(error, "`worksheet` lacks a row or a column");
}

bool gradebook_from_json(Results *results, const json_t *json, Error *error) {
    Arena *arena = &results->arena;
    Gradebook *gradebook = ARENA_NEW(arena, Gradebook, 1);
    if (!json_get_fields(json, gradebook_fields, gradebook, arena, error) ||
        !JSON_GET_VEC(json, "exercises", exercise_fields, gradebook->exercises, arena, error) ||
        !JSON_GET_VEC(json, "criteria", criterion_fields, gradebook->criteria, arena, error) ||
        !JSON_GET_VEC(json, "students", student_fields, gradebook->students, arena, error) ||
        !read_notices(gradebook, json, arena, error) ||
        !read_marks(gradebook, json, arena, error) ||
        !read_worksheet(gradebook, json_object_get(json, "worksheet"), arena, error) ||
        !gradebook_check(gradebook, results, error))
        return fail_within(error, "in `gradebook`");
    if (!results->shard)
        gradebook_tally(gradebook, results);
    results->gradebook = gradebook;
    return true;
}
