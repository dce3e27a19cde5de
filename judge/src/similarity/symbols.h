/* Source reduced to what is hard to disguise: no comments, layout, braces, types or wording. */
#pragma once

#include "source/lexer.h"

typedef struct {
    uint64_t code; /* equal for equal keywords, operators or names */
    unsigned line;
    bool is_name;    /* chosen by the author, so only its repetitions mean anything */
    bool opens_unit; /* a function or a declaration, which can be moved as a whole, starts here */
} Symbol;

typedef VEC(Symbol) Symbols;

/* On the heap. Any bytes are accepted. */
Symbols symbols_of(Str source, Syntax syntax);
