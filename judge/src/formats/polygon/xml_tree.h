/* A small XML file as a tree. Each function takes NULL for an element that is absent. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

typedef struct XmlElement {
    const char *name;
    const char *text; /* trimmed; of an element without children */
    Words attributes; /* each name, then its value */
    VEC(const struct XmlElement *) children;
} XmlElement;

typedef VEC(const XmlElement *) XmlElements;

/* `text` is UTF-8. A file with a DTD is refused. The tree lives in `arena`. */
const XmlElement *xml_parse(Arena *arena, const char *file, Str text, Error *error);
/* The first element at a path such as `assets/checker`, or NULL. */
const XmlElement *xml_find(const XmlElement *parent, const char *path);
/* The children of that element. */
XmlElements xml_list(const XmlElement *parent, const char *path);
/* Both give "" for what is absent. */
const char *xml_attribute(const XmlElement *element, const char *name);
const char *xml_text(const XmlElement *parent, const char *path);
