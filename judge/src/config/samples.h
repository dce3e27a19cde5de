/* The samples that lie beside a source, as contest tools and people save them (docs/hunt.md). */
#pragma once

#include "config/cph_file.h"
#include "model/language.h"

typedef struct {
    SampleList list;
    const char *cph_file; /* NULL if there is none */
    Limits limits;        /* as that file states them */
    bool doubtful;        /* the one answer is named as programs' own output often is */
} SavedSamples;

/* Finding none is no error. Samples of several problems that cannot be told apart are the user's
 * error. All lives in `arena`. */
bool samples_find(Arena *arena, const Languages *languages, const char *source,
                  SavedSamples *samples, Error *error);
