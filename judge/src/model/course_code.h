/* What a problem adds to each submission's code, and what it demands of that code. */
#pragma once

#include "base/bytes.h"

/* A file of `provide`. */
typedef struct {
    const char *name; /* without a folder */
    const char *path;
    const char *language; /* a language's name; NULL for a header or any other included file */
    bool c_family;
    Str text; /* as UTF-8 */
} ProvidedFile;

typedef VEC(ProvidedFile) ProvidedFiles;

typedef struct {
    Words languages; /* their names; empty: any */
    Words forbidden; /* functions and keywords, and headers as `<name>` */
    Words recursive; /* functions */
} SourceRules;
