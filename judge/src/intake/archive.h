/* Unpacks zip, tar, 7z and rar files that nobody vouches for, in constant memory. Only regular
 * files are ever written, and only inside the given folder. */
#pragma once

#include "base/error.h"
#include "base/text.h"

typedef struct {
    uint64_t bytes; /* unpacked, in all */
    size_t files;
} ArchiveCaps;

/* Unpacks under the members' own names into `folder`, which exists and is empty. Links, devices,
 * paths that climb out, damage, encryption and going past a cap are the user's error. */
bool unpack_tree(const char *file, const char *folder, ArchiveCaps caps, Error *error);

/* Whether the name ends as an archive's does. */
bool is_archive_name(const char *name);

typedef enum {
    FLAW_NONE,
    FLAW_SPECIAL, /* a link, a device or a pipe */
    FLAW_CLIMBS,  /* its path is absolute or has `..` */
    FLAW_ENCRYPTED,
    FLAW_DAMAGED,
    FLAW_TOO_BIG,
    FLAW_TOO_MANY,
    FLAW_TOO_DEEP,
} Flaw;

/* Completes "NAME ...", as in "is encrypted". */
Phrase flaw_phrase(Flaw flaw);

typedef struct {
    const char *name; /* UTF-8, composed, with `/` between its parts; a folder's ends in `/` */
    const char *path; /* its content; NULL if that was not wanted, or has a flaw */
    uint64_t size;
    Flaw flaw;
} Member;

typedef struct {
    VEC(Member) members;
    Flaw flaw; /* of the archive itself: members may be missing */
} Unpacked;

typedef struct {
    ArchiveCaps *left; /* what is unpacked is taken off it */
    /* The most bytes to keep of a member, by its raw name; 0 only lists it. NULL: keep all. */
    uint64_t (*allowance)(const char *name);
    /* Whether a decoded name is one that the caller expects. It settles archives whose names are
     * valid in both UTF-8 and GBK. May be NULL. */
    bool (*familiar)(const char *name, const void *context);
    const void *context;
} UnpackOptions;

/* Unpacks into numbered files in `folder`, which exists. What is wrong with the archive or with a
 * member is a flaw; false means that the judge failed or was interrupted. */
bool unpack_members(const char *file, const char *folder, const UnpackOptions *options,
                    Arena *arena, Unpacked *unpacked, Error *error);
