/* What the views of the class page have in common. */
#pragma once

#include "report/html/html.h"
#include "report/html/mistakes.h"

typedef struct {
    Html html;
    const Results *results;
    const unsigned *similarity; /* for each submission; see similarity_percents */
    const ResultList *counted;  /* for each problem */
    const char *const *keys;    /* see run_keys */
} ClassPage;

/* A key for each submission, and then for each earlier program. It comes from whose work that is
 * and what it holds, so after another grading it names the same work or none. */
const char *const *run_keys(Arena *arena, const Results *results);
/* The view of a submission is at `#run-` and this. */
const char *run_key(const ClassPage *page, const Result *result);
/* Its place in this grading, from 1. */
size_t run_id(const ClassPage *page, const Result *result);
/* The student's name, or "" if it would only repeat the user. */
const char *student_name(const ClassPage *page, const Result *result);
/* A link to the submission that reads as its user and name. */
void put_run_link(const ClassPage *page, const Result *result);
/* The view of a student's sum is at `#` and this, whatever the order of the class. */
const char *sum_id(const ClassPage *page, const Student *student);
/* A problem's letter in an assignment of several, else its id or name. */
const char *short_name(const ClassPage *page, const ProblemRecord *problem);
/* Its title, after that letter. */
const char *lettered_title(const ClassPage *page, const ProblemRecord *problem);
/* The problem's title as a heading, if the page has several problems. */
void put_problem_heading(const ClassPage *page, const ProblemRecord *problem);

typedef struct {
    const char *title;
    bool has_filter; /* a menu of its values stands above the table */
} GridColumn;

/* A table that can be searched and sorted. After opening it, add any further headings, `<tbody>`
 * and the rows. A cell's `data-value` stands for its text in sorting and filtering. */
void grid_open(const Html *html, const char *css_class, const GridColumn *columns, size_t count);
void grid_close(const Html *html);
