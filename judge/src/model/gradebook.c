#include "model/gradebook.h"

#include <math.h>
#include <time.h>

const char *const counting_names[] = {"last", "best", NULL};
const char *const fix_disclosure_names[] = {"whole", "line", NULL};
const char *const ranklist_names[] = {"score", "icpc", NULL};
const char *const lateness_names[] = {"stamp", "given", "unknown", NULL};
const char *const platform_names[] = {"none", "moodle", "canvas", NULL};

static double to_hundredths(double value) {
    return round(value * 100) / 100;
}

static Mark *mark_of(const Gradebook *gradebook, const Attempt *attempt) {
    return &gradebook->students.items[attempt->student].marks[attempt->exercise];
}

const Mark *mark_of_result(const Results *results, const Result *result) {
    const bool has_student =
        results->gradebook && result->attempt && result->attempt->student != NO_STUDENT;
    return has_student ? mark_of(results->gradebook, result->attempt) : NULL;
}

static int64_t utc_offset(int64_t seconds) {
    struct tm local = {0};
    localtime_r(&(time_t){seconds}, &local);
    return local.tm_gmtoff;
}

void gradebook_note_clock_changes(const Gradebook *gradebook, Results *results) {
    for (size_t i = 0; gradebook->terms.late.calendar && i < results->submissions.count; i++) {
        Result *result = &results->submissions.items[i];
        if (result->attempt->student == NO_STUDENT || !result->submitted)
            continue;
        const int64_t deadline =
            mark_of(gradebook, result->attempt)->override.deadline ?: gradebook->terms.deadline;
        if (!deadline || result->submitted <= deadline ||
            result->attempt->lateness != LATENESS_BY_STAMP)
            continue;
        Attempt *attempt = ARENA_NEW(&results->arena, Attempt, 1);
        *attempt = *result->attempt;
        attempt->clock_change = utc_offset(result->submitted) - utc_offset(deadline);
        result->attempt = attempt;
    }
}

int64_t attempt_seconds_late(const Gradebook *gradebook, const Result *result) {
    if (result->attempt->lateness != LATENESS_BY_STAMP)
        return MAX(result->attempt->seconds_late, 0);
    const int64_t extension = mark_of(gradebook, result->attempt)->override.deadline;
    const int64_t deadline = extension ?: gradebook->terms.deadline;
    if (deadline && result->submitted)
        return MAX(result->submitted - deadline, 0);
    return result->attempt->marked_late && !extension;
}

bool attempt_is_late(const Gradebook *gradebook, const Result *result) {
    return attempt_seconds_late(gradebook, result) > 0;
}

double attempt_periods_late(const Gradebook *gradebook, const Result *result) {
    const int64_t period = gradebook->terms.late.period;
    const double on_the_clock =
        (double)attempt_seconds_late(gradebook, result) + (double)result->attempt->clock_change;
    return period ? MAX(ceil(on_the_clock / (double)period), 1) : 1;
}

double attempt_penalty(const Gradebook *gradebook, const Result *result) {
    if (!result_is_scored(result) || !attempt_is_late(gradebook, result))
        return 0;
    const double percent = gradebook->terms.late.percent * attempt_periods_late(gradebook, result);
    return to_hundredths(result_score(result) * MIN(percent, 100) / 100);
}

static double net_score(const Gradebook *gradebook, const Result *result) {
    return result_is_scored(result)
               ? to_hundredths(result_score(result) - attempt_penalty(gradebook, result))
               : -1;
}

/* Whether a later attempt counts in place of an earlier one. An attempt that the judge failed on
 * may be the best, so it leaves the mark blank unless another has the full score. */
static bool supersedes(const Gradebook *gradebook, const Result *later, const Result *earlier) {
    if (gradebook->terms.counting == COUNT_LAST)
        return true;
    if (earlier->status == STATUS_ERROR)
        return net_score(gradebook, later) >= 100;
    if (later->status == STATUS_ERROR)
        return net_score(gradebook, earlier) < 100;
    return net_score(gradebook, later) >= net_score(gradebook, earlier);
}

