/* Sources that name their own encoding, as Python's may with `# coding: gbk`. */
#pragma once

#include "compile/bundle_file.h"

/* A source that is in the encoding which it declares runs as it is. Any other runs as UTF-8, and
 * then its declaration must not stand. `text` is the source as text_decode read it. */
void follow_declared_encoding(Arena *arena, bool wrapped, Str raw, Buf *text, BundleFile *file);
