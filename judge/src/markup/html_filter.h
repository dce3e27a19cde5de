/* HTML from a statement, made safe to stand inside a page. */
#pragma once

#include "base/bytes.h"

typedef enum {
    HTML_FOR_PAGE,   /* an image that is not a data: URI gives way to its description */
    HTML_FOR_EXPORT, /* the other judge finds the images */
} HtmlUse;

/* Appends `html` with only the elements and attributes of plain documents, and every element
 * closed. Nothing is copied as markup: what is kept is written anew. Links may lead only to web and
 * mail addresses. */
void html_filter(Buf *out, Str html, HtmlUse use);