static void score_mark(const Gradebook *gradebook, Mark *mark) {
    mark->late = attempt_is_late(gradebook, mark->result);
    mark->penalty = attempt_penalty(gradebook, mark->result);
    const bool awaits_penalty =
        mark->result->attempt->lateness == LATENESS_UNKNOWN && gradebook->terms.late.percent > 0;
    mark->scored = mark->override.reason || (result_is_scored(mark->result) && !awaits_penalty);
    if (mark->override.reason)
        mark->score = mark->override.score;
    else if (mark->scored)
        mark->score = net_score(gradebook, mark->result);
}

double adjustments_total(const Student *student) {
    double total = 0;
    for (size_t i = 0; i < student->adjustments.count; i++)
        total += student->adjustments.items[i].points;
    return to_hundredths(total);
}

/* Nobody waits for the marks of a student who handed in nothing and has none of them. */
static bool awaits_mark(const Gradebook *gradebook, const Student *student, size_t criterion) {
    bool has_work = false;
    for (size_t e = 0; e < gradebook->exercises.count; e++) {
        const Mark *mark = &student->marks[e];
        has_work |= mark->scored && (mark->result->status != STATUS_MISSING || mark->score > 0);
    }
    for (size_t c = 0; c < gradebook->criteria.count; c++)
        has_work |= hand_mark_of(student, c).given;
    return has_work && !hand_mark_of(student, criterion).given;
}

/* A score has two decimals, so a third of 300 points would otherwise come to 99.99. */
double exercise_points(const Exercise *exercise, double score) {
    const double points = score * exercise->weight / 100, lost = 0.005 * exercise->weight / 100;
    return exercise->weight > 100 && fabs(points - round(points)) <= lost ? round(points) : points;
}

static void score_student(const Gradebook *gradebook, Student *student) {
    bool any = false, undecided = false;
    double total = 0;
    for (size_t e = 0; e < gradebook->exercises.count; e++) {
        Mark *mark = &student->marks[e];
        score_mark(gradebook, mark);
        any |= mark->scored;
        undecided |= !mark->scored && mark->result->status != STATUS_MISSING;
        total += exercise_points(&gradebook->exercises.items[e], mark->score);
    }
    for (size_t c = 0; c < gradebook->criteria.count; c++) {
        any |= hand_mark_of(student, c).given;
        undecided |= awaits_mark(gradebook, student, c);
        total += hand_mark_of(student, c).points;
    }
    total += adjustments_total(student);
    student->pending = undecided;
    student->scored = any && !undecided;
    student->total = student->scored && total > 0 ? to_hundredths(total) : 0;
}

/* A score set by hand settles a matter, and so does a later attempt that counts instead. */
static bool is_settled(const Gradebook *gradebook, const Result *result) {
    if (result->attempt->student == NO_STUDENT)
        return false;
    const Mark *mark = mark_of(gradebook, result->attempt);
    if (mark->override.reason)
        return true;
    if (mark->result == result || result->status == STATUS_ERROR)
        return false;
    return gradebook->terms.counting == COUNT_LAST || mark->score >= 100;
}

static void list_missing_marks(Gradebook *gradebook, size_t criterion, Arena *arena) {
    const char *name = gradebook->criteria.items[criterion].name, *first = NULL;
    size_t count = 0;
    for (size_t s = 0; s < gradebook->students.count; s++)
        if (awaits_mark(gradebook, &gradebook->students.items[s], criterion) && !count++)
            first = gradebook->students.items[s].user;
    if (!count)
        return;
    gradebook->awaits_marks = true;
    const Message text =
        count == 1
            ? message_new(arena, "%s has no mark for `%s` yet, and so no total", first, name)
            : message_new(arena, "%s and %zu more have no mark for `%s` yet, and so no total",
                          first, count - 1, name);
    ARENA_PUSH(arena, &gradebook->attention, (Attention){.text = text});
}

