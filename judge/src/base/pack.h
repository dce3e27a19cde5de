/* A plain binary form for cache entries. Only the same build of the judge reads them back. */
#pragma once

#include "base/bytes.h"

void pack_number(Buf *out, uint64_t number);
void pack_bytes(Buf *out, Str bytes);
/* NULL comes back as NULL. */
void pack_text(Buf *out, const char *text);

/* Each takes its value off the front of `in`; past the end come zeros and empty texts. */
uint64_t unpack_number(Str *in);
/* A view into `in`. */
Str unpack_bytes(Str *in);
char *unpack_text(Arena *arena, Str *in);
