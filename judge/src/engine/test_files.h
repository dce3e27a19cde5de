/* Test files as programs and the comparer see them: without a BOM, in UTF-8 rather than UTF-16,
 * and, for inputs, with LF for CRLF. Binary data stays as it is. The files are never changed. */
#pragma once

#include "engine/run/program.h"

/* Start with the first two members; the rest is its own. */
typedef struct {
    Engine *engine;
    Arena *arena; /* gets the small files; a large one that needs changing is copied to scratch */
    uint64_t bytes_in_memory;
    const char *folder;
    size_t copies, marked;
    const char *first_marked;
} TestFileLoader;

typedef struct {
    Data data;
    Hash hash;
    Excerpt start;
} LoadedFile;

/* An unreadable file is the judge's error. */
bool test_file_load(TestFileLoader *loader, const char *path, bool is_input, LoadedFile *stored,
                    Error *error);
/* One warning for all the files that had a BOM. */
void test_files_warn(const TestFileLoader *loader);
