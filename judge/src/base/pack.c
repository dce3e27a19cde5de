#include "base/pack.h"

void pack_number(Buf *out, uint64_t number) {
    for (; number >= 0x80; number >>= 7)
        buf_putc(out, (char)(number | 0x80));
    buf_putc(out, (char)number);
}

void pack_bytes(Buf *out, Str bytes) {
    pack_number(out, bytes.len);
    buf_add(out, bytes);
}

void pack_text(Buf *out, const char *text) {
    pack_bytes(out, (Str){text, text ? strlen(text) + 1 : 0});
}

uint64_t unpack_number(Str *in) {
    uint64_t number = 0;
    for (unsigned shift = 0; in->len && shift < 64; shift += 7) {
        const uint8_t byte = (uint8_t)in->data[0];
        *in = (Str){in->data + 1, in->len - 1};
        number |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80)
            break;
    }
    return number;
}

Str unpack_bytes(Str *in) {
    return str_take(in, (size_t)unpack_number(in));
}

char *unpack_text(Arena *arena, Str *in) {
    const Str bytes = unpack_bytes(in);
    return bytes.len ? arena_copy(arena, bytes.data, bytes.len - 1) : NULL;
}
