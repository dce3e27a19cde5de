/* A language is a row of settings; docs/languages.md describes each. */
#pragma once

#include "base/mem.h"

typedef struct {
    const char *name;
    Words extensions;       /* with the dot; a lone source is built as `main` plus the first */
    Words compile, run;     /* argument vectors with {placeholders} */
    bool c_family;          /* has #include, #line and a GCC-like driver */
    bool threads;           /* its programs may start threads */
    uint64_t runtime_bytes; /* address space that its runtime needs on top of the limit */
    Words readable;         /* paths that its tools and programs need besides the system's */
    Words environment;      /* NAME=value */
    const char *precompile; /* a header worth precompiling, or NULL */
    const char *package;    /* what to install when its compiler is missing, or NULL */
} Language;

typedef VEC(Language) Languages;

/* By name in any case, or NULL. */
const Language *language_named(const Languages *languages, const char *name);
/* By the file's name alone, or NULL. Looks through a final `.txt`; `.C` gives C. */
const Language *language_of_name(const Languages *languages, const char *path);
/* The same, but reads a `.C` file, which is C++ if it is written in C++. */
const Language *language_of_file(const Languages *languages, const char *path);
