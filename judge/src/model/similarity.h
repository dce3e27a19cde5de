/* Submissions that look alike. A lead for a person: nothing here changes a score. */
#pragma once

#include "model/result.h"

/* Code that every student was given. */
typedef struct {
    const char *problem; /* the `name` of its ProblemRecord */
    Str text;            /* as UTF-8 */
} Starter;

typedef VEC(Starter) Starters;

/* Lines count from 1, and `last` belongs to the span. */
typedef struct {
    unsigned file; /* in Result.files */
    unsigned first, last;
} LineSpan;

/* One stretch of code, as it stands on each side of a pair. */
typedef struct {
    LineSpan sides[2];
} Passage;

/* Programs from outside the class, which were not judged. Each has only its problem, user, source,
 * time, language and the names and texts of its files, and none owns memory. */
typedef VEC(Result) EarlierPrograms;

/* Two students' submissions to one problem. */
typedef struct {
    size_t
        sides[2]; /* in Results.submissions; the second may count on, into the earlier programs */
    unsigned percent; /* from 1 to 100 */
    VEC(Passage) passages;
} SimilarPair;

typedef struct Similarities {
    Starters starters;       /* what was left out; kept so that merged shards can be compared */
    EarlierPrograms earlier; /* in a shard, all of them; else those that are in a pair */
    VEC(SimilarPair) pairs;  /* the most alike first */
} Similarities;

static inline bool is_earlier_side(const Results *results, size_t side) {
    return side >= results->submissions.count;
}

/* What one of a pair's `sides` stands for. */
static inline const Result *side_of_pair(const Results *results, size_t side) {
    return is_earlier_side(results, side)
               ? &results->similarities->earlier.items[side - results->submissions.count]
               : &results->submissions.items[side];
}

/* For each submission, the highest percentage of a pair that it is in, or 0. On the heap. */
unsigned *similarity_percents(const Results *results);
/* The same, but each attempt gets the highest of its student's attempts at that problem, so that a
 * later attempt hides no copy. */
unsigned *similarity_percents_by_student(const Results *results);
