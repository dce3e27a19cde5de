#include "model/ranklist.h"

#include <math.h>

enum { FAILED_ATTEMPT_SECONDS = 20 * 60 };

static int64_t start_of(const Results *results) {
    int64_t start = results->gradebook->terms.start;
    if (start)
        return start;
    for (size_t i = 0; i < results->submissions.count; i++) {
        const int64_t submitted = results->submissions.items[i].submitted;
        if (submitted && (!start || submitted < start))
            start = submitted;
    }
    return start;
}

static void add_attempt(RankCell *cell, const Result *result, double penalty, int64_t start) {
    cell->score = MAX(cell->score, result_score(result) - penalty);
    cell->scored = true;
    if (cell->solved)
        return;
    cell->solved = result->verdict == VERDICT_AC;
    if (cell->solved)
        cell->seconds = MAX(result->submitted - start, 0);
    else
        cell->failed++;
}

static void fill_cells(Ranklist list, const Results *results, RanklistKind kind) {
    const Gradebook *gradebook = results->gradebook;
    const int64_t start = start_of(results);
    AUTO_FREE int64_t *soonest = xcalloc(gradebook->exercises.count, sizeof *soonest);
    for (size_t i = 0; i < results->submissions.count; i++) {
        const Result *result = &results->submissions.items[i];
        const Attempt *attempt = result->attempt;
        if (attempt->student == NO_STUDENT || !result_is_scored(result) ||
            (kind == RANK_ICPC && attempt_is_late(gradebook, result)))
            continue;
        add_attempt(&list.items[attempt->student].cells[attempt->exercise], result,
                    attempt_penalty(gradebook, result), start);
        int64_t *first = &soonest[attempt->exercise];
        if (result->verdict == VERDICT_AC && result->submitted &&
            (!*first || result->submitted < *first))
            *first = result->submitted;
    }
    for (size_t i = 0; i < results->submissions.count; i++) {
        const Result *result = &results->submissions.items[i];
        const Attempt *attempt = result->attempt;
        if (attempt->student != NO_STUDENT && result->verdict == VERDICT_AC && result->submitted &&
            result->submitted == soonest[attempt->exercise]) {
            RankCell *cell = &list.items[attempt->student].cells[attempt->exercise];
            cell->first = cell->solved;
        }
    }
}

static void sum_row(RankRow *row, const Gradebook *gradebook) {
    for (size_t e = 0; e < gradebook->exercises.count; e++) {
        RankCell *cell = &row->cells[e];
        const Override *override = &row->student->marks[e].override;
        if (override->reason) {
            cell->scored = true;
            cell->score = override->score;
        }
        row->score += cell->score * gradebook->exercises.items[e].weight;
        if (cell->solved) {
            row->solved++;
            row->penalty += cell->seconds + (int64_t)cell->failed * FAILED_ATTEMPT_SECONDS;
        }
    }
    row->score = round(row->score) / 100;
}

static int compare_standing(const RankRow *a, const RankRow *b, RanklistKind kind) {
    if (kind == RANK_BY_SCORE)
        return ORDER(b->score, a->score);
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
    fill_cells(list, results, kind);
    for (size_t s = 0; s < count; s++)
        sum_row(&list.items[s], gradebook);
    qsort_r(list.items, count, sizeof *list.items, compare_rows, &kind);
    for (size_t s = 0; s < count; s++) {
        RankRow *row = &list.items[s];
        const bool tied = s > 0 && compare_standing(row - 1, row, kind) == 0;
        row->rank = tied ? row[-1].rank : (unsigned)s + 1;
    }
    return list;
}
