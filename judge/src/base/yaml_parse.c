/* libyaml's events to a tree. The typed getters are in yaml.c. */
#include "base/yaml.h"

#include <yaml.h>

#include "base/file.h"
#include "base/text.h"

enum { MOST_BYTES = 16 << 20, MOST_DEPTH = 64, MOST_NODES = 1000000, MOST_ANCHORS = 1000 };

typedef VEC(const Yaml *) YamlNodes;

typedef struct {
    const char *name;
    const Yaml *node; /* NULL while it is still being read */
    size_t nodes;
} Anchor;

typedef struct {
    Arena *arena;
    const char *file;
    Str text;
    yaml_parser_t parser;
    yaml_event_t event;
    VEC(Anchor) anchors;
    size_t nodes; /* with aliases expanded */
    Error *error;
} YamlParser;

static Place place_of(const YamlParser *reader, yaml_mark_t mark) {
    return (Place){reader->file, (unsigned)mark.line + 1, (unsigned)mark.column + 1};
}

static Place place_at_offset(const YamlParser *reader, size_t offset) {
    Place place = {reader->file, 1, 1};
    for (size_t i = 0; i < MIN(offset, reader->text.len); i++) {
        if (reader->text.data[i] == '\n')
            place = (Place){reader->file, place.line + 1, 1};
        else
            place.column += (reader->text.data[i] & 0xC0) != 0x80;
    }
    return place;
}

static Str line_at(Str text, unsigned number) {
    Str line = STR("");
    while (number && str_next(&text, '\n', &line))
        number--;
    return number ? STR("") : line;
}

/* The usual ways in which an editor or an input method breaks a line that looks right. */
static const char *unseen_fault(Str line) {
    if (str_starts(line, "```"))
        return N_("remove the Markdown fence, the lines of ```");
    if (str_find(line, "\t"))
        return N_("indent with spaces, not tabs");
    if (str_find(line, "："))
        return N_("this line has a full-width colon: write `: `");
    if (str_find(line, "\u3000") || str_find(line, "\u00A0"))
        return N_("this line has a full-width or no-break space: use plain spaces");
    return NULL;
}

static bool has_bare_colon(Str line) {
    line = str_trim(line);
    return str_find(line, ":") && !str_find(line, ": ") && !str_find(line, "#") &&
           line.data[line.len - 1] != ':';
}

static bool needs_quotes(Str line) {
    const char *colon = str_find(line, ": ");
    if (!colon)
        return false;
    const Str value = str_trim(str_slice(line, (size_t)(colon - line.data) + 2, SIZE_MAX));
    return !str_starts(value, "{") &&
           (str_find(value, ": ") || (str_starts(value, "[") && str_find(value, "] ")));
}

/* What a person most likely did to the file, or no message. The parser stopped at `place`, inside
 * something that began on line `opened` (0 if unknown); `in_flow` if that is a [...] or a {...}. */
static Message yaml_advice(Str text, Place place, unsigned opened, bool in_flow) {
    /* A key with no proper colon reads as text, and the next key is blamed. */
    const Str line = line_at(text, place.line), before = line_at(text, place.line - 1);
    const char *unseen = unseen_fault(line) ?: unseen_fault(line_at(text, opened)) ?: unseen_fault(before);
    if (unseen)
        return (Message){unseen};
    if (in_flow && str_starts(str_slice(line, place.column - 1, 1), "["))
        return MSG("inside [...] or {...}, quote text that has brackets, as in \"a[n]\"");
    if (has_bare_colon(before))
        return MSG("the line before needs a space after its colon");
    return needs_quotes(line) ? MSG("put quotes around a text that holds `: ` or starts with `[`")
                              : (Message){0};
}

