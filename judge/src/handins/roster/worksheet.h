/* Rosters that are a platform's own file: Moodle's grading worksheet and Canvas's gradebook. */
#pragma once

#include "handins/roster/headings.h"
#include "handins/roster/roster.h"

/* "" where the row has no such cell. */
const char *worksheet_cell(const Worksheet *sheet, size_t row, size_t column);
/* Sets the roster's worksheet, unless the grid is neither. */
void worksheet_recognise(Arena *arena, Grid grid, const Headings *headings, Roster *roster);
/* Adds what the platform says of the person in `row`. False if the row holds no real student. */
bool worksheet_read_person(Arena *arena, const Worksheet *worksheet, const Headings *headings,
                           GridRow row, Person *person);
/* Reads the full marks, and settles which of a Canvas gradebook's assignments gets the grades:
 * `wanted` if that is set, else the one named `title`, or the only one without grades. Failing
 * those it adds a new one, worth `points`, so that no other grades are overwritten. */
bool worksheet_choose_column(Arena *arena, Roster *roster, const char *wanted, const char *title,
                             double points, Error *error);
/* Reads `steps`, such as `Fail=0,Pass=60`, for a Moodle worksheet that has a scale. If they are
 * needed and NULL, the roster gets a notice. */
bool worksheet_set_scale(Arena *arena, Roster *roster, const char *steps, Error *error);
