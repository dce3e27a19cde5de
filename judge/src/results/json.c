#include "results/json.h"

#include <math.h>
#include <sodium.h>

enum { LONGEST_KEY = 64 };

typedef struct {
    char text[LONGEST_KEY];
} JsonKey;

static JsonKey suffixed(const char *key, const char *suffix) {
    JsonKey joined;
    snprintf(joined.text, sizeof joined.text, "%.50s_%s", key, suffix);
    return joined;
}

json_t *json_of_bytes(Str bytes) {
    if (text_is_utf8(bytes))
        return json_stringn_nocheck(bytes.len ? bytes.data : "", bytes.len);
    AUTO(buf_free) Buf repaired = {0};
    text_add_repaired(&repaired, bytes);
    return json_stringn_nocheck(repaired.data, repaired.len);
}

json_t *json_of_text(const char *text) {
    return text ? json_of_bytes(str_of(text)) : json_null();
}

json_t *json_of_message(Message message, Lang lang) {
    AUTO_FREE char *text = message_text(NULL, message, lang);
    return json_of_text(text);
}

json_t *json_of_number(double number) {
    if (!isfinite(number))
        return json_null();
    const bool whole = fabs(number) < 1e15 && number == floor(number);
    return whole ? json_integer((json_int_t)number) : json_real(number);
}

static int add_to_buf(const char *bytes, size_t length, void *buf) {
    buf_add(buf, (Str){bytes, length});
    return 0;
}

static void print_but_last(FILE *out, json_t *value, size_t dropped) {
    AUTO(buf_free) Buf text = {0};
    json_dump_callback(value, add_to_buf, &text, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    fwrite(buf_str(&text).data, 1, text.len - MIN(dropped, text.len), out);
    json_decref(value);
}

void json_print(FILE *out, json_t *value) {
    print_but_last(out, value, 0);
}

void json_print_open(FILE *out, json_t *object) {
    print_but_last(out, object, 1);
}

/* Writing. */

static void put_bytes(json_t *object, const char *key, Str bytes) {
    json_object_set_new_nocheck(object, key, json_of_bytes(bytes));
    if (text_is_utf8(bytes))
        return;
    const size_t size = sodium_base64_encoded_len(bytes.len, sodium_base64_VARIANT_ORIGINAL);
    AUTO_FREE char *encoded = xmalloc(size);
    sodium_bin2base64(encoded, size, (const uint8_t *)bytes.data, bytes.len,
                      sodium_base64_VARIANT_ORIGINAL);
    json_object_set_new(object, suffixed(key, "base64").text, json_string(encoded));
}

static void put_text(json_t *object, const char *key, const char *text) {
    if (text)
        put_bytes(object, key, str_of(text));
    else
        json_object_set_new_nocheck(object, key, json_null());
}

static void put_excerpt(json_t *object, const char *key, Excerpt excerpt) {
    put_bytes(object, key, excerpt.text);
    if (excerpt.total_bytes != excerpt.text.len)
        json_object_set_new(object, suffixed(key, "bytes").text,
                            json_integer((json_int_t)excerpt.total_bytes));
    if (!excerpt.offset)
        return;
    json_object_set_new(object, suffixed(key, "start").text,
                        json_pack("{sIsIsb}", "byte", (json_int_t)excerpt.offset, "line",
                                  (json_int_t)excerpt.lines_before + 1, "mid_line",
                                  excerpt.mid_line));
}

static void put_translations(json_t *object, const char *key, const char *shown, Bilingual text) {
    put_text(object, key, shown);
    if (shown && !streq(shown, text.en ?: ""))
        put_text(object, suffixed(key, "en").text, text.en);
    if (text.zh && !streq(text.zh, shown ?: "") && !streq(text.zh, text.en ?: ""))
        put_text(object, suffixed(key, "zh").text, text.zh);
}

static Bilingual words_of(Arena *arena, Message message) {
    return (Bilingual){message_text(arena, message, LANG_EN),
                       message_text(arena, message, LANG_ZH)};
}

static void put_message(json_t *object, const char *key, Message message, Lang lang) {
    AUTO(arena_free) Arena arena = {0};
    const Bilingual words = words_of(&arena, message);
    put_translations(object, key, message_text(&arena, message, lang), words);
    if (message_has_id(message) && !streq(message.packed, words.en))
        put_text(object, suffixed(key, "message").text, message.packed);
}

json_t *json_of_words(Words words) {
    json_t *array = json_array();
    for (size_t i = 0; i < words.count; i++)
        json_array_append_new(array, json_of_text(words.items[i]));
    return array;
}

/* The kinds that need one key only. */
static json_t *plain_value(const JsonField *field, const void *at) {
    const bool narrow = field->size == 4;
    switch (field->kind) {
    case FIELD_WORDS:
        return json_of_words(*(const Words *)at);
    case FIELD_BOOL:
        return json_boolean(*(const bool *)at);
    case FIELD_UNSIGNED:
        return json_integer(narrow ? *(const uint32_t *)at
                                   : (json_int_t)MIN(*(const uint64_t *)at, (uint64_t)INT64_MAX));
    case FIELD_SIGNED:
        return json_integer(*(const int64_t *)at);
    case FIELD_NUMBER:
        return json_of_number(narrow ? *(const float *)at : *(const double *)at);
    case FIELD_HASH:
        return json_string_nocheck(hash_hex(*(const Hash *)at).text);
    case FIELD_CHOICE:
        return json_of_text(field->choices[*(const unsigned *)at]);
    case FIELD_VERDICT:
        return json_of_text(verdict_code(*(const Verdict *)at));
    case FIELD_CAUSE:
        return json_of_text(cause_key(*(const Cause *)at));
    default:
        return json_null();
    }
}

static bool is_blank(const JsonField *field, const void *at) {
    if (field->kind == FIELD_BYTES)
        return !((const Str *)at)->len;
    if (field->kind == FIELD_EXCERPT)
        return !((const Excerpt *)at)->text.len && !((const Excerpt *)at)->total_bytes;
    if (field->kind == FIELD_WORDS)
        return !((const Words *)at)->count;
    return sodium_is_zero(at, field->size);
}

json_t *json_put_fields(json_t *object, const JsonField *fields, const void *record, Lang lang) {
    for (const JsonField *field = fields; field->key; field++) {
        const void *at = (const char *)record + field->offset;
        if (field->optional && is_blank(field, at))
            continue;
        if (field->kind == FIELD_TEXT)
            put_text(object, field->key, *(const char *const *)at);
        else if (field->kind == FIELD_BYTES)
            put_bytes(object, field->key, *(const Str *)at);
        else if (field->kind == FIELD_EXCERPT)
            put_excerpt(object, field->key, *(const Excerpt *)at);
        else if (field->kind == FIELD_MESSAGE)
            put_message(object, field->key, *(const Message *)at, lang);
        else if (field->kind == FIELD_BILINGUAL)
            put_translations(object, field->key, bilingual_in(*(const Bilingual *)at, lang),
                             *(const Bilingual *)at);
        else
            json_object_set_new_nocheck(object, field->key, plain_value(field, at));
    }
    return object;
}

json_t *json_of_record(const JsonField *fields, const void *record, Lang lang) {
    return json_put_fields(json_object(), fields, record, lang);
}

json_t *json_of_records(const JsonField *fields, const void *records, size_t count, size_t size,
                        Lang lang) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(array,
                              json_of_record(fields, (const char *)records + i * size, lang));
    return array;
}

