/* Text as people save it, and as terminals and documents need it. */
#pragma once

#include "base/bytes.h"

typedef enum {
    ENCODING_UTF8,
    ENCODING_UTF8_BOM,
    ENCODING_UTF16,   /* either byte order */
    ENCODING_GBK,     /* read as GB18030, its superset */
    ENCODING_UNKNOWN, /* none of these */
} Encoding;

const char *encoding_name(Encoding encoding);
bool text_is_ascii(Str text);
bool text_is_utf8(Str text);
/* Appends `text` converted between two iconv charsets. False, adding nothing, if it is not valid.
 */
bool text_convert(Buf *out, Str text, const char *from, const char *to);
/* Appends a saved file as UTF-8 with no BOM. Line ends stay, and so do bytes of unknown encoding.
 */
Encoding text_decode(Buf *out, Str raw);
/* Appends valid UTF-8: each invalid byte becomes U+FFFD. */
void text_add_repaired(Buf *out, Str text);

typedef enum { ONE_LINE, KEEP_LINES } LineMode;

/* Appends text that is safe on a terminal: controls, direction overrides and invalid bytes become
 * `\n`, `\x1B` or `\u202E`. KEEP_LINES lets \n and \t through, and drops the \r of \r\n. */
void text_add_printable(Buf *out, Str text, LineMode mode);
/* Terminal columns of printable text. */
size_t text_width(Str text);
/* At most `length` bytes, not ending inside a UTF-8 character. */
Str text_prefix(Str text, size_t length);

/* Like strcmp, but 2 comes before 10. Zero only for equal strings. */
int natural_compare(const char *a, const char *b);
/* The candidate that `word` is most likely a mistyping of, or NULL if none is near. */
const char *nearest_word(const char *word, const char *const *candidates, size_t count);

typedef enum { LANG_EN, LANG_ZH } Lang;

/* One message in both languages, so that saved results can be shown in either. */
typedef struct {
    const char *en, *zh;
} Phrase;

static inline const char *tr(Lang lang, const char *en, const char *zh) {
    return lang == LANG_ZH && zh ? zh : en;
}

/* Falls back on English; NULL for the empty phrase. */
static inline const char *phrase_in(Phrase phrase, Lang lang) {
    return tr(lang, phrase.en, phrase.zh);
}
