/* One entry of an archive or a folder, and what may be wrong with it. */
#pragma once

#include "base/text.h"

typedef enum {
    FLAW_NONE,
    FLAW_SPECIAL, /* a link, a device or a pipe */
    FLAW_CLIMBS,  /* its path is absolute, or has `..` */
    FLAW_ENCRYPTED,
    FLAW_DAMAGED,
    FLAW_FORBIDDEN, /* by the file system */
    FLAW_TOO_BIG,
    FLAW_TOO_MANY,
    FLAW_TOO_DEEP,
    /* It is whole, but packed in a way that libarchive does not read. */
    FLAW_DEFLATE64,
    FLAW_SHRINK,
    FLAW_REDUCE,
    FLAW_IMPLODE,
    FLAW_SOLID_RAR,
    FLAW_OTHER_METHOD,
} Flaw;

/* Completes "NAME ...", as in "is encrypted". */
Message flaw_message(Flaw flaw);

static inline bool flaw_is_method(Flaw flaw) {
    return flaw >= FLAW_DEFLATE64;
}

typedef struct {
    const char *name; /* a relative path */
    const char *path; /* where its content is on disk, or NULL */
    uint64_t size;
    bool is_folder;
    bool is_utf8;   /* its archive says so of its name */
    bool is_debris; /* left by a system or a tool, so nobody's work */
    Flaw flaw;
} Member;

typedef VEC(Member) Members;

/* Whether some part of the path is left by a system or a tool, and is never a student's work. */
bool is_debris(const char *path);
/* Sets `is_debris` by each name, and for what lies in a Python environment of any name. */
void members_mark_debris(Members members);

/* The names that are likely to turn up, such as a roster's. `knows` may be NULL. */
typedef struct {
    bool (*knows)(const char *name, const void *context);
    const void *context;
} KnownNames;

/* Turns raw names into composed UTF-8 with single slashes and no `.` or `..` parts, marking those
 * that climb. Some GBK is also valid UTF-8, so the charset of those that state none is decided once
 * for them all, in favour of known names. Then marks the debris. */
void members_decode_names(Arena *arena, Members members, KnownNames known_names);
/* One path as that would give it, to compare with members' names. */
const char *path_tidied(Arena *arena, const char *path);
