#include "base/yaml_write.h"

#include <yaml.h>

Yaml *yaml_new_scalar(Arena *arena, const char *text) {
    Yaml *node = ARENA_NEW(arena, Yaml, 1);
    *node = (Yaml){.kind = YAML_SCALAR, .text = text};
    return node;
}

Yaml *yaml_new(Arena *arena, YamlKind kind, size_t room) {
    Yaml *node = ARENA_NEW(arena, Yaml, 1);
    *node = (Yaml){.kind = kind,
                   .text = "",
                   .keys = ARENA_NEW(arena, const Yaml *, room),
                   .items = ARENA_NEW(arena, const Yaml *, room)};
    return node;
}

void yaml_append(Yaml *list, const Yaml *item) {
    list->items[list->count++] = item;
}

void yaml_put(Arena *arena, Yaml *map, const char *key, const Yaml *value) {
    if (!value)
        return;
    map->keys[map->count] = yaml_new_scalar(arena, key);
    yaml_append(map, value);
}

static int append(void *out, unsigned char *bytes, size_t length) {
    buf_add(out, (Str){(const char *)bytes, length});
    return 1;
}

static bool is_flat(const Yaml *node) {
    enum { MOST_ON_A_LINE = 6 };
    for (size_t i = 0; i < node->count; i++)
        if (node->items[i]->kind >= YAML_LIST)
            return false;
    return node->count <= MOST_ON_A_LINE;
}

/* Gives libyaml's number for the node, or 0. */
static int add_node(yaml_document_t *document, const Yaml *node, bool is_root) {
    if (node->kind <= YAML_SCALAR) {
        const bool is_null = node->kind == YAML_NULL;
        const bool quoted = !is_null && (node->quoted || !*node->text ||
                                         str_among(str_of(node->text), "~ null Null NULL"));
        return yaml_document_add_scalar(
            document, NULL, (const yaml_char_t *)(is_null ? "null" : node->text), -1,
            quoted ? YAML_DOUBLE_QUOTED_SCALAR_STYLE : YAML_ANY_SCALAR_STYLE);
    }
    const bool flows = !is_root && is_flat(node);
    const int id =
        node->kind == YAML_LIST
            ? yaml_document_add_sequence(
                  document, NULL, flows ? YAML_FLOW_SEQUENCE_STYLE : YAML_BLOCK_SEQUENCE_STYLE)
            : yaml_document_add_mapping(document, NULL,
                                        flows ? YAML_FLOW_MAPPING_STYLE : YAML_BLOCK_MAPPING_STYLE);
    for (size_t i = 0; id && i < node->count; i++) {
        const int key = node->kind == YAML_MAP ? add_node(document, node->keys[i], false) : -1;
        const int item = add_node(document, node->items[i], false);
        if (!key || !item ||
            !(key < 0 ? yaml_document_append_sequence_item(document, id, item)
                      : yaml_document_append_mapping_pair(document, id, key, item)))
            return 0;
    }
    return id;
}

bool yaml_write(Buf *out, const Yaml *root, Error *error) {
    yaml_document_t document;
    yaml_emitter_t emitter;
    if (!yaml_emitter_initialize(&emitter))
        return fail_judge(error, "out of memory");
    yaml_emitter_set_output(&emitter, append, out);
    yaml_emitter_set_unicode(&emitter, 1);
    yaml_emitter_set_width(&emitter, -1);
    bool ok = yaml_document_initialize(&document, NULL, NULL, NULL, 1, 1);
    if (ok && !add_node(&document, root, true)) {
        yaml_document_delete(&document);
        ok = false;
    }
    ok = ok && yaml_emitter_dump(&emitter, &document) && yaml_emitter_close(&emitter);
    yaml_emitter_delete(&emitter);
    return ok || fail_judge(error, "cannot write YAML: a name is not UTF-8 text");
}
