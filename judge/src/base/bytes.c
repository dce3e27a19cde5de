#include "base/bytes.h"

#include <stdio.h>

bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool ends_with(const char *text, const char *suffix) {
    const size_t length = strlen(text), tail = strlen(suffix);
    return length >= tail && streq(text + length - tail, suffix);
}

Str str_of(const char *text) {
    return text ? (Str){text, strlen(text)} : STR("");
}

bool str_equal(Str a, Str b) {
    return a.len == b.len && (a.len == 0 || memcmp(a.data, b.data, a.len) == 0);
}

bool str_is(Str text, const char *other) {
    return str_equal(text, str_of(other));
}

bool str_among(Str word, const char *words) {
    Str rest = str_of(words), known;
    while (word.len && str_next(&rest, ' ', &known))
        if (str_equal(word, known))
            return true;
    return false;
}

bool str_starts(Str text, const char *prefix) {
    return str_is(str_slice(text, 0, strlen(prefix)), prefix);
}

const char *str_find(Str text, const char *needle) {
    return text.len ? memmem(text.data, text.len, needle, strlen(needle)) : NULL;
}

Str str_slice(Str text, size_t start, size_t length) {
    if (!text.data)
        return STR("");
    start = MIN(start, text.len);
    return (Str){text.data + start, MIN(length, text.len - start)};
}

Str str_take(Str *rest, size_t length) {
    const Str taken = str_slice(*rest, 0, length);
    *rest = str_slice(*rest, length, SIZE_MAX);
    return taken;
}

Str str_trim(Str text) {
    while (text.len && is_space(text.data[text.len - 1]))
        text.len--;
    while (text.len && is_space(text.data[0]))
        text = (Str){text.data + 1, text.len - 1};
    return text;
}

bool str_next(Str *rest, char separator, Str *part) {
    if (rest->len == 0)
        return false;
    const char *end = memchr(rest->data, separator, rest->len);
    *part = (Str){rest->data, end ? (size_t)(end - rest->data) : rest->len};
    *rest = str_slice(*rest, part->len + 1, SIZE_MAX);
    return true;
}

size_t str_count_lines(Str text) {
    size_t count = 0;
    for (Str line; str_next(&text, '\n', &line);)
        count++;
    return count;
}

Str str_copy(Arena *arena, Str text) {
    return (Str){arena_copy(arena, text.data, text.len), text.len};
}

void buf_grow(Buf *buf, size_t extra) {
    buf->capacity = MAX(buf->capacity * 2, buf->len + MAX(extra, 63) + 1);
    buf->data = xrealloc(buf->data, buf->capacity, 1);
    buf->data[buf->len] = '\0';
}

void buf_add(Buf *buf, Str bytes) {
    char *room = buf_reserve(buf, bytes.len);
    if (bytes.len)
        memcpy(room, bytes.data, bytes.len);
    buf_commit(buf, bytes.len);
}

void buf_puts(Buf *buf, const char *text) {
    buf_add(buf, str_of(text));
}

void buf_end_line(Buf *buf) {
    if (buf->len && buf->data[buf->len - 1] != '\n')
        buf_putc(buf, '\n');
}

void buf_printf(Buf *buf, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    AUTO_FREE char *text = xvasprintf(format, arguments);
    va_end(arguments);
    buf_puts(buf, text);
}

void buf_add_replacing(Buf *buf, Str text, const char *from, const char *to) {
    for (const char *hit; *from && (hit = str_find(text, from));) {
        const size_t before = (size_t)(hit - text.data);
        buf_add(buf, str_slice(text, 0, before));
        buf_puts(buf, to);
        text = str_slice(text, before + strlen(from), SIZE_MAX);
    }
    buf_add(buf, text);
}

void buf_truncate(Buf *buf, size_t length) {
    if (length < buf->len) {
        buf->len = length;
        buf->data[length] = '\0';
    }
}

Str buf_str(const Buf *buf) {
    return buf->data ? (Str){buf->data, buf->len} : STR("");
}

char *buf_take(Buf *buf) {
    char *text = buf->data ? buf->data : xstrdup("");
    *buf = (Buf){0};
    return text;
}

void buf_free(Buf *buf) {
    free(buf->data);
    *buf = (Buf){0};
}

void buf_replace(Buf *text, const char *from, const char *to) {
    if (!str_find(buf_str(text), from))
        return;
    Buf changed = {0};
    buf_add_replacing(&changed, buf_str(text), from, to);
    buf_free(text);
    *text = changed;
}

const char *lower_case(Arena *arena, const char *text) {
    char *lower = arena_strdup(arena, text);
    for (char *at = lower; *at; at++)
        *at = (char)(is_letter(*at) ? *at | 32 : *at);
    return lower;
}
