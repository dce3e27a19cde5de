/* The list of the files that `gen` wrote, with a hash of each and of all that decided them. */
#pragma once

#include "base/hash.h"

#define MANIFEST_NAME ".manifest"

typedef struct {
    const char *name; /* a plain file name */
    Hash hash;
} ManifestEntry;

typedef struct {
    Hash key;
    VEC(ManifestEntry) files; /* in natural order */
} Manifest;

/* Lines that make no sense are passed over: a damaged manifest only vouches for less. */
Manifest manifest_parse(Arena *arena, Str text);
/* Empty if `folder` has none. */
bool manifest_load(Arena *arena, const char *folder, Manifest *manifest, Error *error);
/* Puts the files in order first. */
void manifest_format(Manifest *manifest, Buf *out);
/* NULL if the file is not listed. */
const ManifestEntry *manifest_find(const Manifest *manifest, const char *name);
