/* A file that a program wrote against what it should hold. */
#pragma once

#include "compare/compare.h"

/* Whether the bytes are other than UTF-8 text. */
bool file_is_binary(Str bytes);
/* Text is compared as an output is, and `binary` data byte for byte. */
Comparison compare_files(Comparer comparer, Tolerance tolerance, Str expected, Str written,
                         bool binary);
/* Appends a few rows of a hex dump, from the one before that with `offset`. */
void add_hex_rows(Buf *out, Str bytes, uint64_t offset);
