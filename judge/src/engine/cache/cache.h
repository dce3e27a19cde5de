/* Bytes by key, kept between runs. Entries are checksummed and written by rename, so a damaged
 * one is a miss, and threads and other judges may share the folder. A cache that cannot be written
 * is only slow, so nothing here fails. Keys need not cover the judge's own version: the cache does.
 */
#pragma once

#include "base/hash.h"

typedef struct Cache Cache;

/* $JUDGE_CACHE, else the XDG cache folder; on the heap. NULL if there is no home. */
char *cache_default_folder(void);
Cache *cache_open(const char *folder);
/* Drops the least recently used entries if the cache has outgrown its bound. */
void cache_close(Cache *cache);

/* Appends the entry; false on a miss. */
bool cache_get(const Cache *cache, Hash key, Buf *out);
void cache_put(const Cache *cache, Hash key, Str bytes);
/* The same for large entries, streamed to a new file at `path` or from the file there. */
bool cache_get_file(const Cache *cache, Hash key, const char *path);
void cache_put_file(const Cache *cache, Hash key, const char *path);
/* Checks the entry, and makes `path` a symbolic link to it. That spares a copy, but the file has a
 * few bytes more at its end, and may be removed at any time. */
bool cache_link_file(const Cache *cache, Hash key, const char *path);

typedef struct {
    uint64_t entries, bytes, bound;
} CacheUsage;

CacheUsage cache_usage(const Cache *cache);
/* Removes the entries, and nothing else in the folder. */
void cache_clear(const Cache *cache);
