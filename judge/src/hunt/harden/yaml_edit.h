/* Additions to the text of a YAML file that leave every other byte, and so every comment, alone. */
#pragma once

#include "base/text.h"

/* The whole file, for `entry`. */
#define TOP_LEVEL SIZE_MAX

/* A list: the value of `key` at the top level, or else in entry number `entry` of `outer`. */
typedef struct {
    const char *outer;
    size_t entry;
    const char *key;
} ListPath;

/* `text` is UTF-8 that yaml_parse accepts. New lines end as its first line does. */

/* Puts the one-line `item` in a list, after `after` items or, if there are fewer, at the end. A
 * missing or empty key becomes a list, and so does a single value. An `item` with a colon that does
 * not start with a brace is a map that may grow. */
bool yaml_list_insert(Buf *text, ListPath path, size_t after, const char *item, Error *error);
/* Adds the top-level list `key` of the text `from`, with its comments, to `text`, which lacks it.
 * `prefix` goes before each relative path under its entries' `path_keys`, which end in NULL. */
bool yaml_list_copy(Buf *text, Str from, const char *key, const char *const *path_keys,
                    const char *prefix, Error *error);
/* Appends UTF-8 `value` as a one-line scalar in double quotes. */
void yaml_add_quoted(Buf *out, Str value);
/* Appends `text` in the encoding that text_decode found for the file `saved`. */
void yaml_encode_as_saved(Buf *out, Str text, Str saved, Encoding encoding);