static void list_attention(Gradebook *gradebook, Results *results) {
    for (size_t i = 0; i < results->submissions.count; i++) {
        const Result *result = &results->submissions.items[i];
        const Message text =
            result->status == STATUS_GRADED ? result->attempt->doubt : result->reason;
        if (text.packed && !is_settled(gradebook, result))
            ARENA_PUSH(&results->arena, &gradebook->attention, (Attention){result, text});
    }
    for (size_t c = 0; c < gradebook->criteria.count; c++)
        list_missing_marks(gradebook, c, &results->arena);
    for (size_t i = 0; i < gradebook->notices.count; i++)
        ARENA_PUSH(&results->arena, &gradebook->attention,
                   (Attention){.text = gradebook->notices.items[i]});
}

double gradebook_points(const Gradebook *gradebook) {
    double points = 0;
    for (size_t e = 0; e < gradebook->exercises.count; e++)
        points += gradebook->exercises.items[e].weight;
    for (size_t c = 0; c < gradebook->criteria.count; c++)
        points += gradebook->criteria.items[c].points;
    return points;
}

bool gradebook_has_total(const Gradebook *gradebook) {
    return gradebook->exercises.count > 1 || gradebook_points(gradebook) != 100 ||
           gradebook->criteria.count || gradebook->has_adjustments;
}

bool is_excused(const Gradebook *gradebook, const Student *student) {
    const Worksheet *sheet = &gradebook->worksheet;
    const Words cells = sheet->rows.count ? sheet->rows.items[student->row] : (Words){0};
    return sheet->column < cells.count && str_among(str_of(cells.items[sheet->column]), "EX N/A");
}

void gradebook_tally(Gradebook *gradebook, Results *results) {
    gradebook->points = gradebook_points(gradebook);
    for (size_t i = 0; i < results->submissions.count; i++) {
        const Result *result = &results->submissions.items[i];
        if (result->attempt->student == NO_STUDENT)
            continue;
        Mark *mark = mark_of(gradebook, result->attempt);
        mark->attempts += result->status != STATUS_MISSING;
        if (!mark->result || supersedes(gradebook, result, mark->result))
            mark->result = result;
    }
    for (size_t s = 0; s < gradebook->students.count; s++) {
        Student *student = &gradebook->students.items[s];
        score_student(gradebook, student);
        gradebook->has_comments |= student->comment || student->adjustments.count;
        for (size_t i = 0; i < student->adjustments.count; i++)
            gradebook->has_adjustments |= student->adjustments.items[i].points != 0;
    }
    list_attention(gradebook, results);
}

static bool check_attempts(const Gradebook *gradebook, const Results *results, Error *error) {
    if (gradebook->exercises.count != results->problems.count || !results->problems.count)
        return fail_user(error, "`exercises` and `problems` do not agree");
    for (size_t i = 0; i < results->submissions.count; i++) {
        const Result *result = &results->submissions.items[i];
        const Attempt *attempt = result->attempt;
        if (!attempt || attempt->exercise >= gradebook->exercises.count ||
            result->problem != results->problems.items[attempt->exercise] ||
            (attempt->student != NO_STUDENT && attempt->student >= gradebook->students.count))
            return fail_user(error, "submission %zu has no place in the gradebook", i + 1);
    }
    return true;
}

static bool check_every_student_listed(const Gradebook *gradebook, const Results *results,
                                       Error *error) {
    const size_t exercises = gradebook->exercises.count;
    AUTO_FREE bool *seen = xcalloc(gradebook->students.count, exercises * sizeof *seen);
    for (size_t i = 0; i < results->submissions.count; i++) {
        const Attempt *attempt = results->submissions.items[i].attempt;
        if (attempt->student != NO_STUDENT)
            seen[attempt->student * exercises + attempt->exercise] = true;
    }
    for (size_t i = 0; i < gradebook->students.count * exercises; i++)
        if (!seen[i])
            return fail_user(error, "%s is not among the submissions",
                             gradebook->students.items[i / exercises].user);
    return true;
}

bool gradebook_check(const Gradebook *gradebook, const Results *results, Error *error) {
    return check_attempts(gradebook, results, error) &&
           (results->shard || check_every_student_listed(gradebook, results, error));
}
