/* What cph, the VS Code extension, keeps for a source: JSON in `.cph/NAME_HASH.prob`. Older
 * versions put a dot before the name. */
#pragma once

#include "model/problem.h"

typedef struct {
    const char *name;
    const char *input_path;  /* NULL in a file of cph, which holds the texts */
    const char *answer_path; /* NULL there too, and if the sample has no answer */
    Str input, answer;
} SavedSample;

typedef VEC(SavedSample) SampleList;

/* The file for the source `name` in `home`, which is empty or ends in a slash; NULL if there is
 * none. `shared` says whether other sources have one. */
const char *cph_file_find(Arena *arena, const char *home, const char *name, bool *shared);
/* Appends its samples, and sets the limits that it states. */
bool cph_file_read(Arena *arena, const char *path, SampleList *samples, Limits *limits,
                   Error *error);
