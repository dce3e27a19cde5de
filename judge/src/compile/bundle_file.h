/* One file of a build folder. */
#pragma once

#include "source/source_record.h"

typedef struct {
    SourceRecord record; /* its text is the student's alone */
    const char *name;    /* in the build folder */
    Str text;            /* inside the problem's wrapper, if any */
    bool compiled;       /* given to the compiler, rather than only included */
} BundleFile;

typedef VEC(BundleFile) BundleFiles;
