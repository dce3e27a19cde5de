/* A problem that is safe to hand out. Its file keeps the keys that say how a program is judged, its
 * visible tests are stored as plain files, and only the files that those keys name are copied. */
#pragma once

#include "formats/notes.h"
#include "model/language.h"
#include "model/problem.h"

typedef struct {
    const Problem *problem;
    Suite suite;
    const Languages *languages;
    const char *folder; /* a new one, for the kit */
    Arena *arena;
    FormatNotes *notes; /* gets what the instructor should look over */
} KitRequest;

/* Fails if a file that the kit needs would give away the reference, a solution or a hidden test. */
bool student_kit_write(const KitRequest *request, Error *error);
/* Fails unless the kit, as it was loaded again, has the problem's rules and visible tests. */
bool student_kit_check(const KitRequest *request, const Problem *kit, Suite kit_suite,
                       Error *error);
