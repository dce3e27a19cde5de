/* What Moodle's worksheet says of lateness, in the language of whoever downloaded it. */
#pragma once

#include "handins/roster/roster.h"

/* Reads a status such as `Submitted for grading - 1 day 2 hours late - Extension granted until:
 * Friday, 6 March 2026, 11:59 PM` into `timing`. What it cannot read, it quotes there. */
void moodle_read_status(Arena *arena, const char *status, Timing *timing);
/* Rewrites a time such as `Dienstag, 2. Dezember 2025, 10:37` for datetime_parse. */
const char *moodle_plain_time(Arena *arena, const char *text);
/* Once all are read: notes who is not marked late although somebody earlier is. */
void moodle_find_later_due_dates(Roster *roster);
