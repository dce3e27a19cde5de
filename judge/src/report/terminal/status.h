/* SHUOJ's problem heading and status table, for a terminal. */
#pragma once

#include "model/result.h"
#include "report/terminal/table.h"

/* Title, limits, rule set, and how many of `results` submitted and solved it. */
void print_heading(const Terminal *term, const ProblemRecord *problem, const Results *results);
/* The rows of one problem. A RunID is a place in `results`, from 1. */
void print_status_table(const Terminal *term, const ProblemRecord *problem, const Results *results);
/* Two cells: memory, and time with the borderline mark. */
void table_add_usage(Table *table, uint64_t memory_kb, uint32_t time_ms, bool borderline);
/* A line for each group that ran, with its points where they count. */
void print_groups(const Terminal *term, const Result *result);
/* What to call each submission in a table: its user, or its path where two share a user. */
const char **display_names(const Results *results, Arena *arena);
