/* The HTML tokeniser. Statements are fragments, with a bare `<` in `1<n<100`, `<stdio.h>` and
 * `vector<int>`. A conforming parser, such as Gumbo or libxml2's, would lose that text; here only
 * what looks like HTML is a tag. */
#pragma once

#include "base/bytes.h"

typedef struct {
    char name[16]; /* in lower case; "!" for a comment or a declaration */
    bool closing;
    Str attributes;
    Str source; /* all of it, as it was written */
} HtmlTag;

/* Takes the text before the next tag, and that tag, off `rest`. False if there was only text. */
bool html_next(Str *rest, Str *text, HtmlTag *tag);
/* Just after the opening tag: takes the element's content and its closing tag off `rest`. */
Str html_content(Str *rest, const HtmlTag *opening);
/* Its raw value; empty if it is absent. */
Str html_attribute(const HtmlTag *tag, const char *name);
bool html_has_class(const HtmlTag *tag, const char *name);
/* Appends text with its character references decoded. */
void html_add_decoded(Buf *out, Str text);
/* The same without the tags, where `<br>` is a new line. */
void html_add_plain(Buf *out, Str html);
/* Appends text that can neither start a tag nor end a value. Character references stay. */
void html_add_escaped(Buf *out, Str html);
