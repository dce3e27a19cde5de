/* Without a roster, the class is whoever the hand-ins name. */
#pragma once

#include "handins/hand_in.h"

/* Makes a roster, in natural order, and sets each hand-in's student. Stray files get none. */
Roster enrol_from_hand_ins(Arena *arena, const ClassContext *context, HandIns hand_ins);
/* What to call the author of a hand-in that matches nobody: a number if it has one, else a name. */
const char *name_of_unmatched(Arena *arena, const ClassContext *context, const HandIn *hand_in);
