/* Edits that change where a statement stands: braces, a stray `;`, moves and copies. */
#pragma once

#include "fix/c/new_code.h"

/* A statement that can be switched off, and so moved. */
typedef struct {
    TokenRange range;
    unsigned site;
} Movable;

/* What a block's or a body's walk tells the statements around it. */
typedef struct {
    Gap start, end;      /* site NO_SITE if there is none */
    Movable first, last; /* the same */
} BodyEnds;

/* A statement of a block, once it has been walked. */
typedef struct {
    TokenRange range;
    Movable movable;
    BodyEnds inner;
    Gap before, after;
} BlockStatement;

/* For two statements that follow each other. Call it before either is walked. */
void edit_pair(Finder *finder, TokenRange first, TokenRange second);
/* Into and out of the bodies of two such statements, and past each other. */
void offer_moves(Finder *finder, const BlockStatement *last, const BlockStatement *this);
/* What a loop does when an item ends must often be done for the last item too. */
void offer_repeats(Finder *finder, const BlockStatement *loop);
