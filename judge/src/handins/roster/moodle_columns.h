/* Recognises Moodle's grading worksheet in any language. Its columns come in this order, and those
 * in brackets depend on the assignment's settings:
 *
 *   identifier [name, ID number, e-mail, ...] status [group] [marker] grade maximum-or-scale
 *   [workflow] can-be-changed [submitted, online text] graded [feedback] */
#pragma once

#include "handins/roster/headings.h"

/* False if the grid is no such worksheet. Else HOLDS_BARE_ID is the identifier's column, and either
 * HOLDS_FULL_MARKS or HOLDS_SCALE may be set. */
bool moodle_columns_find(Grid grid, Headings *headings);
/* The number in an identifier such as `Participant 48213` or `Teilnehmer/in48213`, or "". */
const char *moodle_participant(const char *identifier);
/* The column of the feedback comments, or 0 if the assignment takes none. */
size_t moodle_comment_column(Grid grid, const Headings *headings);
