/* Finds what in a hand-in's name speaks against the one student whom it matches. A conflict is a
 * message that completes "it may be by NAME, but ...", or no message if there is none. */
#pragma once

#include "handins/hand_in.h"

/* The words that several students have in their hand-ins' names, such as the course's. It takes
 * hand-ins whose `student` is set. */
Index shared_words(Arena *arena, const ClassContext *context, HandIns hand_ins);
/* Only what its sources' names say, for a student who was enrolled from the hand-in's own. */
Message conflict_in_files(const ClassContext *context, Index shared, const HandIn *hand_in);
/* For a hand-in whose `match` is its one student. */
Message conflict_of(const ClassContext *context, Index shared, const HandIn *hand_in);
