/* Parses a declaration as a whole, and works out what follows from its parts together. */
#pragma once

#include "input_format/declaration.h"

/* A copy with a group's `values` (or NULL) and further requirements. */
const InputFormat *input_format_narrow(Arena *arena, const InputFormat *format, const Yaml *values,
                                       const Condition *const *where, size_t count, Error *error);

/* Adds what `node` says, whatever its layout, comments and line ends. */
void hasher_yaml(Hasher *hasher, const Yaml *node);

/* Where a list is expected, a lone entry stands for a list of one. `node` may be NULL. */
static inline size_t entry_count(const Yaml *node) {
    return !node ? 0 : node->kind == YAML_LIST ? node->count : 1;
}

static inline const Yaml *entry_at(const Yaml *node, size_t index) {
    return node->kind == YAML_LIST ? node->items[index] : node;
}
