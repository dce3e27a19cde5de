/* HTML from a statement, made safe to stand inside a page. */
#pragma once

#include "base/bytes.h"

/* Appends `html` with only the elements and attributes of plain documents, and every element
 * closed. Nothing is copied as markup: what is kept is written anew. Links may lead only to web and
 * mail addresses, and an image that is not a data: URI gives way to its description. */
void html_filter(Buf *out, Str html);
