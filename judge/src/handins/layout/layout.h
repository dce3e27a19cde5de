/* Works out from names alone where in a download each hand-in starts. A folder is either part of
 * the class's structure (a wrapper, a section, a problem) or one student's own. */
#pragma once

#include "handins/hand_in.h"

/* The members that make up one hand-in. */
typedef struct {
    HandIn hand_in; /* without files or a student */
    VEC(Member *) members;
    size_t own_name;   /* where, in each member's name, its path in the hand-in starts */
    bool may_be_class; /* an archive that may hold several students' work */
    const struct Siblings *siblings; /* what is beside it */
} HandInRoot;

typedef VEC(HandInRoot) HandInRoots;

/* `prefix` is the path of the members' archive in the download with a slash, or "". Debris belongs
 * to no hand-in. */
HandInRoots layout_split(Arena *arena, const ClassContext *context, const char *prefix,
                         Members members);
/* Whether `members`, the content of a hand-in that may be a class, are one. */
bool layout_is_class(const ClassContext *context, const HandInRoot *hand_in_root, Members members);
