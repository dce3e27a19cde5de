/* A submission's own files, as the compiler will see them: a private copy in UTF-8. */
#pragma once

#include "compile/bundle_file.h"
#include "model/result.h"
#include "model/submission.h"

enum { MOST_BUNDLE_FILES = 256 };

/* Provided C and C++ files lie here, so that their names cannot clash with the student's. */
#define PROVIDED_FOLDER "provided/"

typedef struct {
    const Language *language;
    BundleFiles files; /* the main source first */
    /* The problem's files, and one-line headers that lead an #include to or from them. They have no
     * records, and take the place of any of `files` with the same name. */
    BundleFiles provided;
    const char *entry;        /* the source to start: a provided `main`, or else the main source */
    const char *main_class;   /* on the JVM, the class to start; NULL if none has `main` */
    uint64_t code_bytes;      /* of the sources, as handed in */
    uint64_t text_bytes;      /* the same as UTF-8, if that is less */
    uint64_t longest_bytes;   /* the most of that in one source */
    unsigned lines_before;    /* that a wrapper adds to line numbers in messages */
    const char *first_header; /* if the main source starts with `#include <this>`; else NULL */
    bool has_plain_copy;      /* the main source is also written without its wrapper */
    bool overfull;            /* it includes more files than may be copied */
} Bundle;

typedef struct {
    const Wrapper *wrapper; /* may be NULL */
    uint64_t most_bytes;    /* a source far beyond this is hashed but not loaded */
    bool trusted;           /* a problem's own program, which may include any file beside it */
    ProvidedFiles provided;
} BundleOptions;

static inline size_t bundle_file_count(const Bundle *bundle) {
    return bundle->files.count + bundle->provided.count;
}

/* The student's files, then the provided ones. */
static inline const BundleFile *bundle_file(const Bundle *bundle, size_t index) {
    return index < bundle->files.count ? &bundle->files.items[index]
                                       : &bundle->provided.items[index - bundle->files.count];
}

/* A source that cannot be read is the user's error. */
bool bundle_gather(Arena *arena, const Submission *submission, BundleOptions options,
                   Bundle *bundle, Error *error);
/* The student's file that a compiler or a sanitizer means by `path`, or NULL. */
const BundleFile *bundle_file_at(const Bundle *bundle, Str path);
bool bundle_write(const Bundle *bundle, const char *folder, Error *error);
/* Appends a message of a compiler or an interpreter with the student's own line numbers. */
void bundle_shift_lines(const Bundle *bundle, Str message, Buf *out);
/* The same, with the student's file name too. */
void bundle_translate(const Bundle *bundle, Str message, Buf *out);
