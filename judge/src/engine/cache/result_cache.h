/* The results of one program on tests, kept in the cache as one entry. Results are held packed, so
 * that they belong to no arena. */
#pragma once

#include "engine/cache/cache.h"
#include "engine/test_case.h"

typedef struct {
    Hash key;
    Buf entry;                        /* as it was read */
    VEC(struct CachedResult) results; /* into `entry`, sorted */
    Buf added;
} ResultCache;

/* `key` must cover the program and all that it is judged under, but for the tests. */
void result_cache_open(ResultCache *result_cache, const Cache *cache, Hash key);
/* The packed result for a test with this hash, or an empty view. */
Str result_cache_find(const ResultCache *result_cache, const TestCase *test);
void result_cache_add(ResultCache *result_cache, const TestCase *test, Str packed);
/* Saves what was added. */
void result_cache_close(ResultCache *result_cache, const Cache *cache);

void test_result_pack(Buf *out, const TestResult *result);
/* Excerpts are cut to `excerpt_bytes`. */
TestResult test_result_unpack(Arena *arena, Str packed, size_t excerpt_bytes);
