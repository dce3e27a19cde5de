/* A problem for HUSTOJ: as an FPS file, or as a data folder. */
#pragma once

#include "model/language.h"
#include "model/problem.h"

typedef struct {
    const char *format; /* "fps" or "hustoj" */
    const char *path;
    const Languages *languages;
    Lang lang; /* of the statement, where the problem has two */
} ExportOptions;

/* Writes the whole or nothing. It replaces an FPS file, but never another file or a folder with
 * other content. `notes` gets what could not be carried over, in `arena`. */
bool export_problem(const Problem *problem, const Suite *suite, const ExportOptions *options,
                    Arena *arena, Words *notes, Error *error);
