#include "hunt/harden/yaml_edit.h"

#include <utf8proc.h>
#include <yaml.h>

/* base/yaml.h knows where a value starts. Editing also needs where it ends, and in what style. */
typedef struct {
    Str text;
    yaml_document_t document;
    bool loaded;
} EditedYaml;

static bool tree_load(EditedYaml *tree, Str text, Error *error) {
    yaml_parser_t parser;
    tree->text = text;
    if (yaml_parser_initialize(&parser)) {
        yaml_parser_set_input_string(&parser, (const unsigned char *)text.data, text.len);
        tree->loaded = yaml_parser_load(&parser, &tree->document);
        yaml_parser_delete(&parser);
    }
    return tree->loaded || fail_user(error, "its layout is one that cannot be edited");
}

static void tree_free(EditedYaml *tree) {
    if (tree->loaded)
        yaml_document_delete(&tree->document);
}

static const yaml_node_t *node_at(EditedYaml *tree, int index) {
    return yaml_document_get_node(&tree->document, index);
}

static Str scalar_text(const yaml_node_t *node) {
    if (node->type != YAML_SCALAR_NODE)
        return STR("");
    return (Str){(const char *)node->data.scalar.value, node->data.scalar.length};
}

/* A map's children are its values. */
static size_t child_count(const yaml_node_t *node) {
    if (node && node->type == YAML_SEQUENCE_NODE)
        return (size_t)(node->data.sequence.items.top - node->data.sequence.items.start);
    if (node && node->type == YAML_MAPPING_NODE)
        return (size_t)(node->data.mapping.pairs.top - node->data.mapping.pairs.start);
    return 0;
}

static const yaml_node_t *child_at(EditedYaml *tree, const yaml_node_t *node, size_t index) {
    if (index >= child_count(node))
        return NULL;
    return node_at(tree, node->type == YAML_SEQUENCE_NODE
                             ? node->data.sequence.items.start[index]
                             : node->data.mapping.pairs.start[index].value);
}

static const yaml_node_t *key_at(EditedYaml *tree, const yaml_node_t *map, size_t index) {
    return node_at(tree, map->data.mapping.pairs.start[index].key);
}

static const yaml_node_t *value_of(EditedYaml *tree, const yaml_node_t *map, const char *key) {
    for (size_t i = 0; i < child_count(map) && map->type == YAML_MAPPING_NODE; i++)
        if (str_is(scalar_text(key_at(tree, map, i)), key))
            return child_at(tree, map, i);
    return NULL;
}

static bool is_block(const yaml_node_t *node) {
    return (node->type == YAML_SEQUENCE_NODE &&
            node->data.sequence.style == YAML_BLOCK_SEQUENCE_STYLE) ||
           (node->type == YAML_MAPPING_NODE &&
            node->data.mapping.style == YAML_BLOCK_MAPPING_STYLE);
}

/* Marks count lines and characters. */
static size_t offset_of(Str text, yaml_mark_t mark) {
    size_t at = 0;
    for (size_t line = 0, column = 0;
         at < text.len && (line < mark.line || column < mark.column);) {
        utf8proc_int32_t point;
        const utf8proc_ssize_t bytes = utf8proc_iterate((const utf8proc_uint8_t *)text.data + at,
                                                        (utf8proc_ssize_t)(text.len - at), &point);
        at += str_starts(str_slice(text, at, 2), "\r\n") ? 2 : (size_t)MAX(bytes, 1);
        const bool ends_line =
            point == '\n' || point == '\r' || point == 0x85 || point == 0x2028 || point == 0x2029;
        line += ends_line;
        column = ends_line ? 0 : column + 1;
    }
    return at;
}

static bool is_break(char byte) {
    return byte == '\n' || byte == '\r';
}

/* Just after the last character of the node. A block's own mark lies past the comments after it. */
static size_t end_of(EditedYaml *tree, const yaml_node_t *node) {
    size_t end = 0;
    for (; is_block(node); node = child_at(tree, node, child_count(node) - 1))
        if (node->type == YAML_MAPPING_NODE) /* The last value may be an alias of an earlier one. */
            end = MAX(end,
                      offset_of(tree->text, key_at(tree, node, child_count(node) - 1)->end_mark));
    end = MAX(end, offset_of(tree->text, node->end_mark));
    while (end > 0 && is_break(tree->text.data[end - 1]))
        end--;
    return end;
}

