/* The class list. roster_file.h reads one, and match/enrol.h makes one from the hand-ins. */
#pragma once

#include "model/gradebook.h"

/* What the roster says of when somebody handed in. Times are 0 and texts NULL if it is silent. */
typedef struct {
    int64_t submitted, extension;
    bool has_offset; /* `submitted` came with its zone */
    bool marked_late;
    int64_t least_late, most_late; /* seconds, as far as that mark tells */
    bool has_later_due_date;       /* than others have */
    const char *unread_time, *unread_extension, *unread_remark; /* what could not be read */
} Timing;

/* Texts that the roster does not give are "". */
typedef struct {
    const char *number, *name;
    const char *login, *email;
    const char *platform_id; /* as in the names of the platform's download */
    Place place;             /* in the roster */
    size_t row;              /* in the worksheet */
    bool is_anonymous;       /* `name` is only the platform's word for a participant */
    Timing timing;
} Person;

typedef struct {
    VEC(Person) people;
    Worksheet worksheet;   /* for Canvas, worksheet_choose_column completes it */
    VEC(Message) warnings; /* about rows and sheets that were passed over or joined */
    Message notice;        /* what the instructor must settle about the worksheet; mostly empty */
    size_t group_column, limit_column; /* of Moodle's; the second has the maximum or the scale */
} Roster;
