/* The views of index.html. All wording and markup is made here, in C; embedded/class.js only shows
 * one view at a time, and sorts, filters and pages its tables. */
#pragma once

#include "report/html/mistakes.h"
#include "report/html/submission.h"

typedef struct {
    Html html;
    const Results *results;
    const unsigned *similarity; /* for each submission; see similarity_percents */
    const ResultList *counted;  /* for each problem */
} ClassPage;

void put_overview(const ClassPage *page);
void put_problems(const ClassPage *page);
void put_status(const ClassPage *page);
void put_map(const ClassPage *page);
/* These two need a gradebook. */
void put_grades(const ClassPage *page);
void put_ranklist(const ClassPage *page);
/* Needs similarities. */
void put_copying(const ClassPage *page);

/* From 1. The view of a submission is at `#run-` and this. */
size_t run_id(const ClassPage *page, const Result *result);
/* The student's name, or "" if it would only repeat the user. */
const char *nick_of(const ClassPage *page, const Result *result);
/* A link to the submission that reads as its user and name. */
void put_run_link(const ClassPage *page, const Result *result);
/* A problem's letter in an assignment of several, else its id or name. */
const char *short_name(const ClassPage *page, const ProblemRecord *problem);
/* Its title, after that letter. */
const char *lettered_title(const ClassPage *page, const ProblemRecord *problem);
/* The problem's title as a heading, if the page has several problems. */
void put_problem_heading(const ClassPage *page, const ProblemRecord *problem);
/* Appends KaTeX and the script that calls it, if a statement on the page has a formula. */
void add_formula_script(const ClassPage *page, Buf *script);

typedef struct {
    const char *title;
    bool has_filter; /* a menu of its values stands above the table */
} GridColumn;

/* A table that can be searched and sorted. Open it, add its headings, start `<tbody>`, add rows.
 * A cell's `data-value` stands for its text in sorting and filtering. */
void grid_open(const Html *html, const char *css_class);
void grid_headings(const Html *html, const GridColumn *columns, size_t count);
void grid_close(const Html *html);
