#include "formats/fps/item.h"

#include <ctype.h>
#include <expat.h>
#include <sodium.h>

#include "base/file.h"
#include "base/text.h"

enum { MOST_TEXT_BYTES = 12 << 20, MOST_TAG_BYTES = 2 << 20, MOST_NODES = 100000 };

bool is_fps_file(const char *path) {
    AUTO(xml_source_close) XmlSource source = XML_SOURCE_NONE;
    AUTO(buf_free) Buf head = {0};
    Error unreadable;
    Str text;
    if (!xml_source_open(&source, path, &unreadable) ||
        !xml_source_peek(&source, &text, &unreadable))
        return source.unmarked_utf16; /* so that the import says what is wrong with it */
    xml_add_undisguised(&head, text);
    /* An archive's header, with its NULs, would come before a member's text. */
    const char *start = buf_str(&head).data;
    return strstr(start, "<fps") || strstr(start, "<!DOCTYPE fps");
}

static bool starts_tag(Str text, const char *tag) {
    const size_t length = strlen(tag);
    return str_starts(text, tag) && text.len > length &&
           (is_space(text.data[length]) || strchr(">/", text.data[length]));
}

static bool skip_comment(XmlSource *source, Error *error) {
    for (Str text; xml_source_peek(source, &text, error);) {
        const char *end = str_find(text, "-->");
        const bool last = end || text.len < strlen("-->");
        xml_source_skip(source, end ? (size_t)(end - text.data) : last ? text.len : text.len - 2);
        if (last)
            return true;
    }
    return false;
}

/* Steps over markup that stands between items. */
static bool skip_markup(FpsFile *file, Str text, Error *error) {
    XmlSource *source = &file->source;
    const bool after_damage = file->after_damage;
    xml_source_skip(source, 1);
    if (starts_tag(text, "<fps")) {
        const char *version = str_find(str_slice(text, 0, 200), "version=");
        file->version = version && version[8] ? strtod(version + strlen("version='"), NULL) : 0;
    }
    if (starts_tag(text, "<fps") || starts_tag(text, "</fps"))
        file->closed = starts_tag(text, "</fps");
    if (starts_tag(text, "</item")) {
        file->after_damage = false;
        return after_damage || fail_user(error, "line %u: </item> has no <item>", source->line);
    }
    if (!after_damage && str_starts(text, "<!ENTITY")) {
        source->at = source->text.len;
        source->ended = file->closed = true;
        return fail_user(error, "line %u: it declares an entity, which FPS has no use for; refused",
                         source->line);
    }
    return after_damage || !str_starts(text, "<!--") || skip_comment(source, error);
}

bool fps_seek_item(FpsFile *file, bool *found, Error *error) {
    *found = false;
    for (Str text; xml_source_peek(&file->source, &text, error);) {
        if (!text.len) {
            const bool whole = file->closed || file->after_damage;
            file->closed = true;
            return whole ||
                   fail_user(error, "line %u: it ends without </fps>, so problems may be missing",
                             file->source.line);
        }
        const char *markup = memchr(text.data, '<', text.len);
        *found = starts_tag(text, "<item");
        if (*found)
            return true;
        if (markup != text.data)
            xml_source_skip(&file->source, markup ? (size_t)(markup - text.data) : text.len);
        else if (!skip_markup(file, text, error))
            return false;
    }
    return false;
}

typedef enum { STORE_TEXT, STORE_FILE, STORE_BASE64 } Store;

typedef struct {
    XML_Parser expat;
    const char *folder;
    Arena *arena;
    FpsFields *fields;
    Error *error;
    unsigned first_line;
    bool stopped, failed;
    XML_Index stopped_at;
    size_t nodes, text_bytes, quiet_bytes;
    unsigned depth, field_depth; /* the latter is 0 outside a field */
    FpsField field;
    Store store;
    FILE *file;
    Buf pending;
} ItemParser;

static void stop(ItemParser *parser, bool failed) {
    if (parser->stopped)
        return;
    parser->stopped = true;
    parser->failed = failed;
    parser->stopped_at = XML_GetCurrentByteIndex(parser->expat);
    if (!failed)
        parser->stopped_at += XML_GetCurrentByteCount(parser->expat);
    XML_StopParser(parser->expat, XML_FALSE);
}

