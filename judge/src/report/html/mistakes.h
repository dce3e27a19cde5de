/* A class, grouped by what went wrong. */
#pragma once

#include "model/gradebook.h"

typedef VEC(const Result *) ResultList;

/* Submissions that share a mistake. */
typedef struct {
    ResultList results;
    /* What they fail: groups, or tests if parts_are_tests. Empty: they do not compile. */
    VEC(size_t) parts;
    bool is_whole;    /* every other test was run, and passed */
    const Note *note; /* the first one's, when a kind of note is what they share; else NULL */
} Mistake;

/* The largest first, and of equals the narrowest. */
typedef VEC(Mistake) Mistakes;

/* The problem's graded submissions that count: one for each student, if there is a gradebook. */
ResultList counted_results(Arena *arena, const Results *results, const ProblemRecord *problem);

size_t count_passing(ResultList results, size_t test);

/* Whether the problem's groups say nothing: it has one, or samples and then all its `tests`. */
static inline bool parts_are_tests(const ProblemRecord *problem) {
    return problem->groups.count == 1 ||
           (problem->groups.count == 2 && streq(problem->groups.items[1].name, "tests"));
}

static inline size_t part_count(const ProblemRecord *problem) {
    return parts_are_tests(problem) ? problem->tests.count : problem->groups.count;
}

/* Each submission that was not accepted is in exactly one. */
Mistakes mistakes_by_failure(Arena *arena, ResultList results);
/* One for each kind of change that fixes make. */
Mistakes mistakes_by_fix(Arena *arena, ResultList results);
/* One for each other kind of note. */
Mistakes mistakes_by_note(Arena *arena, ResultList results);
