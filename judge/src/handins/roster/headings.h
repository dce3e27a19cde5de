/* Finds a roster's row of headings, and what its columns hold. */
#pragma once

#include "handins/roster/grid.h"

#define NO_COLUMN SIZE_MAX

enum { MOST_TITLE_ROWS = 50 }; /* the headings are looked for among this many */

typedef enum {
    HOLDS_NUMBER,
    HOLDS_BARE_ID, /* "ID": a student number only if nothing better is there */
    HOLDS_LOGIN,
    HOLDS_EMAIL,
    HOLDS_NAME,
    HOLDS_GIVEN_NAME,
    HOLDS_FAMILY_NAME,
    /* In the platforms' own files. */
    HOLDS_CANVAS_LOGIN,
    HOLDS_GRADE,
    HOLDS_FULL_MARKS,
    HOLDS_SCALE,
    HOLDS_GROUP,
    HOLDS_SECTION,
    HOLDS_STATUS,
    HOLDS_SUBMITTED,
    HOLDS_COUNT,
} Holds;

typedef struct {
    size_t row;                  /* of the headings */
    size_t first;                /* the first row after them; 0 if there are none */
    size_t columns[HOLDS_COUNT]; /* or NO_COLUMN */
    size_t stride;       /* a list printed in blocks side by side repeats at this distance */
    unsigned recognised; /* how many headings say who a student is */
} Headings;

/* What the cells of one row would mean as headings. */
Headings headings_of_row(Grid grid, size_t index);
/* False if no row near the top names a student number or a name. */
bool headings_find(Grid grid, Headings *headings);
/* For a list without headings: false unless every row has a student number in the same column. */
bool headings_infer(Grid grid, Headings *headings);
