/* Which files a program may use, as a Landlock ruleset. */
#pragma once

#include "base/error.h"

/* Paths that do not exist are passed over. Every program may also load the system's libraries. */
typedef struct {
    Words readable; /* files, or folders with all that is under them; to read and to execute */
    Words writable; /* existing files, or folders in which it may also create and remove files */
} Access;

/* A descriptor for landlock_restrict_self, or -1. A compiler also gets the system's headers and
 * tools, and no devices that never end. */
int access_ruleset(const Access *access, int abi, bool compiler, Error *error);
