/* Moodle names a team's folder after the group, and puts the group's id where a participant's
 * would be. The two kinds of id overlap, so only the name tells them apart. */
#pragma once

#include "handins/hand_in.h"

/* With Moodle's worksheet as the roster, turns each team's hand-in into one for each member. Sets
 * aside the id of a hand-in whose name is not that participant's. */
void teams_share_hand_ins(Arena *arena, const Roster *roster, const StudentIndex *students,
                          HandIns *hand_ins);
/* A copy of a joint hand-in that can be changed on its own. */
HandIn teams_copy_hand_in(Arena *arena, const HandIn *hand_in);
/* With Canvas's gradebook as the roster: whether it has a student's id, but nothing of their name.
 */
bool teams_is_canvas_group(const StudentIndex *students, const HandIn *hand_in);
