/* Writes an exported folder whole or not at all. */
#pragma once

#include "base/error.h"

typedef bool FolderWriter(const char *folder, void *context, Error *error);

/* Has `write` fill a new folder aside, and moves that to `out`. A folder that is there is never
 * replaced; it passes if it has the same content. */
bool export_folder(const char *out, FolderWriter *write, void *context, Error *error);