static void refuse(ItemParser *parser, Message reason) {
    if (!parser->stopped)
        fail_user(parser->error, "line %lu: %p",
                  parser->first_line - 1 + XML_GetCurrentLineNumber(parser->expat), &reason);
    stop(parser, true);
}

static void count_text(ItemParser *parser, size_t length) {
    parser->text_bytes += length;
    if (parser->text_bytes > MOST_TEXT_BYTES)
        refuse(parser, MSG("more than 12 MB of statement and code in one problem"));
}

static void write_data(ItemParser *parser, Str bytes) {
    parser->field.size += fwrite(bytes.data, 1, bytes.len, parser->file);
}

/* Writes the pending bytes out. Of base64, an unfinished group of four waits unless it is last. */
static void flush(ItemParser *parser, bool last) {
    Buf *pending = &parser->pending;
    const size_t waiting = parser->store == STORE_BASE64 && !last ? pending->len % 4 : 0;
    size_t length = pending->len - waiting;
    if (!length)
        return;
    if (parser->store == STORE_FILE) {
        write_data(parser, buf_str(pending));
    } else {
        AUTO_FREE char *bytes = xmalloc(length);
        if (sodium_base642bin((uint8_t *)bytes, length, pending->data, length, NULL, &length, NULL,
                              sodium_base64_VARIANT_ORIGINAL_NO_PADDING) == 0)
            write_data(parser, (Str){bytes, length});
    }
    memmove(pending->data, pending->data + pending->len - waiting, waiting);
    buf_truncate(pending, waiting);
}

static void add(ItemParser *parser, Str text) {
    parser->quiet_bytes = 0;
    if (!parser->field_depth || parser->stopped)
        return;
    if (parser->store != STORE_BASE64)
        xml_add_undisguised(&parser->pending, text);
    for (size_t i = 0; parser->store == STORE_BASE64 && i < text.len; i++)
        if (isalnum((uint8_t)text.data[i]) || text.data[i] == '+' || text.data[i] == '/')
            buf_putc(&parser->pending, text.data[i]);
    if (parser->store == STORE_TEXT)
        count_text(parser, text.len);
    else if (parser->pending.len >= 64 * KIB)
        flush(parser, false);
}

static const char *decoded(ItemParser *parser, Str bytes) {
    AUTO(buf_free) Buf text = {0};
    text_decode(&text, bytes);
    return str_copy(parser->arena, buf_str(&text)).data;
}

static const char *attribute(ItemParser *parser, const XML_Char **attributes, const char *name) {
    for (; *attributes; attributes += 2) {
        if (!streq(attributes[0], name))
            continue;
        AUTO(buf_free) Buf value = {0};
        xml_add_undisguised(&value, str_trim(str_of(attributes[1])));
        count_text(parser, value.len);
        return decoded(parser, buf_str(&value));
    }
    return "";
}

static Store store_of(const char *tag) {
    if (ends_with(tag, "base64"))
        return STORE_BASE64;
    const bool data = starts_with(tag, "test_") || starts_with(tag, "sample_");
    return data && ends_with(tag, "put") ? STORE_FILE : STORE_TEXT;
}

static void open_field(ItemParser *parser, const char *tag, const XML_Char **attributes) {
    parser->field = (FpsField){.tag = arena_strdup(parser->arena, tag),
                               .name = attribute(parser, attributes, "name"),
                               .unit = attribute(parser, attributes, "unit"),
                               .language = attribute(parser, attributes, "language"),
                               .text = STR("")};
    parser->field_depth = parser->depth;
    parser->store = store_of(tag);
    if (parser->store == STORE_TEXT)
        return;
    parser->field.path =
        arena_printf(parser->arena, "%s/%zu", parser->folder, parser->fields->count);
    parser->file = fopen(parser->field.path, "wxe");
    if (!parser->file)
        stop(parser, !fail_system(parser->error, "cannot write %s", parser->field.path));
}

static void close_field(ItemParser *parser) {
    if (parser->store == STORE_TEXT) {
        parser->field.text = str_of(decoded(parser, buf_str(&parser->pending)));
    } else {
        flush(parser, true);
        const bool failed = ferror(parser->file);
        if (fclose(parser->file) != 0 || failed)
            stop(parser, !fail_system(parser->error, "cannot write %s", parser->field.path));
        parser->file = NULL;
    }
    buf_truncate(&parser->pending, 0);
    parser->field_depth = 0;
    ARENA_PUSH(parser->arena, parser->fields, parser->field);
}

