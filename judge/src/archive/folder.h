/* A folder on disk, listed like an archive. */
#pragma once

#include "archive/member.h"
#include "base/error.h"

/* A file of this name marks a folder of the judge's own outputs. */
#define OUTPUTS_MARK ".judge-outputs"

/* Lists all under `root`, following no link. It leaves out debris, the judge's earlier outputs, and
 * the files and folders in `excluded`, which need not exist. More than `most` members are the
 * user's error. */
bool folder_members(Arena *arena, const char *root, Words excluded, size_t most,
                    KnownNames known_names, Members *members, Error *error);
