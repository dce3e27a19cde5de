#include "base/utf8.h"

#include <utf8proc.h>

/* The length of the character at `at`, or 0 if no valid one starts there. */
static size_t character_at(Str text, size_t at, int32_t *code) {
    const utf8proc_ssize_t length =
        utf8proc_iterate((const uint8_t *)text.data + at, (utf8proc_ssize_t)(text.len - at), code);
    return length > 0 ? (size_t)length : 0;
}

bool text_is_ascii(Str text) {
    for (size_t i = 0; i < text.len; i++)
        if ((uint8_t)text.data[i] >= 0x80)
            return false;
    return true;
}

bool text_is_utf8(Str text) {
    for (size_t at = 0, length; at < text.len; at += length) {
        int32_t code;
        length = (uint8_t)text.data[at] < 0x80 ? 1 : character_at(text, at, &code);
        if (!length)
            return false;
    }
    return true;
}

void text_add_repaired(Buf *out, Str text) {
    for (size_t at = 0; at < text.len;) {
        int32_t code;
        const size_t length = character_at(text, at, &code);
        buf_add(out, length ? str_slice(text, at, length) : STR("\xEF\xBF\xBD"));
        at += MAX(length, 1);
    }
}

static bool steers_terminal(int32_t code) {
    return (code >= 0x80 && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069);
}

/* How many bytes at the start are printable ASCII, as most text is throughout. */
static size_t plain_length(Str text) {
    size_t length = 0;
    while (length < text.len && text.data[length] >= ' ' && text.data[length] <= '~')
        length++;
    return length;
}

void text_add_printable(Buf *out, Str text, LineMode mode) {
    buf_add(out, str_take(&text, plain_length(text)));
    for (size_t at = 0; at < text.len;) {
        int32_t code;
        const size_t length = character_at(text, at, &code);
        const uint8_t byte = (uint8_t)text.data[at];
        const bool crlf = byte == '\r' && at + 1 < text.len && text.data[at + 1] == '\n';
        if (mode == KEEP_LINES && (byte == '\n' || byte == '\t' || crlf))
            buf_add(out, str_slice(text, at, crlf ? 0 : 1));
        else if (byte == '\n' || byte == '\t' || byte == '\r')
            buf_puts(out, byte == '\n' ? "\\n" : byte == '\t' ? "\\t" : "\\r");
        else if (!length || byte < 0x20 || byte == 0x7F)
            buf_printf(out, "\\x%02X", byte);
        else if (steers_terminal(code))
            buf_printf(out, "\\u%04X", (unsigned)code);
        else
            buf_add(out, str_slice(text, at, length));
        at += MAX(length, 1);
    }
}

size_t text_width(Str text) {
    size_t width = plain_length(text);
    for (size_t at = width; at < text.len;) {
        int32_t code;
        const size_t length = character_at(text, at, &code);
        width += length ? (size_t)utf8proc_charwidth(code) : 1;
        at += MAX(length, 1);
    }
    return width;
}

Str text_prefix(Str text, size_t length) {
    if (length >= text.len)
        return text;
    for (int back = 0; back < 3 && length && (text.data[length] & 0xC0) == 0x80; back++)
        length--;
    return (Str){text.data, length};
}
