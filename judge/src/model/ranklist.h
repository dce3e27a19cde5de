/* The standings of a tallied gradebook. */
#pragma once

#include "model/gradebook.h"

typedef struct {
    bool solved;
    bool scored;
    double score; /* as in the gradebook */
    /* The rest is set under RANK_ICPC alone. */
    unsigned failed; /* attempts that compiled, before the first AC */
    bool timed;      /* the first AC has a time stamp; else it is charged the whole contest */
    bool first;      /* it is known that nobody solved it sooner */
    int64_t seconds; /* from the start to the first AC */
} RankCell;

typedef struct {
    const Student *student;
    unsigned rank; /* equal rows share one; 0 under RANK_BY_SCORE if the total is blank */
    unsigned solved;
    int64_t penalty; /* seconds */
    double score;    /* the student's total */
    RankCell *cells; /* one for each exercise */
} RankRow;

typedef VEC(RankRow) Ranklist;

/* Every student, best first, ties in roster order. RANK_BY_SCORE ranks the totals of the gradebook.
 * RANK_ICPC counts only attempts from the start to the deadline. Without a start time, the clock
 * starts at the first submission. */
Ranklist ranklist_of(Arena *arena, const Results *results, RanklistKind kind);
/* Whether it has a time stamp from before the assignment's start. */
bool attempt_is_early(const Gradebook *gradebook, const Result *result);
