/* The `source` folder of a LemonLime contest. Nothing is guessed here: each folder in it is one
 * contestant, and a program counts only under the name that the contest asks for. */
#pragma once

#include "config/assignment.h"
#include "handins/programs/programs.h"

/* The kind of the note on a program that is judged only to say what it would have scored. */
#define MISNAMED_NOTE "misnamed-file"

/* `loose` gets the files that lie in no contestant's folder. */
bool contest_hand_ins(Arena *arena, const ClassContext *context, const char *source, Words excluded,
                      HandIns *hand_ins, Words *loose, Error *error);
/* One pick for each exercise, among one contestant's files. */
ProgramPicks contest_programs_find(Arena *arena, InspectedFiles files, const Assignment *contest);
