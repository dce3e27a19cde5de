/* The folder that a program runs in: emptied and filled before a run, and read after it. */
#pragma once

#include "input_format/named_files.h"

/* Copies in the `given` files, and makes the subfolders of those to be written. Either may be NULL.
 */
bool work_folder_fill(const char *folder, const NamedFiles *given, const NamedFiles *writes,
                      Error *error);
/* Appends, in `arena`, those of the `wanted` files that are there; all files if that is NULL. */
bool work_folder_read(const char *folder, const NamedFiles *wanted, Arena *arena, NamedFiles *files,
                      Error *error);
/* The judge's error if anything stays, as the next program would find it. */
bool work_folder_empty(const char *folder, Error *error);
