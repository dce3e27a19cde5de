#include "report/grade_sum.h"

#include <math.h>

#include "base/units.h"
#include "report/outcome.h"

enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR };

typedef struct {
    Arena *arena;
    const Gradebook *gradebook;
    Viewer viewer;
    Lang lang;
    bool is_brief;
} SumWriter;

#define ADD_STEP(writer, line, id, ...)                                                            \
    ARENA_PUSH((writer)->arena, &(line)->steps,                                                    \
               arena_printf((writer)->arena, TR(writer, id), __VA_ARGS__))

/* `2 days 3 h`, `1 h 5 min` or `1 min`. A minute that has begun counts. */
static const char *span_text(const SumWriter *writer, int64_t seconds) {
    const size_t minutes = (size_t)((seconds + MINUTE - 1) / MINUTE);
    const size_t days = minutes / (DAY / MINUTE), hours = minutes / (HOUR / MINUTE) % 24;
    AUTO(buf_free) Buf text = {0};
    if (days)
        buf_printf(&text, TR_PLURAL(writer, "%zu day", "%zu days", days), days);
    buf_puts(&text, days && hours ? " " : "");
    if (hours)
        buf_printf(&text, TR(writer, "%zu h"), hours);
    buf_puts(&text, text.len && minutes % 60 ? " " : "");
    if (minutes % 60)
        buf_printf(&text, TR(writer, "%zu min"), minutes % 60);
    return arena_strdup(writer->arena, buf_str(&text).data);
}

static void add_times(const SumWriter *writer, const Mark *mark, SumLine *line) {
    const Result *result = mark->result;
    const int64_t deadline = writer->gradebook->terms.deadline;
    if (mark->override.deadline)
        ADD_STEP(writer, line, "deadline extended to %s",
                 format_datetime(mark->override.deadline).text);
    else if (deadline)
        ADD_STEP(writer, line, "deadline %s", format_datetime(deadline).text);
    if (result->submitted && (deadline || mark->override.deadline || mark->late))
        ADD_STEP(writer, line, "handed in %s", format_datetime(result->submitted).text);
}

static void add_lateness(const SumWriter *writer, const Mark *mark, SumLine *line) {
    const Gradebook *gradebook = writer->gradebook;
    const LatePolicy policy = gradebook->terms.late;
    const Result *result = mark->result;
    if (!writer->is_brief)
        add_times(writer, mark, line);
    if (result->attempt->lateness == LATENESS_UNKNOWN && policy.percent > 0) {
        ARENA_PUSH(writer->arena, &line->steps, TR(writer, "how late it is awaits a decision"));
        return;
    }
    if (!mark->late)
        return;
    const int64_t seconds = attempt_seconds_late(gradebook, result);
    if (seconds == 1 && !result->submitted)
        ARENA_PUSH(writer->arena, &line->steps, TR(writer, "marked as late"));
    else
        ADD_STEP(writer, line, "%s late", span_text(writer, seconds));
    if (mark->penalty <= 0)
        return;
    const size_t periods = (size_t)attempt_periods_late(gradebook, result);
    const char *rule = arena_printf(writer->arena, "%g%%", policy.percent);
    if (policy.period == DAY)
        rule = arena_printf(
            writer->arena,
            TR_PLURAL(writer, "%zu day at %g%% a day", "%zu days at %g%% a day", periods), periods,
            policy.percent);
    else if (policy.period)
        rule = arena_printf(writer->arena, TR(writer, "%zu × %s at %g%% each"), periods,
                            span_text(writer, policy.period), policy.percent);
    ADD_STEP(writer, line, "late penalty, %s: %g - %g = %g", rule, result_score(result),
             mark->penalty, mark->score);
}

static void add_judged_score(const SumWriter *writer, const Mark *mark, SumLine *line) {
    const Result *result = mark->result;
    if (!result_is_scored(result)) {
        const bool is_private = writer->viewer == FOR_STUDENT && result->status != STATUS_MISSING &&
                                result->status != STATUS_UNREADABLE;
        ARENA_PUSH(writer->arena, &line->steps,
                   is_private ? TR(writer, "not graded yet") : outcome_label(result, writer->lang));
        return;
    }
    if (mark->attempts > 1)
        ADD_STEP(writer, line, "attempt %u of %zu", result->attempt->number, mark->attempts);
    for (size_t i = 0; result->score.count > 1 && i < result->score.count; i++) {
        const ScorePart *part = &result->score.items[i];
        ADD_STEP(writer, line, "%s: %g of %g", part->name, part->earned, part->possible);
    }
    ADD_STEP(writer, line, "%s, %g of 100", outcome_label(result, writer->lang),
             result_score(result));
    add_lateness(writer, mark, line);
}

