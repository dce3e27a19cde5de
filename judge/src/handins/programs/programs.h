/* Finds the program for each problem among the files that one student handed in at one time. */
#pragma once

#include "handins/programs/program_files.h"

/* One attempt at one exercise: a program to judge, or the reason that there is none. */
typedef struct ProgramPick {
    size_t exercise;
    Status status;             /* STATUS_GRADED: it is to be judged */
    const InspectedFile *file; /* the source with `main`, or the file at fault, or NULL */
    Message remark;            /* the reason, or for a program what is in doubt */
    Message note;              /* a choice that was made with good grounds */
    bool is_misnamed;          /* so the note says, and a contest gives it 0 */
    Parts parts;
    VEC(struct ProgramPick) rivals; /* these two are as in Submission */
    Message ambiguity;
} ProgramPick;

typedef VEC(ProgramPick) ProgramPicks;

typedef struct {
    size_t exercises;
    bool counting_chosen;                 /* else the order of numbered copies needs confirming */
    const ProblemRecord *const *problems; /* one for each exercise */
} PickPolicy;

/* For each exercise none, one, or several attempts, oldest first. Never empty, so that whatever was
 * handed in shows. `shown` names the hand-in. */
ProgramPicks programs_find(Arena *arena, InspectedFiles files, const char *shown,
                           PickPolicy policy);