/* Reading. These give false when the value is of the wrong type. */

static bool get_bytes(const json_t *object, const char *key, Arena *arena, Str *bytes) {
    const json_t *value = json_object_get(object, key);
    if (!json_is_string(value))
        return false;
    const Str text = {json_string_value(value), json_string_length(value)};
    const bool repaired = str_find(text, "\xEF\xBF\xBD");
    const json_t *exact = repaired ? json_object_get(object, suffixed(key, "base64").text) : NULL;
    if (!json_is_string(exact)) {
        *bytes = str_copy(arena, text);
        return true;
    }
    const size_t length = json_string_length(exact);
    uint8_t *decoded = ARENA_NEW(arena, uint8_t, length + 1);
    bytes->data = (const char *)decoded;
    return sodium_base642bin(decoded, length, json_string_value(exact), length, NULL, &bytes->len,
                             NULL, sodium_base64_VARIANT_ORIGINAL) == 0;
}

/* An absent key and null give NULL. */
static bool get_text(const json_t *object, const char *key, Arena *arena, const char **text) {
    const json_t *value = json_object_get(object, key);
    Str bytes = {0};
    const bool valid = !value || json_is_null(value) || get_bytes(object, key, arena, &bytes);
    *text = bytes.data;
    return valid;
}

static bool get_excerpt(const json_t *object, const char *key, Arena *arena, Excerpt *excerpt) {
    if (!get_bytes(object, key, arena, &excerpt->text))
        return false;
    const json_int_t total =
        json_integer_value(json_object_get(object, suffixed(key, "bytes").text));
    excerpt->total_bytes = MAX((uint64_t)MAX(total, 0), excerpt->text.len);
    const json_t *start = json_object_get(object, suffixed(key, "start").text);
    excerpt->offset = (uint64_t)MAX(json_integer_value(json_object_get(start, "byte")), 0);
    excerpt->lines_before =
        (uint64_t)MAX(json_integer_value(json_object_get(start, "line")), 1) - 1;
    excerpt->mid_line = json_is_true(json_object_get(start, "mid_line"));
    return true;
}

static bool get_bilingual(const json_t *object, const char *key, Arena *arena, Bilingual *text) {
    const JsonKey english = suffixed(key, "en"), chinese = suffixed(key, "zh");
    const bool translated = json_object_get(object, english.text);
    const bool chinese_shown = translated && !json_object_get(object, chinese.text);
    return get_text(object, translated ? english.text : key, arena, &text->en) &&
           get_text(object, chinese_shown ? key : chinese.text, arena, &text->zh);
}

