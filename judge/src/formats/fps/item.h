/* The items of an FPS file, one at a time and in bounded memory. Each is parsed as a document of
 * its own, so a damaged one costs no other, and no DTD ever reaches the parser. */
#pragma once

#include "formats/fps/xml_source.h"

/* A child of <item>, or of one of its <img>s. */
typedef struct {
    const char *tag;
    const char *name, *unit, *language; /* attributes; "" if absent */
    Str text;                           /* as UTF-8; empty for data */
    const char *path; /* data (tests, samples and images) is in this file, decoded from base64 */
    uint64_t size;    /* of that file */
    bool used;
} FpsField;

typedef VEC(FpsField) FpsFields;

/* Start as `(FpsFile){XML_SOURCE_NONE}`, then open `source`. */
typedef struct {
    XmlSource source;
    double version;
    bool after_damage, closed;
} FpsFile;

/* Whether the start of the file is that of FPS. */
bool is_fps_file(const char *path);
/* Moves to the start of the next item, if there is one. After the user's error, call it again to
 * go on: it is either a part of an item or the file's early end. */
bool fps_seek_item(FpsFile *file, bool *found, Error *error);
/* Parses the item there, writing data into `folder`. On an error, `fields` has what came before. */
bool fps_read_item(FpsFile *file, const char *folder, Arena *arena, FpsFields *fields,
                   Error *error);
