/* The sources that a command line names. */
#pragma once

#include "handins/programs/local_programs.h"

/* Appends the programs that local_programs finds. A missing path, or a named file that is neither a
 * source nor a header, is the user's error. */
bool sources_gather(const Languages *languages, ProvidedFiles provided, Words paths, Arena *arena,
                    Sources *sources, Error *error);
/* The same, and it is an error too if there is nothing to judge. */
bool sources_require(const Languages *languages, ProvidedFiles provided, Words paths, Arena *arena,
                     Sources *sources, Error *error);
/* The same, where there must be exactly one. */
bool source_require_one(const Languages *languages, ProvidedFiles provided, Words paths,
                        Arena *arena, Submission *source, Error *error);
/* A result for the source at `path`, with the file's name as its user, and the file's date. */
Result result_for_source(Arena *arena, const char *path);
