#include "testgen/manifest.h"

#include "base/file.h"
#include "base/text.h"

enum { MOST_BYTES = 64 << 20, HEX_LENGTH = sizeof(HashHex) - 1 };

/* The key stands in a comment, so that `b2sum -c` can check the rest. */
#define KEY_PREFIX "# made from "

static int compare_listed(const void *a, const void *b) {
    return natural_compare(((const ManifestEntry *)a)->name, ((const ManifestEntry *)b)->name);
}

static void sort(Manifest *manifest) {
    if (manifest->files.count)
        qsort(manifest->files.items, manifest->files.count, sizeof(ManifestEntry), compare_listed);
}

static bool read_hash(Str text, Hash *hash) {
    HashHex hex = {0};
    if (text.len < HEX_LENGTH)
        return false;
    memcpy(hex.text, text.data, HEX_LENGTH);
    return hash_parse(hex.text, hash);
}

Manifest manifest_parse(Arena *arena, Str text) {
    Manifest manifest = {0};
    for (Str line; str_next(&text, '\n', &line);) {
        Hash hash;
        if (str_starts(line, KEY_PREFIX) &&
            read_hash(str_slice(line, strlen(KEY_PREFIX), SIZE_MAX), &hash))
            manifest.key = hash;
        if (!read_hash(line, &hash))
            continue;
        /* `gen` removes files by these names. */
        const char *name = str_copy(arena, str_trim(str_slice(line, HEX_LENGTH, SIZE_MAX))).data;
        if (!strchr(name, '/') && (ends_with(name, ".in") || ends_with(name, ".out")))
            ARENA_PUSH(arena, &manifest.files, (ManifestEntry){name, hash});
    }
    sort(&manifest);
    return manifest;
}

bool manifest_load(Arena *arena, const char *folder, Manifest *manifest, Error *error) {
    AUTO_FREE char *path = path_join(folder, MANIFEST_NAME);
    AUTO(buf_free) Buf text = {0};
    if (is_file(path) && !file_read(path, MOST_BYTES, &text, error))
        return false;
    *manifest = manifest_parse(arena, buf_str(&text));
    return true;
}

void manifest_format(Manifest *manifest, Buf *out) {
    sort(manifest);
    buf_printf(
        out,
        "# Written by `judge gen`: the BLAKE2b-256 hash of each file that it made.\n" KEY_PREFIX
        "%s\n",
        hash_hex(manifest->key).text);
    for (size_t i = 0; i < manifest->files.count; i++)
        buf_printf(out, "%s  %s\n", hash_hex(manifest->files.items[i].hash).text,
                   manifest->files.items[i].name);
}

const ManifestEntry *manifest_find(const Manifest *manifest, const char *name) {
    if (!manifest->files.count)
        return NULL;
    return bsearch(&(ManifestEntry){.name = name}, manifest->files.items, manifest->files.count,
                   sizeof(ManifestEntry), compare_listed);
}
