/* Statements are kept as Markdown, which may hold raw HTML and TeX formulas. An import turns HTML
 * and LaTeX into it (markdown_writer.h), and this file turns it into HTML: formulas are set aside,
 * md4c renders the rest, and html_filter.h keeps what is safe. One tokeniser (html_tokens.h) says
 * what is a tag, and one reader (formula.h) what is a formula, in both directions. */
#pragma once

#include "markup/html_filter.h"

/* Appends safe HTML in valid UTF-8. Formulas stay as they were typed; on a page, each is in a
 * FORMULA_TAG for KaTeX to find. */
void markdown_to_html(Buf *out, Str markdown, HtmlUse use);
#define FORMULA_TAG "<span class=\"formula\">"
