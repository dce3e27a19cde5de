/* Reads untrusted zip, tar, 7z and rar files with libarchive, in constant memory. It takes two
 * passes: unpack_list lists the members, the caller gives a path to those that it wants, and
 * unpack_chosen writes them. Only regular files are ever written, only where the caller says, and
 * never past the size that was listed. folder.h lists a folder in the same way. */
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
bool unpack_list(Arena *arena, const char *file, ArchiveCaps *left, KnownNames known_names,
                 Listing *listing, Error *error);
/* Writes each listed member whose `path` the caller has set. One that fails loses it again. */
bool unpack_chosen(const char *file, Members members, Error *error);
