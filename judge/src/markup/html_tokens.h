/* The pieces of HTML as statements hold it. They are fragments, with a bare `<` in `1<n<100` and in
 * `<stdio.h>`, where a conforming parser would lose text; here only what looks like HTML is a tag.
 */
#pragma once

#include "base/bytes.h"

typedef struct {
    char name[16]; /* in lower case; "!" for a comment or a declaration */
    bool closing;
    Str attributes;
} Tag;

/* Takes the text before the next tag, and that tag, off `rest`. False if there was only text. */
bool html_next(Str *rest, Str *text, Tag *tag);
/* Just after the opening tag: takes the element's content and its closing tag off `rest`. */
Str html_content(Str *rest, const Tag *opening);
/* Its raw value; empty if it is absent. */
Str html_attribute(const Tag *tag, const char *name);
bool html_has_class(const Tag *tag, const char *name);
/* Appends text with its character references decoded. */
void html_add_decoded(Buf *out, Str text);
/* The same without the tags, where `<br>` is a new line. */
void html_add_plain(Buf *out, Str html);
/* Appends Markdown as HTML. Tags in it become text, but for a few such as <sup>, and formulas stay
 * TeX, between dollars. */
void html_from_markdown(Buf *out, Str markdown);
