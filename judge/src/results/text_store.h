/* The `texts` folder beside results.json: sources, statements and failed tests, each named by its
 * hash. */
#pragma once

#include "model/result.h"

#define TEXTS_NAME "texts"

/* Stores every text of `results` under the results folder `folder`. Those that the results folder
 * `earlier` has are linked, not written again. */
bool texts_save(const char *folder, const char *earlier, const Results *results, Error *error);
/* Its file, which is not read; zero if it is missing. */
WholeText text_find(const char *folder, Hash hash, Arena *arena);
/* In `arena`, with a NUL after it. `data` is NULL if it is missing. */
Str text_load(const char *folder, Hash hash, Arena *arena);
