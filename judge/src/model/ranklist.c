#include "model/ranklist.h"

enum { FAILED_ATTEMPT_SECONDS = 20 * 60 };

typedef struct {
    int64_t start, end;
} ContestTime;

bool attempt_is_early(const Gradebook *gradebook, const Result *result) {
    return result->submitted && result->submitted < gradebook->terms.start;
}

static bool is_in_contest(const Gradebook *gradebook, const Result *result) {
    return result->attempt->student != NO_STUDENT && result_is_scored(result) &&
           !attempt_is_early(gradebook, result) && !attempt_is_late(gradebook, result);
}

static ContestTime time_of(const Results *results) {
    const Terms *terms = &results->gradebook->terms;
    ContestTime time = {terms->start, terms->deadline};
    for (size_t i = 0; i < results->submissions.count; i++) {
        const Result *result = &results->submissions.items[i];
        if (!result->submitted || !is_in_contest(results->gradebook, result))
            continue;
        time.start = time.start ? MIN(time.start, result->submitted) : result->submitted;
        time.end = MAX(time.end, result->submitted);
    }
    return (ContestTime){time.start, time.start ? MAX(time.start, time.end) : 0};
}

static void add_attempt(RankCell *cell, const Result *result, ContestTime time) {
    if (cell->solved || result->verdict == VERDICT_CE)
        return;
    if (result->verdict != VERDICT_AC) {
        cell->failed++;
        return;
    }
    cell->solved = true;
    cell->timed = result->submitted != 0;
    cell->seconds = (cell->timed ? result->submitted : time.end) - time.start;
}

/* A solution without a time stamp may have been the first, and then nobody is known to be. */
static void mark_first_solvers(Ranklist list, size_t exercise) {
    int64_t soonest = INT64_MAX;
    for (size_t s = 0; s < list.count; s++) {
        const RankCell *cell = &list.items[s].cells[exercise];
        if (cell->solved)
            soonest = MIN(soonest, cell->timed ? cell->seconds : -1);
    }
    for (size_t s = 0; s < list.count; s++) {
        RankCell *cell = &list.items[s].cells[exercise];
        cell->first = cell->timed && cell->seconds == soonest;
    }
}

static void play_contest(Ranklist list, const Results *results) {
    const ContestTime time = time_of(results);
    for (size_t i = 0; i < results->submissions.count; i++) {
        const Result *result = &results->submissions.items[i];
        if (is_in_contest(results->gradebook, result))
            add_attempt(&list.items[result->attempt->student].cells[result->attempt->exercise],
                        result, time);
    }
    for (size_t e = 0; e < results->gradebook->exercises.count; e++)
        mark_first_solvers(list, e);
}

static void sum_row(RankRow *row, size_t exercises, RanklistKind kind) {
    row->score = row->student->total;
    for (size_t e = 0; e < exercises; e++) {
        RankCell *cell = &row->cells[e];
        const Mark *mark = &row->student->marks[e];
        cell->scored = mark->scored;
        cell->score = mark->score;
        if (kind == RANK_BY_SCORE)
            cell->solved =
                mark->override.reason ? mark->score >= 100 : mark->result->verdict == VERDICT_AC;
        if (cell->solved) {
            row->solved++;
            row->penalty += cell->seconds + (int64_t)cell->failed * FAILED_ATTEMPT_SECONDS;
        }
    }
}

static int compare_standing(const RankRow *a, const RankRow *b, RanklistKind kind) {
    if (kind == RANK_BY_SCORE)
        return ORDER(b->student->scored, a->student->scored) ?: ORDER(b->score, a->score);
    if (a->solved != b->solved)
        return ORDER(b->solved, a->solved);
    return ORDER(a->penalty, b->penalty);
}

static int compare_rows(const void *left, const void *right, void *kind) {
    const RankRow *a = left, *b = right;
    const int order = compare_standing(a, b, *(const RanklistKind *)kind);
    return order ? order : ORDER(a->student, b->student);
}

Ranklist ranklist_of(Arena *arena, const Results *results, RanklistKind kind) {
    const Gradebook *gradebook = results->gradebook;
    const size_t count = gradebook->students.count;
    const Ranklist list = {ARENA_NEW(arena, RankRow, count), count, count};
    for (size_t s = 0; s < count; s++) {
        list.items[s].student = &gradebook->students.items[s];
        list.items[s].cells = ARENA_NEW(arena, RankCell, gradebook->exercises.count);
    }
    if (kind == RANK_ICPC)
        play_contest(list, results);
    for (size_t s = 0; s < count; s++)
        sum_row(&list.items[s], gradebook->exercises.count, kind);
    qsort_r(list.items, count, sizeof *list.items, compare_rows, &kind);
    for (size_t s = 0; s < count; s++) {
        RankRow *row = &list.items[s];
        const bool tied = s > 0 && compare_standing(row - 1, row, kind) == 0;
        if (kind == RANK_ICPC || row->student->scored)
            row->rank = tied ? row[-1].rank : (unsigned)s + 1;
    }
    return list;
}
