/* The results of one program on tests, kept in the cache as one entry. Results are held packed, so
 * that they belong to no arena. */
#pragma once

#include "engine/cache/cache.h"
#include "engine/test_case.h"

typedef struct {
    Hash key;
    Buf entry;              /* as it was read */
    VEC(struct Slot) slots; /* into `entry`, sorted */
    Buf added;
} Memo;

/* `key` must cover the program and all that it is judged under, but for the tests. */
void memo_open(Memo *memo, const Cache *cache, Hash key);
/* The packed result for a test with this hash, or an empty view. */
Str memo_find(const Memo *memo, const TestCase *test);
void memo_add(Memo *memo, const TestCase *test, Str packed);
/* Saves what was added. */
void memo_close(Memo *memo, const Cache *cache);

void test_result_pack(Buf *out, const TestResult *result);
/* Excerpts are cut to `excerpt_bytes`. */
TestResult test_result_unpack(Arena *arena, Str packed, size_t excerpt_bytes);
