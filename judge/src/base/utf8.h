/* Checking UTF-8, and making it safe to show. */
#pragma once

#include "base/bytes.h"

bool text_is_ascii(Str text);
bool text_is_utf8(Str text);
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