static size_t line_end_after(Str text, size_t at) {
    while (at < text.len && !is_break(text.data[at]))
        at++;
    return at;
}

static size_t line_start_before(Str text, size_t at) {
    while (at > 0 && !is_break(text.data[at - 1]))
        at--;
    return at;
}

static const char *line_break_of(Str text) {
    const Str rest = str_slice(text, line_end_after(text, 0), 2);
    return str_starts(rest, "\r\n") ? "\r\n" : str_starts(rest, "\r") ? "\r" : "\n";
}

/* The column of a block's keys or dashes. */
static size_t indent_of(EditedYaml *tree, const yaml_node_t *block) {
    if (block->type == YAML_MAPPING_NODE)
        return key_at(tree, block, 0)->start_mark.column;
    size_t dash = offset_of(tree->text, child_at(tree, block, 0)->start_mark);
    while (dash > 0 && tree->text.data[--dash] != '-')
        ;
    return dash - line_start_before(tree->text, dash);
}

/* Replaces the bytes from `from` to `to` with `added`, whose lines end in \n. */
static void splice(Buf *text, size_t from, size_t to, Str added) {
    const Str old = buf_str(text);
    Buf edited = {0};
    buf_add(&edited, str_slice(old, 0, from));
    buf_add_replacing(&edited, added, "\n", line_break_of(old));
    buf_add(&edited, str_slice(old, to, SIZE_MAX));
    buf_free(text);
    *text = edited;
}

/* Adds to a list or a map after `after` children. In a block, `lines` are indented to match. */
static void add_child(Buf *text, EditedYaml *tree, const yaml_node_t *parent, size_t after,
                      Str lines) {
    AUTO(buf_free) Buf added = {0};
    size_t at = after ? end_of(tree, child_at(tree, parent, after - 1))
                      : offset_of(tree->text, parent->end_mark) - 1;
    if (is_block(parent)) {
        at = line_end_after(tree->text, after == child_count(parent) ? end_of(tree, parent) : at);
        const int indent = (int)indent_of(tree, parent);
        for (Str line; str_next(&lines, '\n', &line);)
            buf_printf(&added, "\n%*s%.*s", line.len ? indent : 0, "", (int)line.len, line.data);
    } else {
        buf_puts(&added, after ? ", " : "");
        buf_add(&added, lines);
    }
    splice(text, at, at, buf_str(&added));
}

static const yaml_node_t *root_map(EditedYaml *tree, ListPath path, Error *error) {
    const yaml_node_t *map = yaml_document_get_root_node(&tree->document);
    if (path.entry != TOP_LEVEL)
        map = child_at(tree, value_of(tree, map, path.outer), path.entry);
    if (map && map->type == YAML_MAPPING_NODE)
        return map;
    fail_user(error, "there is no map to hold `%s`", path.key);
    return NULL;
}

static bool is_null(const yaml_node_t *node) {
    const Str text = scalar_text(node);
    return node->type == YAML_SCALAR_NODE && node->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
           (!text.len || str_is(text, "~") || str_is(text, "null"));
}

static void make_list(Buf *text, EditedYaml *tree, const yaml_node_t *value,
                      const char *flow_item) {
    AUTO(buf_free) Buf list = {0};
    const size_t from = offset_of(tree->text, value->start_mark), to = end_of(tree, value);
    buf_puts(&list, from < to ? "[" : " [");
    if (!is_null(value)) {
        yaml_add_quoted(&list, scalar_text(value));
        buf_puts(&list, ", ");
    }
    buf_printf(&list, "%s]", flow_item);
    splice(text, from, MAX(from, to), buf_str(&list));
}

bool yaml_list_insert(Buf *text, ListPath path, size_t after, const char *item, Error *error) {
    AUTO(tree_free) EditedYaml tree = {0};
    const yaml_node_t *map =
        tree_load(&tree, buf_str(text), error) ? root_map(&tree, path, error) : NULL;
    if (!map)
        return false;
    const yaml_node_t *list = value_of(&tree, map, path.key);
    const bool open_map = item[0] != '{' && item[0] != '"' && strchr(item, ':');
    AUTO_FREE char *flow_item = open_map ? xasprintf("{%s}", item) : xstrdup(item);
    AUTO(buf_free) Buf lines = {0};
    if (!list) {
        if (is_block(map))
            buf_printf(&lines, "%s:\n  - %s", path.key, item);
        else
            buf_printf(&lines, "%s: [%s]", path.key, flow_item);
        add_child(text, &tree, map, child_count(map), buf_str(&lines));
    } else if (list->type == YAML_SEQUENCE_NODE) {
        buf_printf(&lines, "%s%s", is_block(list) ? "- " : "", is_block(list) ? item : flow_item);
        add_child(text, &tree, list, MIN(MAX(after, 1), child_count(list)), buf_str(&lines));
    } else if (list->type == YAML_SCALAR_NODE) {
        make_list(text, &tree, list, flow_item);
    } else {
        return fail_user(error, "`%s` is not a list", path.key);
    }
    return true;
}

