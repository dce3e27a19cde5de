/* The whole sum of one student's total, as both pages show it. */
#pragma once

#include "report/grade_sum.h"
#include "report/html/html.h"

/* The table, and after it the instructor's comments. */
void put_grade_sum(const Html *html, const Gradebook *gradebook, const Student *student,
                   Viewer viewer);
/* Whether that would tell more than the one score does. */
bool has_grade_sum(const Gradebook *gradebook, const Student *student);
