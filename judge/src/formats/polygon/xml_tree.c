#include "formats/polygon/xml_tree.h"

#include <expat.h>

enum { MOST_DEPTH = 32 };

typedef struct {
    Arena *arena;
    XML_Parser parser;
    XmlElement *open[MOST_DEPTH]; /* the first holds the root */
    size_t depth;
    Buf text;
    bool refused;
} XmlTreeBuilder;

static void refuse(XmlTreeBuilder *builder) {
    builder->refused = true;
    XML_StopParser(builder->parser, XML_FALSE);
}

static void start_element(void *context, const char *name, const char **attributes) {
    XmlTreeBuilder *builder = context;
    if (builder->refused || builder->depth + 1 == MOST_DEPTH) {
        refuse(builder);
        return;
    }
    XmlElement *element = ARENA_NEW(builder->arena, XmlElement, 1);
    element->name = arena_strdup(builder->arena, name);
    for (; *attributes; attributes++)
        ARENA_PUSH(builder->arena, &element->attributes, arena_strdup(builder->arena, *attributes));
    ARENA_PUSH(builder->arena, &builder->open[builder->depth]->children, element);
    builder->open[++builder->depth] = element;
    buf_truncate(&builder->text, 0);
}

static void end_element(void *context, const char *name) {
    XmlTreeBuilder *builder = context;
    (void)name;
    if (!builder->refused)
        builder->open[builder->depth--]->text =
            str_copy(builder->arena, str_trim(buf_str(&builder->text))).data;
    buf_truncate(&builder->text, 0);
}

static void add_text(void *context, const char *text, int length) {
    buf_add(&((XmlTreeBuilder *)context)->text, (Str){text, (size_t)length});
}

static void start_doctype(void *context, const char *name, const char *system_id,
                          const char *public_id, int has_subset) {
    (void)name, (void)system_id, (void)public_id, (void)has_subset;
    refuse(context);
}

const XmlElement *xml_parse(Arena *arena, const char *file, Str text, Error *error) {
    XmlElement document = {0};
    XmlTreeBuilder builder = {arena, XML_ParserCreate("UTF-8"), .open = {&document}};
    if (!builder.parser) {
        fail_judge(error, "out of memory");
        return NULL;
    }
    XML_SetUserData(builder.parser, &builder);
    XML_SetElementHandler(builder.parser, start_element, end_element);
    XML_SetCharacterDataHandler(builder.parser, add_text);
    XML_SetStartDoctypeDeclHandler(builder.parser, start_doctype);
    const bool parsed = XML_Parse(builder.parser, text.data, (int)text.len, XML_TRUE);
    const Place place = {file, .line = (unsigned)XML_GetCurrentLineNumber(builder.parser)};
    if (builder.refused)
        fail_at(error, place, "it has a DTD, or is nested more than %d levels deep", MOST_DEPTH);
    else if (!parsed)
        fail_at(error, place, "%s", XML_ErrorString(XML_GetErrorCode(builder.parser)));
    XML_ParserFree(builder.parser);
    buf_free(&builder.text);
    return parsed && document.children.count ? document.children.items[0] : NULL;
}

static const XmlElement *child_named(const XmlElement *parent, Str name) {
    for (size_t i = 0; i < parent->children.count; i++)
        if (str_is(name, parent->children.items[i]->name))
            return parent->children.items[i];
    return NULL;
}

const XmlElement *xml_find(const XmlElement *parent, const char *path) {
    for (Str rest = str_of(path), name; parent && str_next(&rest, '/', &name);)
        parent = child_named(parent, name);
    return parent;
}

XmlElements xml_list(const XmlElement *parent, const char *path) {
    const XmlElement *list = xml_find(parent, path);
    return list ? (XmlElements){list->children.items, list->children.count, 0} : (XmlElements){0};
}

const char *xml_attribute(const XmlElement *element, const char *name) {
    for (size_t i = 0; element && i + 1 < element->attributes.count; i += 2)
        if (streq(element->attributes.items[i], name))
            return element->attributes.items[i + 1];
    return "";
}

const char *xml_text(const XmlElement *parent, const char *path) {
    const XmlElement *element = xml_find(parent, path);
    return element ? element->text : "";
}
