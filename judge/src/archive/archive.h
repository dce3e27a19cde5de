/* Reads zip, tar, 7z and rar files that nobody vouches for, in constant memory. Only regular files
 * are ever written, only where the caller says, and never past the size that was listed. */
#pragma once

#include "archive/member.h"
#include "base/error.h"

typedef struct {
    uint64_t bytes; /* unpacked, in all */
    size_t files;
    size_t debris; /* further files, if they are such as those in `node_modules` */
} ArchiveCaps;

/* Takes one member off the caps, or names the cap that it is past. */
Flaw caps_take(ArchiveCaps *left, const Member *member);

/* The length of an archive's ending, such as `.tar.gz`, on `name`; 0 if it has none. */
size_t archive_ending(const char *name);

static inline bool is_archive_name(const char *name) {
    return archive_ending(name) > 0;
}

typedef struct {
    Members members;
    Flaw flaw; /* of the archive itself: members may be missing */
} Listing;

/* In the next two, what is wrong with the archive or with a member is a flaw. False means that the
 * judge failed or was interrupted. */

/* Lists the members, taking them off `left`. */
bool unpack_list(Arena *arena, const char *file, ArchiveCaps *left, Familiar familiar,
                 Listing *listing, Error *error);
/* Writes each listed member whose `path` the caller has set. One that fails loses it again. */
bool unpack_chosen(const char *file, Members members, Error *error);
