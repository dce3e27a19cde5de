/* Heap memory. Allocation never returns NULL: running out ends the judge with exit status 3. */
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
/* -1, 0 or 1, for qsort. */
#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))
#define KIB ((uint64_t)1024)
#define MIB (KIB * KIB)

/* Calls `release(&variable)` when the variable leaves scope. Always initialise such a variable. */
#define AUTO(release) __attribute__((cleanup(release)))
#define AUTO_FREE AUTO(free_pointee)

void *xmalloc(size_t size);
void *xcalloc(size_t count, size_t size);
void *xrealloc(void *memory, size_t count, size_t size);
char *xstrdup(const char *text);
char *xstrndup(const char *text, size_t length);
char *xasprintf(const char *format, ...) PRINTF(1, 2);
char *xvasprintf(const char *format, va_list arguments) PRINTF(1, 0);
void free_pointee(void *pointer_to_pointer);

/* Many allocations with one lifetime. Zero-initialise it. One thread at a time. */
typedef struct {
    struct ArenaChunk *chunks;
} Arena;

/* Zeroed, and aligned for any type. */
void *arena_alloc(Arena *arena, size_t count, size_t size);
#define ARENA_NEW(arena, Type, count) ((Type *)arena_alloc(arena, count, sizeof(Type)))
/* A copy with a NUL after it. */
char *arena_copy(Arena *arena, const void *bytes, size_t length);
/* NULL gives NULL. */
char *arena_strdup(Arena *arena, const char *text);
char *arena_printf(Arena *arena, const char *format, ...) PRINTF(2, 3);
/* Copies a heap string into the arena and frees it. */
char *arena_take(Arena *arena, char *heap_text);
void arena_free(Arena *arena);

/* A growing array. Zero-initialise it. Pushing moves the items. */
#define VEC(Type)                                                                                  \
    struct {                                                                                       \
        Type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* Appends to a vector whose items live in `arena`. */
#define ARENA_PUSH(arena, vec, ...)                                                                \
    do {                                                                                           \
        __typeof__(*(vec)->items) pushed_ = (__VA_ARGS__);                                         \
        (vec)->items =                                                                             \
            vec_grow(arena, (void *)(vec)->items, (vec)->count, &(vec)->capacity, sizeof pushed_); \
        (vec)->items[(vec)->count++] = pushed_;                                                    \
    } while (0)
/* Appends to a vector on the heap; free its `items`. */
#define VEC_PUSH(vec, ...) ARENA_PUSH(NULL, vec, __VA_ARGS__)

void *vec_grow(Arena *arena, void *items, size_t count, size_t *capacity, size_t size);

/* A list of strings, such as an argument vector. */
typedef VEC(const char *) Words;

void words_append(Arena *arena, Words *words, Words more);
/* The words of `text`, which blanks separate. */
Words words_split(Arena *arena, const char *text);
bool words_contain(Words words, const char *word);
