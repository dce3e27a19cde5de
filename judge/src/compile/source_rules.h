/* Checks the code of a hand-in against a problem's `forbid` and `recursive`.
 *
 * C and C++ are read after the preprocessor, so a macro hides nothing, and before the compiler, so
 * the calls that it puts in do not count. The problem's own code is never checked. */
#pragma once

#include "compile/toolchain.h"

typedef struct {
    size_t file;   /* among the bundle's */
    unsigned line; /* 0: none */
    Message text;
} Breach;

typedef VEC(Breach) Breaches;

/* For a bundle that has been built in the session's folder. Gives the first few breaches. */
bool source_rules_check(const SourceRules *rules, const CompilerSession *session,
                        const BuildOrder *order, const char *version, Arena *arena,
                        Breaches *breaches, Error *error);
