/* Finds the problem that a name in a path stands for. */
#pragma once

#include "handins/words.h"
#include "config/assignment.h"

#define NO_EXERCISE SIZE_MAX

typedef struct {
    Index names;  /* anywhere in a name: `sum`, `1013`, `过河卒` */
    Index labels; /* only at its end, and only among several problems: `A`, `p1` */
} Topics;

/* `problems` has one entry for each item of the assignment. */
Topics topics_of(Arena *arena, const Assignment *assignment, const ProblemRecord *const *problems);

typedef struct {
    size_t exercise;   /* NO_EXERCISE if the text names none, or several */
    size_t start, end; /* the bytes that name it */
} Topic;

/* `stem` is a folder's name, or a file's without its ending. */
Topic topic_of(const Topics *topics, Str stem);
/* The same, without the labels. */
Topic topic_by_name(const Topics *topics, Str stem);
