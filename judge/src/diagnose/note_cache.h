/* A result's notes in the cache. */
#pragma once

#include "engine/batch.h"

/* Of all that the notes follow from. It reads no file. */
Hash notes_key(const Job *job, bool thorough);
/* Adds the kept notes to the result; false, adding nothing, on a miss. */
bool notes_load(const Cache *cache, Hash key, Result *result);
/* Keeps the result's notes from `first` on. */
void notes_save(const Cache *cache, Hash key, const Result *result, size_t first);
