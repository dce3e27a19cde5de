/* A compiler's messages for a reader. */
#pragma once

#include "model/result.h"

typedef struct {
    Str file; /* as the compiler names it; empty if no place was found */
    unsigned line, column;
    Str text;
} CompileError;

/* Knows how GCC, Clang, Free Pascal and Python word it; else gives the first line. */
CompileError first_compile_error(const char *messages);
/* Appends the result's messages. Those of the judge's own are stored in English and as notes too,
 * and are put into `lang`. */
void add_compiler_messages(Buf *out, const Result *result, Lang lang);