static SumLine exercise_line(const SumWriter *writer, const Exercise *exercise, const Mark *mark) {
    SumLine line = {.title = exercise->name,
                    .has_points = mark->scored,
                    .points = round(exercise_points(exercise, mark->score) * 100) / 100,
                    .most = exercise->weight};
    if (!mark->override.reason) {
        add_judged_score(writer, mark, &line);
    } else {
        ADD_STEP(writer, &line, "%g of 100, set by the instructor", mark->score);
        if (writer->viewer == FOR_INSTRUCTOR)
            ARENA_PUSH(writer->arena, &line.steps, mark->override.reason);
    }
    if (mark->scored && exercise->weight != 100 && !writer->is_brief)
        ADD_STEP(writer, &line, "%g%% of the weight %g", mark->score, exercise->weight);
    return line;
}

static SumLine adjustment_line(const SumWriter *writer, double points, const char *why) {
    SumLine line = {.title = points > 0 ? TR(writer, "Points added") : TR(writer, "Points taken"),
                    .has_points = true,
                    .is_adjustment = true,
                    .points = points};
    ARENA_PUSH(writer->arena, &line.steps, why);
    return line;
}

static GradeSum sum_of(SumWriter writer, const Student *student) {
    Arena *arena = writer.arena;
    const Gradebook *gradebook = writer.gradebook;
    const Lang lang = writer.lang;
    GradeSum sum = {0};
    for (size_t e = 0; e < gradebook->exercises.count; e++)
        ARENA_PUSH(arena, &sum,
                   exercise_line(&writer, &gradebook->exercises.items[e], &student->marks[e]));
    for (size_t c = 0; c < gradebook->criteria.count; c++) {
        const HandMark mark = hand_mark_of(student, c);
        SumLine line = {.title = gradebook->criteria.items[c].name,
                        .has_points = mark.given,
                        .points = mark.points,
                        .most = gradebook->criteria.items[c].points};
        ARENA_PUSH(arena, &line.steps,
                   mark.given ? tr(lang, "marked by hand") : tr(lang, "not marked yet"));
        ARENA_PUSH(arena, &sum, line);
    }
    for (size_t i = 0; i < student->adjustments.count; i++) {
        const Adjustment *adjustment = &student->adjustments.items[i];
        if (adjustment->points != 0)
            ARENA_PUSH(arena, &sum,
                       adjustment_line(&writer, adjustment->points, adjustment->comment));
    }
    double plain = 0;
    for (size_t i = 0; i < sum.count; i++)
        plain += sum.items[i].points;
    if (student->scored && plain < -0.005)
        ARENA_PUSH(arena, &sum,
                   adjustment_line(&writer, -plain, tr(lang, "a total is never below 0")));
    return sum;
}

GradeSum grade_sum_of(Arena *arena, const Gradebook *gradebook, const Student *student,
                      Viewer viewer, Lang lang) {
    return sum_of((SumWriter){arena, gradebook, viewer, lang, false}, student);
}

const char *comments_on(Arena *arena, const Student *student) {
    AUTO(buf_free) Buf text = {0};
    buf_add(&text, str_of(student->comment));
    for (size_t i = 0; i < student->adjustments.count; i++)
        if (student->adjustments.items[i].points == 0)
            buf_printf(&text, "%s%s", text.len ? "\n" : "", student->adjustments.items[i].comment);
    return text.len ? arena_strdup(arena, text.data) : NULL;
}

void add_grade_summary(Buf *out, const Gradebook *gradebook, const Student *student, bool brief,
                       Lang lang) {
    AUTO(arena_free) Arena arena = {0};
    if (student->scored)
        buf_printf(out, "%s %g / %g\n", tr(lang, "Total:"), student->total, gradebook->points);
    const GradeSum sum = sum_of((SumWriter){&arena, gradebook, FOR_STUDENT, lang, brief}, student);
    for (const SumLine *line = sum.items; line < sum.items + sum.count; line++) {
        buf_printf(out, "%s:", line->title);
        if (line->is_adjustment)
            buf_printf(out, " %g", fabs(line->points));
        else if (line->has_points)
            buf_printf(out, " %g / %g", line->points, line->most);
        for (size_t i = 0; i < line->steps.count; i++)
            buf_printf(out, "%s%s", i ? "; " : " (", line->steps.items[i]);
        buf_puts(out, ")\n");
    }
    const char *comments = comments_on(&arena, student);
    if (comments)
        buf_printf(out, "%s\n", comments);
}
