/* Whether what is about to be written is there already. What cannot be read is not the same. */
#pragma once

#include "base/mem.h"

/* False if either is NULL. */
bool same_content(const char *path, const char *other);
/* Whether `other` has every file of `folder`, unchanged. It may have more. */
bool folder_is_within(const char *folder, const char *other);
