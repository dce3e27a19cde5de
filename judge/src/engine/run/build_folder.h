/* What a compiler left in its folder, kept in the cache: files, subfolders and which are
 * executable. A program then finds the same files whether it was just built or not. */
#pragma once

#include "engine/cache/cache.h"

/* Keeps the file `only` of the folder or, if that is NULL, all of it. A folder that cannot be read
 * whole is not kept. */
void build_folder_store(const Cache *cache, Hash key, const char *folder, const char *only);
/* Fills an empty folder. False on a miss, which may leave it partly filled. */
bool build_folder_restore(const Cache *cache, Hash key, const char *folder);
