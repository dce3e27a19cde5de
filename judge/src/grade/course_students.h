/* Tells which rows of several gradebooks are one student's. */
#pragma once

#include "model/course.h"

/* A student as one gradebook has them. The texts are those of its Student. */
typedef struct {
    size_t part, position; /* the second is in that gradebook, from 1 */
    const char *number, *name, *user;
    PartGrade grade;
} Enrolment;

typedef VEC(Enrolment) Enrolments;

/* Adds the course's students, in the order that they first appear. A number decides, and without
 * one a name that only one student has. Rows that may or may not be one student's stay apart, with
 * their gaps pending, and join the course's attention. */
void course_join_students(Arena *arena, Enrolments enrolments, Course *course);
