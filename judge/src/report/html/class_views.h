/* The views of index.html. All wording and markup is made here, in C; embedded/class.js only shows
 * one view at a time, and sorts, filters and pages its tables. */
#pragma once

#include "report/html/class_parts.h"

void put_missed_inputs(const ClassPage *page, const ProblemRecord *problem);
void put_overview(const ClassPage *page);
void put_problems(const ClassPage *page);
void put_status(const ClassPage *page);
void put_map(const ClassPage *page);
/* These two need a gradebook. */
void put_grades(const ClassPage *page);
void put_ranklist(const ClassPage *page);
/* Needs similarities. */
void put_copying(const ClassPage *page);

/* Appends KaTeX and the script that calls it, if a statement on the page has a formula. */
void add_formula_script(const ClassPage *page, Buf *script);
