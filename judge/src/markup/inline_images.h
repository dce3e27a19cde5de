/* Makes a Markdown document whole, so that it can be shown away from its folder. */
#pragma once

#include "base/bytes.h"

/* Appends `markdown` with a data: URI in place of each path of an image file under `folder`. An
 * image that is elsewhere, unreadable, or past 16 MiB for the document keeps its path. */
void statement_inline_images(Buf *out, Str markdown, const char *folder);
