/* Text as people save and type it: its encodings, its order, and mistyped words. */
#pragma once

#include "base/error.h"
#include "base/utf8.h"

typedef enum {
    ENCODING_UTF8,
    ENCODING_UTF8_BOM,
    ENCODING_UTF16,   /* with a BOM, in either byte order */
    ENCODING_GBK,     /* read as GB18030, its superset */
    ENCODING_UNKNOWN, /* none of these */
} Encoding;

const char *encoding_name(Encoding encoding);
/* Appends as much of `text` as converts between two iconv charsets, and gives that length. */
size_t text_convert_prefix(Buf *out, Str text, const char *from, const char *to);
/* The same for all of it. False, adding nothing, if it is not valid. */
bool text_convert(Buf *out, Str text, const char *from, const char *to);

typedef struct {
    size_t length;     /* 0 if there is none */
    const char *utf16; /* iconv's name for the byte order; NULL unless it marks UTF-16 */
} ByteOrderMark;

ByteOrderMark text_mark(Str raw);
/* Appends a saved file as UTF-8 with no BOM. Line ends stay, and so do undecodable bytes. */
Encoding text_decode(Buf *out, Str raw);
/* The same for a test that was typed by hand: lines end in LF, and GBK stays as it is, since a
 * program would meet those very bytes. Binary data is appended unchanged, and gives false. */
bool text_decode_test(Buf *out, Str raw);
/* Whether it has a byte that typed text never has: 0xFF, or a control other than white space, bell,
 * backspace and escape. Convert UTF-16 first. */
bool text_has_binary_bytes(Str text);
/* Whether the first line has a NUL in it or just after it. UTF-16 without a BOM, which is not
 * decoded, always has. */
bool text_has_early_nul(Str text);
/* Fails on such decoded text, with a message that names that cause. */
bool text_check_no_nul(Str text, const char *file, Error *error);
/* The same for a test, which may be binary: fails only on ASCII with a NUL beside each byte. */
bool text_check_test(Str text, const char *file, Error *error);

/* Like strcmp, but 2 comes before 10. Zero only for equal strings. */
int natural_compare(const char *a, const char *b);
/* Sorts them in that order. */
void words_sort(Words words);
/* The candidate that `word` is most likely a mistyping of, or NULL if none is near. */
const char *nearest_word(const char *word, const char *const *candidates, size_t count);
/* Adds a question that suggests `nearest`, unless that is NULL. */
Message with_suggestion(Arena *arena, Message mistake, const char *nearest);
