#include "engine/cache/result_cache.h"

#include "base/pack.h"

/* Old results stay, as tests come back when a group is no longer skipped; but not without end. */
enum { MOST_OLD_BYTES = 4 << 20, NAME_BYTES = sizeof(Hash) };

typedef struct CachedResult {
    const char *name; /* NAME_BYTES long */
    Str packed;
} CachedResult;

static int by_name(const void *a, const void *b) {
    return memcmp(((const CachedResult *)a)->name, ((const CachedResult *)b)->name, NAME_BYTES);
}

void result_cache_open(ResultCache *result_cache, const Cache *cache, Hash key) {
    *result_cache = (ResultCache){.key = key};
    cache_get(cache, key, &result_cache->entry);
    for (Str in = buf_str(&result_cache->entry); in.len;) {
        const Str name = unpack_bytes(&in);
        VEC_PUSH(&result_cache->results, (CachedResult){name.data, unpack_bytes(&in)});
    }
    if (result_cache->results.count)
        qsort(result_cache->results.items, result_cache->results.count, sizeof(CachedResult),
              by_name);
}

Str result_cache_find(const ResultCache *result_cache, const TestCase *test) {
    const CachedResult wanted = {.name = (const char *)test->hash.bytes};
    const CachedResult *found =
        result_cache->results.count
            ? bsearch(&wanted, result_cache->results.items, result_cache->results.count,
                      sizeof(CachedResult), by_name)
            : NULL;
    return found ? found->packed : (Str){0};
}

void result_cache_add(ResultCache *result_cache, const TestCase *test, Str packed) {
    pack_bytes(&result_cache->added, (Str){(const char *)test->hash.bytes, NAME_BYTES});
    pack_bytes(&result_cache->added, packed);
}

void result_cache_close(ResultCache *result_cache, const Cache *cache) {
    if (result_cache->added.len && result_cache->entry.len <= MOST_OLD_BYTES)
        buf_add(&result_cache->added, buf_str(&result_cache->entry));
    if (result_cache->added.len)
        cache_put(cache, result_cache->key, buf_str(&result_cache->added));
    buf_free(&result_cache->added);
    buf_free(&result_cache->entry);
    free(result_cache->results.items);
}

static void pack_excerpt(Buf *out, Excerpt excerpt) {
    pack_bytes(out, excerpt.text);
    pack_number(out, excerpt.total_bytes);
    pack_number(out, excerpt.offset);
    pack_number(out, excerpt.lines_before);
    pack_number(out, excerpt.mid_line);
}

static Excerpt unpack_excerpt(Arena *arena, Str *in, size_t most) {
    const Str text = text_prefix(unpack_bytes(in), most);
    Excerpt excerpt = {text.len ? str_copy(arena, text) : STR(""),
                       .total_bytes = unpack_number(in)};
    excerpt.offset = unpack_number(in);
    excerpt.lines_before = unpack_number(in);
    excerpt.mid_line = unpack_number(in);
    return excerpt;
}

void test_result_pack(Buf *out, const TestResult *result) {
    uint32_t credit;
    memcpy(&credit, &result->credit, sizeof credit);
    const uint64_t numbers[] = {result->verdict,    result->time_ms,      result->memory_kb, credit,
                                result->borderline, result->wrote_errors, result->recoded};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        pack_number(out, numbers[i]);
    const Evidence *evidence = result->evidence;
    if (!evidence)
        return;
    pack_number(out, evidence->cause);
    pack_text(out, evidence->detail);
    pack_text(out, evidence->staff_message);
    pack_text(out, evidence->refused_write);
    pack_number(out, evidence->only_prompts);
    pack_number(out, evidence->line);
    pack_number(out, evidence->answer_line);
    pack_number(out, evidence->bytes_alike);
    pack_number(out, evidence->skipped);
    pack_excerpt(out, evidence->output);
    pack_excerpt(out, evidence->answer);
    pack_excerpt(out, evidence->errors);
    pack_excerpt(out, evidence->exchange);
}

TestResult test_result_unpack(Arena *arena, Str packed, size_t excerpt_bytes) {
    TestResult result = {.verdict = (Verdict)unpack_number(&packed)};
    result.time_ms = (uint32_t)unpack_number(&packed);
    result.memory_kb = unpack_number(&packed);
    const uint32_t credit = (uint32_t)unpack_number(&packed);
    memcpy(&result.credit, &credit, sizeof credit);
    result.borderline = unpack_number(&packed);
    result.wrote_errors = unpack_number(&packed);
    result.recoded = unpack_number(&packed);
    if (!packed.len)
        return result;
    Evidence *evidence = ARENA_NEW(arena, Evidence, 1);
    evidence->cause = (Cause)unpack_number(&packed);
    evidence->detail = unpack_text(arena, &packed);
    evidence->staff_message = unpack_text(arena, &packed);
    evidence->refused_write = unpack_text(arena, &packed);
    evidence->only_prompts = unpack_number(&packed);
    evidence->line = unpack_number(&packed);
    evidence->answer_line = unpack_number(&packed);
    evidence->bytes_alike = (size_t)unpack_number(&packed);
    evidence->skipped = unpack_number(&packed);
    /* However short, the excerpts must reach past the difference. */
    const size_t enough = MAX(excerpt_bytes, evidence->bytes_alike + excerpt_bytes / 4);
    evidence->output = unpack_excerpt(arena, &packed, enough);
    evidence->answer = unpack_excerpt(arena, &packed, enough);
    evidence->errors = unpack_excerpt(arena, &packed, excerpt_bytes);
    evidence->exchange = unpack_excerpt(arena, &packed, EXCERPT_BYTES);
    result.evidence = evidence;
    return result;
}
