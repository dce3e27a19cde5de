/* Finds what in a hand-in's name speaks against the one student whom it matches. */
#pragma once

#include "handins/hand_in.h"

typedef enum {
    CONFLICT_NONE,
    CONFLICT_OTHER_NAME,   /* beside their number */
    CONFLICT_OTHER_NUMBER, /* beside their name or number */
    CONFLICT_LONGER_NAME,  /* of which theirs is a part */
} Conflict;

/* The words that several students have in their hand-ins' names, such as the course's. It takes
 * hand-ins whose `student` is set. */
Index shared_words(Arena *arena, const ClassContext *context, HandIns hand_ins);
/* Only what its sources' names say, for a student who was enrolled from the hand-in's own. */
Conflict conflict_in_files(const ClassContext *context, Index shared, const HandIn *hand_in);
/* For a hand-in whose `match` is its one student. */
Conflict conflict_of(const ClassContext *context, Index shared, const HandIn *hand_in);
