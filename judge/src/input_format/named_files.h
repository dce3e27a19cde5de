/* The files of a test in the program's own folder: `given` before it starts, and those that it
 * `writes`. Their bytes are never changed. */
#pragma once

#include "base/hash.h"
#include "base/yaml.h"

/* What a program may add to its folder, and so the most that one file of a test may have. */
enum { MOST_FOLDER_BYTES = 64 << 20, MOST_NAMED_FILES = 500 };

typedef struct {
    const char *name;   /* in the program's folder */
    const char *path;   /* where its bytes are; NULL if they are in `bytes` */
    const char *stated; /* that path as the problem file has it */
    Str bytes;          /* with no data and no path, the reference is to supply them */
    uint64_t size;
    Hash hash;
    Place place;
    bool binary; /* other tests expect binary data under this name, so it is never text */
} NamedFile;

typedef VEC(NamedFile) NamedFiles;

static inline bool named_file_is_known(const NamedFile *file) {
    return file->path || file->bytes.data;
}

/* Reads the value of `given` or of `writes`, and hashes the files that it names. Leaves `*files`
 * alone if `node` is NULL. */
bool named_files_read(Arena *arena, const Yaml *node, bool given, const NamedFiles **files,
                      Error *error);
/* A file with these bytes, which are not copied. */
NamedFile named_file_of(const char *name, Str bytes);
/* `files` may be NULL. */
const NamedFile *named_files_find(const NamedFiles *files, const char *name);
/* Adds nothing if `files` is NULL. */
void named_files_hash(Hasher *hasher, const char *key, const NamedFiles *files);
