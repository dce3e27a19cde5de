/* Plain Markdown to HTML, by md4c. */
#pragma once

#include "base/bytes.h"

/* Appends md4c's HTML, with tables and ~~strikethrough~~. It is not yet safe to show. */
void markdown_render(Buf *out, Str markdown);
