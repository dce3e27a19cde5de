/* A tallied course for the terminal and for spreadsheets. */
#pragma once

#include "base/error.h"
#include "model/course.h"
#include "report/terminal/terminal.h"

/* `folder` is where the sheets were written. */
void print_course(const Terminal *term, const Course *course, const char *folder);
/* grades.csv and grades.xlsx. */
bool write_course_sheets(const char *folder, const Course *course, Lang lang, Error *error);
