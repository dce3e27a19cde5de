/* The standings of a tallied gradebook. */
#pragma once

#include "model/gradebook.h"

typedef struct {
    bool solved, first; /* `first`: nobody solved it sooner */
    unsigned failed;    /* attempts before the first AC, or all of them if unsolved */
    int64_t seconds;    /* from the start to the first AC; 0 if either time is unknown */
    bool scored;
    double score; /* the best attempt's, less its late penalty; or the override's */
} RankCell;

typedef struct {
    const Student *student;
    unsigned rank; /* equal rows share one */
    unsigned solved;
    int64_t penalty; /* seconds */
    double score;    /* the weighted sum of the cells' scores */
    RankCell *cells; /* one for each exercise */
} RankRow;

typedef VEC(RankRow) Ranklist;

/* Every student, best first, ties in roster order. Under RANK_ICPC late attempts do not count.
 * Without a start time, the clock starts at the first submission. */
Ranklist ranklist_of(Arena *arena, const Results *results, RanklistKind kind);
