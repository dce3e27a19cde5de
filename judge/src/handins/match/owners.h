/* Decides whose each hand-in is, and gives it to nobody wherever that is in doubt. */
#pragma once

#include "handins/hand_in.h"

/* Sets each hand-in's student, match and remark, and drops those that are withdrawn or are nobody's
 * work. A source that bears another student's name becomes a hand-in of its own, with no student.
 * An empty `roster` is filled from the hand-ins, and so is the student index. */
void owners_find(Arena *arena, ClassContext *context, Roster *roster, HandIns *hand_ins);