/* Copies the text from `*at` up to a path, and then the prefix. */
static void add_up_to_path(Buf *out, const EditedYaml *tree, const yaml_node_t *path,
                           const char *prefix, size_t *at) {
    if (!scalar_text(path).len || str_starts(scalar_text(path), "/"))
        return;
    const bool quoted = path->data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
    const size_t start = offset_of(tree->text, path->start_mark) + quoted;
    if (start < *at)
        return;
    buf_add(out, str_slice(tree->text, *at, start - *at));
    buf_puts(out, prefix);
    *at = start;
}

static void add_rebased(Buf *out, EditedYaml *tree, const yaml_node_t *list,
                        const char *const *path_keys, const char *prefix, size_t at, size_t end) {
    for (size_t i = 0; i < child_count(list); i++) {
        const yaml_node_t *entry = child_at(tree, list, i);
        for (size_t k = 0; k < child_count(entry) && entry->type == YAML_MAPPING_NODE; k++) {
            const char *const *key = path_keys;
            while (*key && !str_is(scalar_text(key_at(tree, entry, k)), *key))
                key++;
            const yaml_node_t *paths = child_at(tree, entry, k);
            for (size_t n = 0; *key && n < MAX(child_count(paths), 1); n++)
                add_up_to_path(out, tree, child_count(paths) ? child_at(tree, paths, n) : paths,
                               prefix, &at);
        }
    }
    buf_add(out, str_slice(tree->text, at, end - at));
}

bool yaml_list_copy(Buf *text, Str from, const char *key, const char *const *path_keys,
                    const char *prefix, Error *error) {
    const ListPath path = {.entry = TOP_LEVEL, .key = key};
    AUTO(tree_free) EditedYaml source = {0};
    AUTO(tree_free) EditedYaml target = {0};
    if (!tree_load(&source, from, error) || !tree_load(&target, buf_str(text), error))
        return false;
    const yaml_node_t *origin = root_map(&source, path, error),
                      *map = root_map(&target, path, error);
    if (!origin || !map)
        return false;
    const yaml_node_t *list = value_of(&source, origin, key);
    if (!list || list->type != YAML_SEQUENCE_NODE || (is_block(list) && !is_block(map)))
        return fail_user(error, "the inherited `%s` cannot be copied into it", key);

    size_t index = 0;
    while (child_at(&source, origin, index) != list)
        index++;
    const size_t start = offset_of(from, key_at(&source, origin, index)->start_mark);
    const size_t end = end_of(&source, list);
    AUTO(buf_free) Buf copied = {0};
    AUTO(buf_free) Buf lines = {0};
    add_rebased(&copied, &source, list, path_keys, prefix, start,
                is_block(list) ? line_end_after(from, end) : end);
    buf_add_replacing(&lines, buf_str(&copied), line_break_of(from), "\n");
    add_child(text, &target, map, child_count(map), buf_str(&lines));
    return true;
}

void yaml_add_quoted(Buf *out, Str value) {
    buf_putc(out, '"');
    for (size_t i = 0; i < value.len; i++) {
        const unsigned char byte = (unsigned char)value.data[i];
        if (byte == '\n')
            buf_puts(out, "\\n");
        else if (byte < ' ' || byte == 0x7F)
            buf_printf(out, "\\x%02X", byte);
        else
            buf_printf(out, "%s%c", byte == '"' || byte == '\\' ? "\\" : "", byte);
    }
    buf_putc(out, '"');
}

void yaml_encode_as_saved(Buf *out, Str text, Str saved, Encoding encoding) {
    const ByteOrderMark mark = text_mark(saved);
    buf_add(out, str_slice(saved, 0, mark.length));
    if (mark.utf16 || encoding == ENCODING_GBK)
        text_convert(out, text, "UTF-8", mark.utf16 ?: "GB18030");
    else
        buf_add(out, text);
}
