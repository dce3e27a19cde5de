/* JSON through jansson. A table of fields maps a struct to an object and back, so that a writer and
 * its reader cannot drift apart. */
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "model/result.h"

/* A string; invalid UTF-8 becomes U+FFFD. */
json_t *json_of_bytes(Str bytes);
/* The same; NULL gives null. */
json_t *json_of_text(const char *text);
json_t *json_of_words(Words words);
/* In words. */
json_t *json_of_message(Message message, Lang lang);
/* An integer when it is whole. */
json_t *json_of_number(double number);
/* Prints `value` on one line, without a newline, and releases it. */
void json_print(FILE *out, json_t *value);
/* The same for an object, without its closing brace, so that more members can follow. */
void json_print_open(FILE *out, json_t *object);

/* Text that is not UTF-8 is repaired under KEY, and kept exactly under KEY_base64. */
typedef enum {
    FIELD_TEXT,      /* const char * */
    FIELD_BYTES,     /* Str */
    FIELD_EXCERPT,   /* Excerpt; KEY_bytes is the size of the whole, if it was cut */
    FIELD_BILINGUAL, /* Bilingual; KEY is in the chosen language, KEY_en and KEY_zh in others */
    FIELD_MESSAGE,   /* Message; the same, and KEY_message has its id and arguments */
    FIELD_WORDS,     /* Words */
    FIELD_BOOL,      /* bool */
    FIELD_UNSIGNED,  /* of 4 or 8 bytes */
    FIELD_SIGNED,    /* int64_t */
    FIELD_NUMBER,    /* float or double */
    FIELD_HASH,      /* Hash */
    FIELD_CHOICE,    /* an enum, by its name in `choices` */
    FIELD_VERDICT,   /* Verdict; null for none */
    FIELD_CAUSE,     /* Cause; null for none */
} JsonFieldKind;

/* A table ends in a row with a NULL key. */
typedef struct {
    const char *key;
    size_t offset, size;
    JsonFieldKind kind;
    bool optional;              /* left out when it is zero, NULL or empty; may be absent */
    const char *const *choices; /* in enum order, ending in NULL */
} JsonField;

/* Starts a row: {JSON_FIELD("line", UNSIGNED, Note, line), .optional = true} */
#define JSON_FIELD(name, field_kind, Type, member)                                                 \
    .key = (name), .kind = FIELD_##field_kind, .offset = offsetof(Type, member),                   \
    .size = sizeof(((Type *)0)->member)

/* Adds the fields of `record` to `object`, and gives `object`. Texts are in `lang` first. */
json_t *json_put_fields(json_t *object, const JsonField *fields, const void *record, Lang lang);
/* Fills those fields of a zeroed `record`, in `arena`. A missing key or a value of the wrong type
 * is the user's error, and names the key. A FIELD_TEXT is NULL only if it is optional. */
bool json_get_fields(const json_t *object, const JsonField *fields, void *record, Arena *arena,
                     Error *error);
/* The array under `key`; an absent one counts as empty. */
bool json_get_array(const json_t *object, const char *key, const json_t **array, Error *error);

/* A new object with the fields of one record, and a new array of those for a VEC of records. */
json_t *json_of_record(const JsonField *fields, const void *record, Lang lang);
json_t *json_of_records(const JsonField *fields, const void *records, size_t count, size_t size,
                        Lang lang);
#define JSON_OF_VEC(fields, vec, lang)                                                             \
    json_of_records(fields, (vec).items, (vec).count, sizeof *(vec).items, lang)
/* Reads the array under `key` into `arena`, or gives NULL. An error names the key and the item. */
void *json_get_records(const json_t *object, const char *key, const JsonField *fields, size_t size,
                       size_t *count, Arena *arena, Error *error);
#define JSON_GET_VEC(object, key, fields, vec, arena, error)                                       \
    ((vec).items =                                                                                 \
         json_get_records(object, key, fields, sizeof *(vec).items, &(vec).count, arena, error))

/* With `input`, `expected`, `output` and `verdict`; NULL gives null. */
json_t *json_of_counterexample(const Counterexample *example);
/* An array of the result's notes. */
json_t *json_of_notes(const Result *result, Lang lang);
