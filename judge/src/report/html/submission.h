/* One submission in full, as both the class page and a student's feedback show it. */
#pragma once

#include "model/gradebook.h"
#include "report/html/html.h"
#include "report/visibility.h"

/* The outcome, score, notes, failures, tests and sources, and what they were judged with. A student
 * is also spared every text that was written for the instructor, as it may name others. */
void put_submission(const Html *html, const Results *results, const Result *result, Viewer viewer);
/* Only its files, under a heading. */
void put_sources(const Html *html, const Result *result, Viewer viewer);
