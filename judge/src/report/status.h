/* SHUOJ's problem heading and status table, for a terminal. */
#pragma once

#include "model/result.h"
#include "report/terminal.h"

/* Title, limits, rule set, and how many of `results` submitted and solved it. */
void print_heading(const Terminal *term, const ProblemRecord *problem, const Results *results);
/* The rows of one problem, or of all if it is NULL. A RunID is a place in `results`, from 1. */
void print_status_table(const Terminal *term, const ProblemRecord *problem, const Results *results);
/* What `run` prints: for each problem the heading and the table; then for one source its tests,
 * failure and notes, and for several a summary. */
void print_results(const Terminal *term, const Results *results);