/* The saved words win over an id that no longer gives them, as after a text was reworded. */
static bool get_message(const json_t *object, const char *key, Arena *arena, Message *message) {
    Bilingual saved;
    if (!get_bilingual(object, key, arena, &saved) ||
        !get_text(object, suffixed(key, "message").text, arena, &message->packed))
        return false;
    message->packed = saved.en ? message->packed ?: saved.en : NULL;
    AUTO(arena_free) Arena scratch = {0};
    const Bilingual words = words_of(&scratch, *message);
    if (saved.en && (!streq(words.en, saved.en) || !streq(words.zh, saved.zh ?: saved.en)))
        *message = message_of_bilingual(arena, saved);
    return true;
}

static bool get_words(const json_t *array, Arena *arena, Words *words) {
    for (size_t i = 0; i < json_array_size(array); i++) {
        const char *word = json_string_value(json_array_get(array, i));
        if (!word)
            return false;
        ARENA_PUSH(arena, words, arena_strdup(arena, word));
    }
    return json_is_array(array);
}

static bool get_unsigned(const json_t *value, void *at, size_t size) {
    const json_int_t number = json_integer_value(value);
    if (size == 4)
        *(uint32_t *)at = (uint32_t)number;
    else
        *(uint64_t *)at = (uint64_t)number;
    return json_is_integer(value) && number >= 0 && (size > 4 || number <= UINT32_MAX);
}

static bool get_number(const json_t *value, void *at, size_t size) {
    const double number = json_number_value(value);
    if (!json_is_number(value) || fabs(number) > 1e30)
        return false;
    if (size == 4)
        *(float *)at = (float)number;
    else
        *(double *)at = number;
    return true;
}

static bool get_choice(const char *word, const char *const *choices, unsigned *index) {
    for (unsigned i = 0; word && choices[i]; i++) {
        if (streq(word, choices[i])) {
            *index = i;
            return true;
        }
    }
    return false;
}

static bool get_field(const json_t *object, const JsonField *field, void *at, Arena *arena) {
    const json_t *value = json_object_get(object, field->key);
    const char *word = json_string_value(value);
    if (!value || (field->optional && json_is_null(value)))
        return field->optional;
    switch (field->kind) {
    case FIELD_TEXT:
        return word && get_text(object, field->key, arena, at);
    case FIELD_BYTES:
        return get_bytes(object, field->key, arena, at);
    case FIELD_EXCERPT:
        return get_excerpt(object, field->key, arena, at);
    case FIELD_BILINGUAL:
        return get_bilingual(object, field->key, arena, at);
    case FIELD_MESSAGE:
        return get_message(object, field->key, arena, at);
    case FIELD_WORDS:
        return get_words(value, arena, at);
    case FIELD_BOOL:
        *(bool *)at = json_is_true(value);
        return json_is_boolean(value);
    case FIELD_UNSIGNED:
        return get_unsigned(value, at, field->size);
    case FIELD_SIGNED:
        *(int64_t *)at = json_integer_value(value);
        return json_is_integer(value);
    case FIELD_NUMBER:
        return get_number(value, at, field->size);
    case FIELD_HASH:
        return word && hash_parse(word, at);
    case FIELD_CHOICE:
        return get_choice(word, field->choices, at);
    case FIELD_VERDICT:
        *(Verdict *)at = verdict_parse(word);
        return *(Verdict *)at != VERDICT_NONE || json_is_null(value);
    case FIELD_CAUSE: /* a later version may know more causes */
        *(Cause *)at = cause_parse(word);
        return word || json_is_null(value);
    }
    return false;
}

bool json_get_fields(const json_t *object, const JsonField *fields, void *record, Arena *arena,
                     Error *error) {
    if (!json_is_object(object))
        return fail_user(error, "expected an object with `%s`", fields[0].key);
    for (const JsonField *field = fields; field->key; field++)
        if (!get_field(object, field, (char *)record + field->offset, arena))
            return fail_user(error, "`%s` is missing or has a wrong value", field->key);
    return true;
}

bool json_get_array(const json_t *object, const char *key, const json_t **array, Error *error) {
    *array = json_object_get(object, key);
    return !*array || json_is_array(*array) || fail_user(error, "`%s` is not an array", key);
}

void *json_get_records(const json_t *object, const char *key, const JsonField *fields, size_t size,
                       size_t *count, Arena *arena, Error *error) {
    const json_t *array;
    if (!json_get_array(object, key, &array, error))
        return NULL;
    char *records = arena_alloc(arena, json_array_size(array), size);
    for (size_t i = 0; i < json_array_size(array); i++) {
        if (!json_get_fields(json_array_get(array, i), fields, records + i * size, arena, error)) {
            fail_within(error, "item %zu of `%s`", i + 1, key);
            return NULL;
        }
    }
    *count = json_array_size(array);
    return records;
}