static bool fail_syntax(const YamlParser *reader) {
    const yaml_parser_t *parser = &reader->parser;
    const Place place = parser->error == YAML_READER_ERROR
                            ? place_at_offset(reader, parser->problem_offset)
                            : place_of(reader, parser->problem_mark);
    const unsigned opened = parser->context ? place_of(reader, parser->context_mark).line : 0;
    const bool in_flow = parser->context && strstr(parser->context, "flow");
    const Message advice = yaml_advice(reader->text, place, opened, in_flow);
    const char *said = arena_printf(reader->arena, "%s%s%s", parser->problem ?: "",
                                    parser->context ? " " : "", parser->context ?: "");
    const Message reason =
        message_join(reader->arena, message_of_text(reader->arena, said), advice);
    return fail_at(reader->error, place, "not valid YAML: %p", &reason);
}

static bool advance(YamlParser *reader) {
    yaml_event_delete(&reader->event);
    return yaml_parser_parse(&reader->parser, &reader->event) || fail_syntax(reader);
}

static const Yaml *read_node(YamlParser *reader, unsigned depth);

static int compare_keys(const void *a, const void *b) {
    const Yaml *x = *(const Yaml *const *)a, *y = *(const Yaml *const *)b;
    const int order = strcmp(x->text, y->text);
    return order ?: ORDER(x->place.line, y->place.line);
}

static bool check_unique(YamlParser *reader, YamlNodes keys) {
    if (keys.count < 2)
        return true;
    const size_t size = sizeof(const Yaml *);
    AUTO_FREE const Yaml **sorted = xcalloc(keys.count, size);
    memcpy(sorted, keys.items, keys.count * size);
    qsort(sorted, keys.count, size, compare_keys);
    for (size_t i = 1; i < keys.count; i++)
        if (streq(sorted[i - 1]->text, sorted[i]->text))
            return fail_at(reader->error, sorted[i]->place,
                           "duplicate key `%s`, first given on line %u; keep one of them",
                           sorted[i]->text, sorted[i - 1]->place.line);
    return true;
}

static bool read_children(YamlParser *reader, Yaml *node, unsigned depth) {
    const yaml_event_type_t end =
        node->kind == YAML_MAP ? YAML_MAPPING_END_EVENT : YAML_SEQUENCE_END_EVENT;
    YamlNodes keys = {0}, items = {0};
    while (advance(reader)) {
        if (reader->event.type == end) {
            node->keys = keys.items;
            node->items = items.items;
            node->count = items.count;
            return check_unique(reader, keys);
        }
        const Yaml *child = read_node(reader, depth + 1);
        if (!child)
            return false;
        const bool is_key = node->kind == YAML_MAP && keys.count == items.count;
        if (is_key && !yaml_expect(child, YAML_SCALAR, "a key", reader->error))
            return false;
        ARENA_PUSH(reader->arena, is_key ? &keys : &items, child);
    }
    return false;
}

static bool read_scalar(YamlParser *reader, Yaml *node) {
    const Str text = {(const char *)reader->event.data.scalar.value,
                      reader->event.data.scalar.length};
    if (text.len && memchr(text.data, '\0', text.len))
        return fail_at(reader->error, node->place, "a value cannot hold a NUL byte");
    /* YAML would drop the `!` of `! (a == b)` unseen. */
    if (str_is(str_of((const char *)reader->event.data.scalar.tag), "!"))
        return fail_at(reader->error, node->place, "quote text that starts with `!`");
    node->quoted = reader->event.data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
    if (!node->quoted && (!text.len || str_is(text, "~") || str_is(text, "null")))
        node->kind = YAML_NULL;
    else
        node->text = str_copy(reader->arena, text).data;
    return true;
}

static const Yaml *read_alias(YamlParser *reader, Place place) {
    const char *name = (const char *)reader->event.data.alias.anchor;
    for (size_t i = reader->anchors.count; i-- > 0;) {
        const Anchor *anchor = &reader->anchors.items[i];
        if (!streq(anchor->name, name))
            continue;
        if (!anchor->node)
            fail_at(reader->error, place, "alias loop: `*%s` stands inside `&%s`", name, name);
        reader->nodes += anchor->nodes;
        return anchor->node;
    }
    fail_at(reader->error, place, "unknown alias `*%s`; quote text that starts with `*`", name);
    return NULL;
}

