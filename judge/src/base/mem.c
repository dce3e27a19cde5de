#include "base/mem.h"

#include <malloc.h>
#include <stdalign.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { FIRST_CHUNK = 512, LARGEST_CHUNK = 64 * 1024, HUGE_BYTES = 2 * MIB };

struct ArenaChunk {
    struct ArenaChunk *next;
    size_t used, size;
    alignas(max_align_t) char bytes[];
};

_Noreturn static void out_of_memory(void) {
    fputs("judge: out of memory\n", stderr);
    _exit(3);
}

static void *checked(void *memory) {
    if (!memory)
        out_of_memory();
    return memory;
}

/* A large array costs much of its time in page faults and misses of the TLB. The advice covers the
 * block's whole mapping, as a split one could not be grown in place. */
static void *on_huge_pages(void *memory, size_t size) {
    if (size >= HUGE_BYTES) {
        const size_t lead = (uintptr_t)memory % (size_t)getpagesize();
        madvise((char *)memory - lead, lead + malloc_usable_size(memory), MADV_HUGEPAGE);
    }
    return memory;
}

static size_t product(size_t count, size_t size) {
    size_t total;
    if (__builtin_mul_overflow(count, size, &total) || total > SIZE_MAX / 2)
        out_of_memory();
    return total ? total : 1;
}

void *xmalloc(size_t size) {
    return checked(malloc(product(1, size)));
}

void *xcalloc(size_t count, size_t size) {
    return on_huge_pages(checked(calloc(1, product(count, size))), count * size);
}

void *xrealloc(void *memory, size_t count, size_t size) {
    return on_huge_pages(checked(realloc(memory, product(count, size))), count * size);
}

char *xstrdup(const char *text) {
    return checked(strdup(text));
}

char *xstrndup(const char *text, size_t length) {
    return checked(strndup(text, length));
}

char *xvasprintf(const char *format, va_list arguments) {
    char *text;
    if (vasprintf(&text, format, arguments) < 0)
        out_of_memory();
    return text;
}

char *xasprintf(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = xvasprintf(format, arguments);
    va_end(arguments);
    return text;
}

void free_pointee(void *pointer_to_pointer) {
    void *pointer;
    memcpy(&pointer, pointer_to_pointer, sizeof pointer);
    free(pointer);
}

void *arena_alloc(Arena *arena, size_t count, size_t size) {
    const size_t align = alignof(max_align_t);
    const size_t need = (product(count, size) + align - 1) / align * align;
    struct ArenaChunk *chunk = arena->chunks;
    if (!chunk || chunk->size - chunk->used < need) {
        const size_t usual = chunk ? MIN(chunk->size * 2, LARGEST_CHUNK) : FIRST_CHUNK;
        const bool oversized = need > usual;
        chunk = xcalloc(1, sizeof *chunk + MAX(need, usual));
        chunk->size = MAX(need, usual);
        /* An oversized chunk is full at once, so the open one stays in front. */
        struct ArenaChunk **link =
            oversized && arena->chunks ? &arena->chunks->next : &arena->chunks;
        chunk->next = *link;
        *link = chunk;
    }
    void *memory = chunk->bytes + chunk->used;
    chunk->used += need;
    return memory;
}

char *arena_copy(Arena *arena, const void *bytes, size_t length) {
    char *copy = arena_alloc(arena, length + 1, 1);
    if (length)
        memcpy(copy, bytes, length);
    return copy;
}

char *arena_strdup(Arena *arena, const char *text) {
    return text ? arena_copy(arena, text, strlen(text)) : NULL;
}

char *arena_take(Arena *arena, char *heap_text) {
    char *copy = arena_strdup(arena, heap_text);
    free(heap_text);
    return copy;
}

char *arena_printf(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = xvasprintf(format, arguments);
    va_end(arguments);
    return arena_take(arena, text);
}

void arena_free(Arena *arena) {
    while (arena->chunks) {
        struct ArenaChunk *next = arena->chunks->next;
        free(arena->chunks);
        arena->chunks = next;
    }
}

void *vec_grow(Arena *arena, void *items, size_t count, size_t *capacity, size_t size) {
    if (count < *capacity)
        return items;
    *capacity = MAX(count * 2, 4);
    if (!arena)
        return xrealloc(items, *capacity, size);
    void *grown = arena_alloc(arena, *capacity, size);
    if (count)
        memcpy(grown, items, count * size);
    return grown;
}

void words_append(Arena *arena, Words *words, Words more) {
    for (size_t i = 0; i < more.count; i++)
        ARENA_PUSH(arena, words, more.items[i]);
}

Words words_split(Arena *arena, const char *text) {
    Words words = {0};
    while (*(text += strspn(text, " \t\n"))) {
        const size_t length = strcspn(text, " \t\n");
        ARENA_PUSH(arena, &words, arena_copy(arena, text, length));
        text += length;
    }
    return words;
}

bool words_contain(Words words, const char *word) {
    for (size_t i = 0; i < words.count; i++)
        if (strcmp(words.items[i], word) == 0)
            return true;
    return false;
}