/* Some writers put HTML into a field without CDATA. */
static void add_inner_tag(ItemParser *parser, const char *tag, const XML_Char **attributes) {
    AUTO(buf_free) Buf markup = {0};
    buf_printf(&markup, "<%s", tag);
    for (; *attributes; attributes += 2) {
        buf_printf(&markup, " %s=\"", attributes[0]);
        buf_add_replacing(&markup, str_of(attributes[1]), "\"", "&quot;");
        buf_putc(&markup, '"');
    }
    buf_putc(&markup, '>');
    add(parser, buf_str(&markup));
}

static void on_start(void *context, const XML_Char *tag, const XML_Char **attributes) {
    ItemParser *parser = context;
    parser->depth++;
    parser->quiet_bytes = 0;
    parser->nodes += 1 + (size_t)XML_GetSpecifiedAttributeCount(parser->expat) / 2;
    count_text(parser, strlen(tag));
    if (parser->nodes > MOST_NODES)
        refuse(parser, MSG("more than 100,000 elements and attributes in one problem"));
    if (parser->depth > 1 && streq(tag, "item"))
        refuse(parser, MSG("the next <item> starts before this one has ended"));
    if (parser->stopped)
        return;
    if (parser->field_depth)
        add_inner_tag(parser, tag, attributes);
    else if (parser->depth > 1 && !streq(tag, "img"))
        open_field(parser, tag, attributes);
}

static void on_end(void *context, const XML_Char *tag) {
    ItemParser *parser = context;
    if (parser->stopped)
        return;
    if (parser->depth == parser->field_depth) {
        close_field(parser);
    } else if (XML_GetCurrentByteCount(parser->expat)) {
        AUTO_FREE char *markup = xasprintf("</%s>", tag);
        add(parser, str_of(markup));
    }
    if (!--parser->depth)
        stop(parser, false);
}

static void on_text(void *parser, const XML_Char *text, int length) {
    add(parser, (Str){text, (size_t)length});
}

/* HTML's entities, such as &nbsp;, stay for the statement's reader. */
static void on_unknown_entity(void *parser, const XML_Char *name, int is_parameter) {
    (void)is_parameter;
    AUTO_FREE char *reference = xasprintf("&%s;", name);
    add(parser, str_of(reference));
}

/* Leaves the source just after the item, or at the damage. */
static void feed(ItemParser *parser, XmlSource *source) {
    for (XML_Index fed = 0; !parser->stopped;) {
        Str text;
        if (!xml_source_peek(source, &text, parser->error)) {
            parser->failed = true;
            return;
        }
        parser->quiet_bytes += text.len;
        if (XML_Parse(parser->expat, text.data, (int)text.len, !text.len) != XML_STATUS_OK)
            refuse(parser, text.len
                               ? message_of_text(parser->arena,
                                                 XML_ErrorString(XML_GetErrorCode(parser->expat)))
                               : MSG("the file ends inside this problem"));
        if (parser->quiet_bytes > MOST_TAG_BYTES)
            refuse(parser, MSG("a tag or a comment of more than 2 MB"));
        const size_t used = (size_t)MAX(parser->stopped_at - fed, !fed);
        xml_source_skip(source, parser->stopped ? MIN(used, text.len) : text.len);
        fed += (XML_Index)text.len;
    }
}

bool fps_read_item(FpsFile *file, const char *folder, Arena *arena, FpsFields *fields,
                   Error *error) {
    ItemParser parser = {XML_ParserCreate("UTF-8"),      folder, arena, fields, error,
                         .first_line = file->source.line};
    if (!parser.expat)
        return fail_judge(error, "out of memory");
    XML_SetUserData(parser.expat, &parser);
    XML_SetElementHandler(parser.expat, on_start, on_end);
    XML_SetCharacterDataHandler(parser.expat, on_text);
    XML_SetSkippedEntityHandler(parser.expat, on_unknown_entity);
    /* Makes an unknown entity no error. Nothing is loaded, since no handler asks for it. */
    XML_UseForeignDTD(parser.expat, XML_TRUE);
    feed(&parser, &file->source);
    XML_ParserFree(parser.expat);
    if (parser.file)
        fclose(parser.file);
    buf_free(&parser.pending);
    file->after_damage = parser.failed;
    return !parser.failed;
}