static bool within_limits(const YamlParser *reader, Place place, unsigned depth) {
    if (depth > MOST_DEPTH)
        return fail_at(reader->error, place, "nested more than %d levels deep", MOST_DEPTH);
    if (reader->anchors.count > MOST_ANCHORS)
        return fail_at(reader->error, place, "more than %d anchors", MOST_ANCHORS);
    return reader->nodes <= MOST_NODES ||
           fail_at(reader->error, place, "more than %d values, aliases expanded", MOST_NODES);
}

static const Yaml *read_node(YamlParser *reader, unsigned depth) {
    const yaml_event_t *event = &reader->event;
    const Place place = place_of(reader, event->start_mark);
    if (event->type == YAML_ALIAS_EVENT) {
        const Yaml *target = read_alias(reader, place);
        return target && within_limits(reader, place, depth) ? target : NULL;
    }
    const size_t nodes_before = reader->nodes++, slot = reader->anchors.count;
    if (!within_limits(reader, place, depth))
        return NULL;
    Yaml *node = ARENA_NEW(reader->arena, Yaml, 1);
    *node = (Yaml){.kind = YAML_MAP, .place = place, .text = ""};
    const yaml_char_t *anchor = event->data.mapping_start.anchor;
    if (event->type == YAML_SCALAR_EVENT) {
        node->kind = YAML_SCALAR;
        anchor = event->data.scalar.anchor;
    } else if (event->type == YAML_SEQUENCE_START_EVENT) {
        node->kind = YAML_LIST;
        anchor = event->data.sequence_start.anchor;
    }
    const char *name = arena_strdup(reader->arena, (const char *)anchor);
    if (name)
        ARENA_PUSH(reader->arena, &reader->anchors, (Anchor){.name = name});
    if (!(node->kind == YAML_SCALAR ? read_scalar(reader, node)
                                    : read_children(reader, node, depth)))
        return NULL;
    if (name)
        reader->anchors.items[slot] = (Anchor){name, node, reader->nodes - nodes_before};
    return node;
}

/* Empty documents, as a closing `---` leaves, do not count. */
static const Yaml *read_stream(YamlParser *reader) {
    Yaml *empty = ARENA_NEW(reader->arena, Yaml, 1);
    *empty = (Yaml){.kind = YAML_NULL, .place = {reader->file, 1, 1}, .text = ""};
    const Yaml *root = empty;
    while (advance(reader)) {
        if (reader->event.type == YAML_STREAM_END_EVENT)
            return root;
        if (reader->event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        const Yaml *document = advance(reader) ? read_node(reader, 1) : NULL;
        if (!document)
            return NULL;
        if (document->kind == YAML_NULL)
            continue;
        if (root != empty) {
            fail_at(reader->error, document->place, "expected one document; remove the `---`");
            return NULL;
        }
        root = document;
    }
    return NULL;
}

const Yaml *yaml_parse(Arena *arena, const char *name, Str bytes, Error *error) {
    AUTO(buf_free) Buf text = {0};
    text_decode(&text, bytes);
    if (!text_check_no_nul(buf_str(&text), name, error))
        return NULL;
    YamlParser reader = {
        .arena = arena, .file = arena_strdup(arena, name), .text = buf_str(&text), .error = error};
    if (!yaml_parser_initialize(&reader.parser)) {
        fail_judge(error, "out of memory");
        return NULL;
    }
    yaml_parser_set_input_string(&reader.parser, (const uint8_t *)reader.text.data,
                                 reader.text.len);
    const Yaml *root = read_stream(&reader);
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    return root;
}

const Yaml *yaml_load(Arena *arena, const char *path, Error *error) {
    AUTO(buf_free) Buf bytes = {0};
    return file_read(path, MOST_BYTES, &bytes, error)
               ? yaml_parse(arena, path, buf_str(&bytes), error)
               : NULL;
}
