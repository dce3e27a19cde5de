/* Values that several keys of a problem file share. As with base/yaml.h, each reader leaves `*out`
 * alone and succeeds when `node` is NULL. */
#pragma once

#include "model/problem.h"

/* `name` inside `folder`, without the `x/..` steps that can be dropped safely. */
const char *resolve_path(Arena *arena, const char *folder, const char *name);
/* The neighbour that the missing `path` is most likely a mistyping of, or NULL. */
const char *nearest_path(Arena *arena, const char *path);

/* A path, resolved against the file that states it. It need not exist. */
bool read_path(Arena *arena, const Yaml *node, const char **out, Error *error);
/* The same for a file that must exist, which joins the problem's `files`. */
bool read_file_path(Problem *problem, const Yaml *node, const char **out, Error *error);
/* The same, and appends its text. */
bool read_file_text(Problem *problem, const Yaml *node, size_t most, const char **path, Buf *text,
                    Error *error);
/* One text, or a map with `en` and `zh`; a missing language gets the other's text. */
bool read_bilingual(const Yaml *node, Bilingual *out, Error *error);
/* The same for files that must exist. */
bool read_bilingual_path(Problem *problem, const Yaml *node, Bilingual *out, Error *error);
/* A language's name, from that name in any case or from one of its extensions. */
bool read_language(Arena *arena, const Yaml *node, const char **out, Error *error);

typedef VEC(const Yaml *) YamlItems;

/* The items of a list, or the one value that stands for a list; none if `node` is NULL. */
YamlItems one_or_several(Arena *arena, const Yaml *node);
/* For a key that is a map with only the keys `known`, or one value that stands for the first of
 * them: gives that first key's value, which may be NULL. */
bool read_short_form(const Yaml *node, const char *const *known, const Yaml **first, Error *error);
