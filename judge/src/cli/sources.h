/* The sources that a command line names. */
#pragma once

#include "base/error.h"
#include "model/submission.h"

/* Each `path` is also the name that the user knows the source by. */
typedef VEC(Submission) Sources;

/* Appends each file, and every source under each folder in natural order, once each. A missing
 * path, or a named file in no known language, is the user's error. */
bool sources_gather(const Languages *languages, Words paths, Arena *arena, Sources *sources,
                    Error *error);
/* The same, and it is an error too if there is nothing to judge. */
bool sources_require(const Languages *languages, Words paths, Arena *arena, Sources *sources,
                     Error *error);
/* The file's name without its folder and extension, and without a `.txt` after that. */
const char *source_user(Arena *arena, const char *path);
