/* The names in a program, each with the part that it plays where it stands. Source rules are
 * checked on these, so they are the same in every language. Any bytes are accepted. */
#pragma once

#include "source/lexer.h"

typedef enum {
    NAME_KEYWORD,
    NAME_DEFINED,  /* a function or a type, where the program defines it */
    NAME_VARIABLE, /* where only a variable can stand */
    NAME_CALLED,
    NAME_LIBRARY, /* certainly not the program's own, as after `std::` */
    NAME_OTHER,
} NameRole;

typedef struct {
    Str text; /* in lower case in Pascal */
    NameRole role;
    unsigned line;
    bool is_private; /* a definition that other sources cannot use */
    Str function;    /* whose body it stands in; empty outside all */
} NameUse;

typedef VEC(NameUse) NameUses;

/* In C, a member of a struct is never a library's function, so `plain_c` leaves members out. C and
 * C++ must have been preprocessed. The names point into `text` or `arena`. */
NameUses names_in(Arena *arena, Str text, Syntax syntax, bool plain_c);
