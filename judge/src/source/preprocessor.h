/* Follows #if and its kin through one file, as far as can be told without the system's headers. */
#pragma once

#include "base/truth.h"
#include "source/c_tokens.h"

typedef struct {
    Str name;
    Truth defined;
} Macro;

typedef struct {
    Truth around; /* whether the code around the #if is compiled */
    Truth taken;  /* whether a branch so far was */
    Truth current;
} Conditional;

typedef struct {
    const char *flags;
    VEC(Macro) macros; /* later ones override */
    VEC(Conditional) open;
} Branches;

Branches branches_start(bool cplusplus, const char *flags);
void branches_free(Branches *branches);
void branches_set(Branches *branches, Str macro, Truth defined);
/* Takes a directive's tokens after the `#`. True if it is a conditional, and so no code itself. */
bool branches_follow(Branches *branches, const Token *tokens, size_t count);
/* Whether the code at this point is compiled. */
Truth branches_compiled(const Branches *branches);
