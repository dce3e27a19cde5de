/* A language is a row of settings; docs/languages.md describes each. */
#pragma once

#include "base/mem.h"

/* Flags that only GCC from some major version on needs, or knows. */
typedef struct {
    int64_t from;
    Words flags;
} GccFlags;

typedef struct {
    const char *name;
    Words extensions;       /* with the dot; a lone source is built as `main` plus the first */
    Words compile, run;     /* argument vectors with {placeholders} */
    Words version;          /* arguments that make the compiler print its version */
    const char *sample;     /* a source that must compile, to tell a broken compiler from a CE */
    const char *package;    /* what to install when its compiler is missing, or NULL */
    bool own_compile;       /* `compile` is from the user's table */
    bool c_family;          /* has #include, #line and a GCC-like driver */
    bool threads;           /* its programs may start threads */
    bool crashes_by_exit;   /* it reports a crash by exit status, so one that is not 0 is RE */
    uint64_t runtime_bytes; /* address space that its runtime needs on top of the limit */
    uint64_t extra_bytes;   /* added to each memory limit */
    uint32_t extra_ms;      /* added to each time limit */
    bool jvm;               /* its compiler and its programs run on the Java virtual machine */
    Words readable;         /* patterns of paths that its tools and programs need */
    Words environment;      /* NAME=value */
    Words precompile;       /* headers worth precompiling */
    const char *line_mark;  /* what stands before a line number in its messages, or NULL */
    VEC(GccFlags) gcc_flags;
} Language;

typedef VEC(Language) Languages;

/* By name in any case, or NULL. */
const Language *language_named(const Languages *languages, const char *name);
/* By the file's name alone, or NULL. Looks through a final `.txt`; `.C` gives C. */
const Language *language_of_name(const Languages *languages, const char *path);
/* The same, but reads a `.C` file, which is C++ if it is written in C++. */
const Language *language_of_file(const Languages *languages, const char *path);
