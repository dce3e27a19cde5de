/* Gradescope's export has a folder `submission_NUMBER` for each hand-in, and one file beside them
 * that says who handed each in, and when. */
#pragma once

#include <stdio.h>

#include "handins/hand_in.h"

#define GRADESCOPE_METADATA "submission_metadata.yml"

typedef struct {
    const char *name, *number, *email; /* any may be "" */
} Submitter;

typedef struct {
    const char *folder;
    int64_t submitted; /* or 0 */
    bool has_offset;
    VEC(Submitter) submitters;
} GradescopeEntry;

typedef VEC(GradescopeEntry) GradescopeEntries;

/* `file` names the stream in errors. */
bool gradescope_read_metadata(Arena *arena, const char *file, FILE *in, GradescopeEntries *entries,
                              Error *error);
/* Takes the metadata out of `hand_ins`, and gives each submitter a copy of their folder. */
bool gradescope_label_hand_ins(Arena *arena, const StudentIndex *students, HandIns *hand_ins,
                               Error *error);
