/* What a student is shown leaves out everything that could carry the data of a hidden group. */
#pragma once

#include "model/result.h"

typedef enum { FOR_INSTRUCTOR, FOR_STUDENT } Viewer;

/* Whether nothing is kept from `viewer`. If something is, so is a hunt's input, which may derive
 * from a hidden one. */
bool may_see_all(const ProblemRecord *problem, Viewer viewer);
/* Whether `viewer` may learn more of a test than its verdict. Even time and memory can carry data:
 * an MLE states the amount that the program asked for. */
bool may_see_test(const ProblemRecord *problem, size_t test, Viewer viewer);
/* False for NULL. */
bool may_see_example(const Result *result, const Counterexample *example, Viewer viewer);
bool may_see_note(const Result *result, const Note *note, Viewer viewer);
/* A note that may be seen, without the replacement if the assignment keeps that from students. */
Note note_as_shown(const Results *results, const Note *note, Viewer viewer);
/* Copies with only what a student may see of one submission, or of each. They point into `results`
 * and `arena`, and are not to be freed. */
Result result_for_student(Arena *arena, const Results *results, const Result *result);
Results results_for_students(Arena *arena, const Results *results);
