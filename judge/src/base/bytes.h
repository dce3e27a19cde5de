/* Runs of bytes, which may hold NULs and need not be text. */
#pragma once

#include <string.h>

#include "base/mem.h"

/* A view that owns nothing. `data` may be NULL when `len` is 0. */
typedef struct {
    const char *data;
    size_t len;
} Str;

#define STR(literal) ((Str){"" literal, sizeof(literal) - 1})

/* Space, \t, \n, \v, \f or \r, whatever the locale. */
static inline bool is_space(int byte) {
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

static inline bool is_digit(int byte) {
    return byte >= '0' && byte <= '9';
}

/* Of ASCII. */
static inline bool is_letter(int byte) {
    return (byte | 32) >= 'a' && (byte | 32) <= 'z';
}

static inline bool streq(const char *a, const char *b) {
    return strcmp(a, b) == 0;
}

bool starts_with(const char *text, const char *prefix);
bool ends_with(const char *text, const char *suffix);

/* NULL gives the empty view. */
Str str_of(const char *text);
bool str_equal(Str a, Str b);
bool str_is(Str text, const char *other);
/* True if `word` is one of `words`, which spaces separate. */
bool str_among(Str word, const char *words);
bool str_starts(Str text, const char *prefix);
/* The first place of `needle`, or NULL. */
const char *str_find(Str text, const char *needle);
/* At most `length` bytes from `start` on; both are clamped. */
Str str_slice(Str text, size_t start, size_t length);
/* Takes at most `length` bytes off the front of `rest`. */
Str str_take(Str *rest, size_t length);
Str str_trim(Str text);
/* Takes the next part off `rest`, without its separator. False once `rest` is empty. */
bool str_next(Str *rest, char separator, Str *part);
/* A last line counts with or without its line end. */
size_t str_count_lines(Str text);
/* A copy with a NUL after it. */
Str str_copy(Arena *arena, Str text);
/* A copy with its ASCII letters in lower case. */
const char *lower_case(Arena *arena, const char *text);

/* A growing buffer on the heap. Zero-initialise it. Once added to, it has a NUL after its end. */
typedef struct {
    char *data;
    size_t len, capacity;
} Buf;

/* The rare part of buf_reserve. */
void buf_grow(Buf *buf, size_t extra);

/* Room for `extra` more bytes; write there, then call buf_commit. */
static inline char *buf_reserve(Buf *buf, size_t extra) {
    if (buf->capacity - buf->len <= extra)
        buf_grow(buf, extra);
    return buf->data + buf->len;
}

static inline void buf_commit(Buf *buf, size_t written) {
    buf->len += written;
    buf->data[buf->len] = '\0';
}

static inline void buf_putc(Buf *buf, char byte) {
    *buf_reserve(buf, 1) = byte;
    buf_commit(buf, 1);
}

void buf_add(Buf *buf, Str bytes);
void buf_puts(Buf *buf, const char *text);
void buf_printf(Buf *buf, const char *format, ...) PRINTF(2, 3);
/* Adds LF if the last line lacks one. An empty buffer stays empty. */
void buf_end_line(Buf *buf);
/* Adds `text` with every `from` turned into `to`. */
void buf_add_replacing(Buf *buf, Str text, const char *from, const char *to);
/* The same, in place. */
void buf_replace(Buf *text, const char *from, const char *to);
void buf_truncate(Buf *buf, size_t length);
/* Never a NULL `data`, and a NUL follows it. */
Str buf_str(const Buf *buf);
/* The content as a heap string; the buffer is left empty. */
char *buf_take(Buf *buf);
void buf_free(Buf *buf);
