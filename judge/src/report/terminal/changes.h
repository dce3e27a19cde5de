/* Whose result differs from one grading to the next. */
#pragma once

#include "model/gradebook.h"
#include "report/terminal/terminal.h"

/* What counted for one student on one exercise, or with an empty `exercise` their total. */
typedef struct {
    const char *user, *name, *exercise;
    const char *outcome; /* a verdict's code or a status */
    bool scored;
    double score;
} Standing;

typedef VEC(Standing) Standings;

/* Of a tallied gradebook, by user and exercise. They point into nothing but `arena`. */
Standings standings_of(Arena *arena, const Gradebook *gradebook);
void print_changes(const Terminal *term, Standings before, const Gradebook *after);
