/* Edits that add code: a statement in a gap, an `if` before a statement, a case in a condition. */
#pragma once

#include "fix/c/finder.h"

/* The place after a statement or an opening brace. */
typedef struct {
    TokenRange after;
    bool needs_braces; /* `after` is a body of one statement */
    bool ends_block;
    unsigned site;
    size_t insertion;
} Gap;

/* Puts its hook into the schema, outside all that is put around `after` later. */
Gap gap_open(Finder *finder, TokenRange after, bool needs_braces, bool ends_block);
/* Compiles a statement there that is off unless it is chosen, and gives the setting that does. */
HookSetting gap_compile(Finder *finder, const Gap *gap, const char *statement);
/* The edit that puts a statement there, which is compiled in that way. */
Edit gap_edit(Finder *finder, const Gap *gap, EditKind kind, const char *statement);
/* For the last `if` of a chain that has no `else`, which might print something. */
void find_last_branch(Finder *finder, TokenRange statement);
void find_gap_edits(Finder *finder, const Gap *gap);
/* Adds the edit once for each relation of nearby variables, written between two texts. */
void find_relations(Finder *finder, Edit edit, const char *before, const char *after);
void find_guards(Finder *finder, TokenRange statement, unsigned site);
void find_cases(Finder *finder, TokenRange condition, unsigned site, bool loops);
