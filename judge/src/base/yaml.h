/* A YAML file as a tree that remembers where each value stands. Every failure is the user's error,
 * with file:line:column and what was expected. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

typedef enum { YAML_NULL, YAML_SCALAR, YAML_LIST, YAML_MAP } YamlKind;

typedef struct Yaml {
    YamlKind kind;
    Place place;
    const char *text;         /* a scalar as written, never converted; "" for the other kinds */
    bool quoted;              /* the scalar was in quotes or a block */
    size_t count;             /* of a list or a map */
    const struct Yaml **keys; /* a map's keys, in file order; all scalars */
    const struct Yaml **items;
} Yaml;

/* Reads UTF-8 (BOM or not), UTF-16 or GBK, with any line ends. Refuses duplicate keys, alias loops,
 * and files past the limits of size, depth and alias expansion. The tree lives in `arena`. */
const Yaml *yaml_load(Arena *arena, const char *path, Error *error);
/* The same for bytes in memory; `name` stands for the file in places. */
const Yaml *yaml_parse(Arena *arena, const char *name, Str bytes, Error *error);

/* The value of `key`; NULL if `map` is NULL, is no map, or lacks it. */
const Yaml *yaml_get(const Yaml *map, const char *key);
/* Fails unless `node` is a map with only these keys, naming the nearest. `known` ends in NULL. */
bool yaml_check_keys(const Yaml *node, const char *const *known, Error *error);
/* Fails unless `node` is of `kind`. `what` is an id that completes "expected ...". */
bool yaml_expect(const Yaml *node, YamlKind kind, const char *what, Error *error);

/* Each of these leaves `*out` alone and succeeds when `node` is NULL, so set the default first. */
bool yaml_text(const Yaml *node, const char **out, Error *error);
bool yaml_bool(const Yaml *node, bool *out, Error *error);
bool yaml_integer(const Yaml *node, int64_t least, int64_t most, int64_t *out, Error *error);
bool yaml_number(const Yaml *node, double least, double most, double *out, Error *error);
bool yaml_duration(const Yaml *node, uint32_t *milliseconds, Error *error);
bool yaml_size(const Yaml *node, uint64_t bare_unit, uint64_t *bytes, Error *error);
/* The index of the scalar, in any case, in `choices`, which ends in NULL. */
bool yaml_choice(const Yaml *node, const char *const *choices, int *out, Error *error);
/* A list of scalars, or one scalar split at blanks. */
bool yaml_words(Arena *arena, const Yaml *node, Words *out, Error *error);
