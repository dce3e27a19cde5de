/* The first error among a compiler's messages. */
#pragma once

#include "base/bytes.h"

typedef struct {
    Str file; /* as the compiler names it; empty if no place was found */
    unsigned line, column;
    Str text;
} CompileError;

/* Knows how GCC, Clang, Free Pascal and Python word it; else gives the first line. */
CompileError first_compile_error(const char *messages);
