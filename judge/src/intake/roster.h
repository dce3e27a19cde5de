/* The class list, from CSV or xlsx in whatever shape a school or a platform gives it. */
#pragma once

#include "model/gradebook.h"

/* Texts that the roster does not give are "". */
typedef struct {
    const char *number, *name;
    const char *login, *email;
    const char *platform_id; /* as in the names of the platform's download */
    Place place;             /* in the roster */
    size_t row;              /* in the worksheet */
    int64_t submitted;       /* when the platform says that they handed in, or 0 */
    bool marked_late;
} Person;

typedef struct {
    VEC(Person) people;
    Worksheet worksheet; /* for Canvas, worksheet_choose_column completes it */
    Words warnings;      /* about rows and sheets that were passed over or joined */
} Roster;

bool roster_load(Arena *arena, const char *path, Roster *roster, Error *error);
/* The same for bytes in memory; `file` names them in errors. */
bool roster_parse(Arena *arena, const char *file, Str bytes, Roster *roster, Error *error);
