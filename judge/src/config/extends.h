/* A problem file joined with the files that it extends. */
#pragma once

#include "base/yaml.h"

/* One map of known keys, without those that have no value. Every value keeps the place where it was
 * stated. Each file that is read joins `files`. All of it lives in `arena`. */
const Yaml *extends_load(Arena *arena, const char *file, Words *files, Error *error);
