/* Rosters that are a platform's own file: Moodle's grading worksheet and Canvas's gradebook. */
#pragma once

#include "intake/headings.h"
#include "intake/roster.h"

/* Its platform is PLATFORM_NONE if the grid is neither. */
Worksheet worksheet_recognise(Arena *arena, Grid grid, const Headings *headings);
/* Adds what the platform says of the person in `row`. False if the row holds no real student. */
bool worksheet_read_person(Arena *arena, const Worksheet *worksheet, const Headings *headings,
                           GridRow row, Person *person);
/* Settles which of a Canvas gradebook's assignments gets the grades: `wanted` if that is set, else
 * the only one, the one named `title`, or the only one without grades. Failing those it adds a new
 * one, worth `points`, so that no other grades are overwritten. */
bool worksheet_choose_column(Arena *arena, Roster *roster, const char *wanted, const char *title,
                             double points, Error *error);
