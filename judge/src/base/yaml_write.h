/* Builds a YAML tree, and writes one as text. */
#pragma once

#include "base/yaml.h"

Yaml *yaml_new_scalar(Arena *arena, const char *text);
/* An empty list or map, with room for that many entries. */
Yaml *yaml_new(Arena *arena, YamlKind kind, size_t room);
void yaml_append(Yaml *list, const Yaml *item);
/* Adds nothing if `value` is NULL. */
void yaml_put(Arena *arena, Yaml *map, const char *key, const Yaml *value);

/* Appends a document that reads back as the same tree. */
bool yaml_write(Buf *out, const Yaml *root, Error *error);
