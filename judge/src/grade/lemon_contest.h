/* Grading a LemonLime folder as it stands: its .cdf, data/ and source/. */
#pragma once

#include "config/assignment.h"
#include "workflow/context.h"

typedef struct {
    const char *file;          /* the .cdf */
    const char *data, *source; /* the folders beside it */
} LemonFolder;

/* `name` is the folder, or the .cdf in it. */
bool lemon_folder_find(Arena *arena, const char *name, LemonFolder *folder, Error *error);
/* Writes each task as a problem in the engine's scratch folder, and adds it to the assignment. */
bool lemon_contest_load(Context *context, LemonFolder folder, Assignment *assignment, Error *error);
/* Once the jobs are judged, gives 0 to each program that LemonLime would not have found, says what
 * it would have scored, and takes it off the jobs. */
void lemon_score_misnamed(Context *context, const Gradebook *gradebook);
