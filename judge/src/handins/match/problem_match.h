/* Finds the problem that a name in a path stands for. */
#pragma once

#include "config/assignment.h"
#include "handins/words.h"

#define NO_EXERCISE SIZE_MAX

typedef struct {
    Index names;  /* anywhere in a name: `sum`, `1013`, `过河卒` */
    Index labels; /* only at its end, and only among several problems: `A`, `p1` */
} ProblemIndex;

/* `problems` has one entry for each item of the assignment. */
ProblemIndex problem_index_of(Arena *arena, const Assignment *assignment,
                              const ProblemRecord *const *problems);

typedef struct {
    size_t exercise;   /* NO_EXERCISE if the text names none, or several */
    size_t start, end; /* the bytes that name it */
} ProblemMatch;

/* `stem` is a folder's name, or a file's without its ending. */
ProblemMatch problem_match(const ProblemIndex *index, Str stem);
/* The same, without the labels. */
ProblemMatch problem_match_by_name(const ProblemIndex *index, Str stem);
