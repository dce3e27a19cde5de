/* Markdown to HTML, by md4c. */
#pragma once

#include "base/bytes.h"

typedef enum { MARKDOWN_KEEP_HTML, MARKDOWN_ESCAPE_HTML } RawHtml;

/* Appends the HTML, with tables, ~~strikethrough~~, and each $formula$ in an <x-equation>. It is
 * not yet safe to show. */
void markdown_render(Buf *out, Str markdown, RawHtml raw_html);
