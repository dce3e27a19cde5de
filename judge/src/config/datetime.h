/* Dates and times as people and platforms write them. */
#pragma once

#include "base/error.h"

typedef enum {
    DATETIME_EXACT,
    DATETIME_DEADLINE, /* a bare date, or 23:59, lasts to the end of that day */
} DateTimeKind;

/* `2026-03-04 21:15`, `2026-03-04T21:15:09+08:00`, `2026年3月4日 21:15`, `20260304_211509`,
 * `Wednesday, 4 March 2026, 9:15 PM`. Without an offset it is local time. A date such as 04/03/2026
 * is refused, since it reads two ways. */
bool datetime_parse(const char *text, DateTimeKind kind, int64_t *seconds);

/* Whether a time that datetime_parse reads has an offset. */
bool datetime_has_offset(const char *text);
/* Seconds by which its offset is ahead of the local zone's at that time; 0 if it has none. */
int64_t datetime_zone_gap(const char *text);

/* Fails if `TZ` names no zone, since the C library would then use UTC without a word. */
bool time_zone_check(Error *error);
