/* Weighs whether a folder is a part of the class, such as a section, or is one student's own.
 *
 * With a roster or a platform's names, a folder holds a class if its children name several
 * students. Without those, only the look of the names tells: a child may have a number, a known
 * name or a program of its own, and a folder is likely to be what its siblings are. Where this
 * takes a section for a student, match/owners.c finds several programs in it and asks. */
#pragma once

#include "handins/layout/path_tree.h"

/* What the folders and archives beside a folder tell about it. */
typedef struct Siblings {
    bool is_alone;
    /* The rest is found only without a roster. */
    bool hold_programs;    /* one has a `main.c` or the like right in it, so it is a student's */
    bool hold_students[2]; /* one holds several; [1] is for those with a long number */
    bool mostly_hold_students;
    Index identities;
    Index children; /* the names in each; one that recurs is that of a part of the work */
} Siblings;

Siblings siblings_in(const DownloadLayout *layout, PathNode node, bool is_alone);
bool holds_class(const DownloadLayout *outer, PathNode node, const Label *label, Siblings siblings);
/* Whether an archive is worth opening to ask that. */
bool may_hold_class(const DownloadLayout *layout, const Label *label, const Siblings *siblings);

/* An NOI contest keeps a folder for each contestant in `source`. */
bool is_source_folder(const char *name);
bool is_gradescope_export(PathNode node);
