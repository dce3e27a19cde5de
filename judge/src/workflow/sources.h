/* The sources that a command line names. */
#pragma once

#include "handins/layout/local_programs.h"

/* Appends the programs that local_programs finds. A missing path, or a named file that is neither a
 * source nor a header, is the user's error. */
bool sources_gather(const Languages *languages, Words paths, Arena *arena, Sources *sources,
                    Error *error);
/* The same, and it is an error too if there is nothing to judge. */
bool sources_require(const Languages *languages, Words paths, Arena *arena, Sources *sources,
                     Error *error);
/* The file's name without its folder and extension, and without a `.txt` after that. */
const char *source_user(Arena *arena, const char *path);
