/* Several assignments' totals, joined into one total for each student. */
#pragma once

#include "base/message.h"

typedef struct {
    const char *name;
    double points; /* that its own totals are out of */
    double worth;  /* the points that it has in the course: its weight, else `points` */
    bool never_dropped;
} CoursePart;

typedef enum {
    GRADE_MISSING, /* nothing was handed in, or the student is not in that gradebook */
    GRADE_SCORED,
    GRADE_PENDING, /* it awaits a decision or a mark */
    GRADE_EXCUSED,
} GradeState;

/* One student in one assignment. */
typedef struct {
    GradeState state;
    double total; /* out of the part's `points` */

    bool dropped;
} PartGrade;

typedef struct {
    const char *number, *name; /* either may be "" */
    PartGrade *grades;         /* one for each part */

    bool scored; /* false: blank, as nothing was scored, or a part is pending */
    double total, out_of;
} CourseStudent;

/* In PartGrade and CourseStudent, what follows the blank line is set by course_tally. */
typedef struct {
    VEC(CoursePart) parts;
    VEC(CourseStudent) students;
    size_t drops; /* how many of each student's lowest parts do not count */
    VEC(Message) attention;
} Course;

/* A missing part earns nothing, and an excused one is left out. */
void course_tally(Course *course);
