/* The instructor's decisions on what the judge will not guess. docs/grading.md has the format. */
#pragma once

#include "handins/hand_in.h"

/* One entry of the file. It is about a file if it has one, and else about a student's mark. */
typedef struct {
    Place place;
    const char *file;    /* whole parts of a path in the download, or NULL */
    bool from_top;       /* some path starts with them, so they count nowhere else */
    const char *student; /* or NULL */
    size_t exercise;     /* NO_EXERCISE if it names none */
    bool ignore, use;
    Override mark;
    Adjustment adjustment; /* none if its comment is NULL */
    bool applied;
} OverrideRule;

typedef VEC(OverrideRule) OverrideRules;

bool overrides_load(Arena *arena, const char *path, const Gradebook *gradebook,
                    OverrideRules *rules, Error *error);
/* Drops, moves and chooses files. A hand-in that is given to a student gets their label. */
bool overrides_apply_to_files(Arena *arena, const StudentIndex *students, OverrideRules rules,
                              HandIns *hand_ins, Error *error);
/* Sets scores, extensions and adjustments, and adds a notice for each rule on a file that is not
 * there. */
bool overrides_apply_to_marks(Arena *arena, const StudentIndex *students, OverrideRules rules,
                              Gradebook *gradebook, Error *error);
