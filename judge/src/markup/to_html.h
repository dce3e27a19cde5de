/* A problem's statement as HTML. */
#pragma once

#include "base/bytes.h"

/* Appends Markdown, which may hold raw HTML and $TeX$, as safe HTML in valid UTF-8. */
void statement_to_html(Buf *out, Str markdown);
