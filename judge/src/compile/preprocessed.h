/* The student's part of what the preprocessor makes of a bundle: macros are expanded, branches are
 * chosen, and each line knows where it came from. */
#pragma once

#include "compile/toolchain.h"

typedef struct {
    const BundleFile *file; /* NULL for the code of a system's macro, such as `assert` */
    unsigned line;
} LineOrigin;

/* An `#include`, or the use of a macro. */
typedef struct {
    Str name;
    LineOrigin origin; /* without a file unless it is the student's */
} Directive;

/* One source with the student's headers that it includes. */
typedef struct {
    Str text;
    VEC(LineOrigin) origins; /* one for each line of `text` */
    VEC(Directive) includes, macros;
    Words opened; /* the paths of all headers that were read */
} Preprocessed;

/* Reads the output of `gcc -E -dI -dU`. Any bytes are accepted. */
Preprocessed preprocessed_parse(Arena *arena, const Bundle *bundle, Str output);
/* Preprocesses `source` in the session's folder, where it has been built. */
bool preprocess(const CompilerSession *session, const BuildOrder *order, const char *version,
                const char *source, Arena *arena, Preprocessed *unit, Error *error);
