/* How a student's total comes about, in words, for every report. The texts hold users' bytes:
 * escape them. */
#pragma once

#include "model/gradebook.h"
#include "report/visibility.h"

/* A problem, a mark given by hand, or an adjustment. */
typedef struct {
    const char *title;
    Words steps;     /* how its points come about, in order */
    bool has_points; /* false: blank, which is not zero */
    bool is_adjustment;
    double points, most;
} SumLine;

typedef VEC(SumLine) GradeSum;

/* The lines that add up to the total of a student of a tallied gradebook. */
GradeSum grade_sum_of(Arena *arena, const Gradebook *gradebook, const Student *student,
                      Viewer viewer, Lang lang);
/* What the instructor wrote to the student, in the sheet and in overrides, one to a line. NULL if
 * there is nothing. */
const char *comments_on(Arena *arena, const Student *student);
/* Appends the total, the sum and the comments as the student sees them, a line for each. A
 * `brief` one leaves out the times and the weighting. */
void add_grade_summary(Buf *out, const Gradebook *gradebook, const Student *student, bool brief,
                       Lang lang);
