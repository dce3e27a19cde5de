#include "base/yaml.h"

#include <errno.h>
#include <inttypes.h>
#include <strings.h>

#include "base/text.h"
#include "base/units.h"

static bool fail_expected(const Yaml *node, Message what, Error *error) {
    const Message kinds[] = {MSG("nothing"), MSG("text"), MSG("a list"), MSG("a map")};
    if (node->kind != YAML_SCALAR)
        return fail_at(error, node->place, "expected %p, found %p", &what, &kinds[node->kind]);
    const Str shown = text_prefix(str_of(node->text), 80);
    return fail_at(error, node->place, "expected %p, found `%.*s`", &what, (int)shown.len,
                   shown.data);
}

/* -1 if `word` is not among `known`. */
static int index_of(const char *word, const char *const *known,
                    int (*compare)(const char *, const char *)) {
    for (int i = 0; known[i]; i++)
        if (compare(known[i], word) == 0)
            return i;
    return -1;
}

static bool fail_unknown(const Yaml *node, bool is_key, const char *const *known, Error *error) {
    AUTO(buf_free) Buf all = {0};
    size_t count = 0;
    for (; known[count]; count++)
        buf_printf(&all, "%s%s", count ? ", " : "", known[count]);
    const char *nearest = nearest_word(node->text, known, count);
    AUTO(arena_free) Arena arena = {0};
    const Message unknown = message_new(
        &arena, is_key ? N_("unknown key `%.80s`") : N_("unknown value `%.80s`"), node->text);
    const Message guess = with_suggestion(&arena, unknown, nearest);
    return fail_at(error, node->place,
                   nearest ? N_("%p expected one of: %s") : N_("%p; expected one of: %s"), &guess,
                   buf_str(&all).data);
}

const Yaml *yaml_get(const Yaml *map, const char *key) {
    for (size_t i = 0; map && map->kind == YAML_MAP && i < map->count; i++)
        if (streq(map->keys[i]->text, key))
            return map->items[i];
    return NULL;
}

bool yaml_expect(const Yaml *node, YamlKind kind, const char *what, Error *error) {
    return node->kind == kind || fail_expected(node, (Message){what}, error);
}

bool yaml_check_keys(const Yaml *node, const char *const *known, Error *error) {
    if (!yaml_expect(node, YAML_MAP, "`key: value` pairs", error))
        return false;
    for (size_t i = 0; i < node->count; i++)
        if (index_of(node->keys[i]->text, known, strcmp) < 0)
            return fail_unknown(node->keys[i], true, known, error);
    return true;
}

bool yaml_text(const Yaml *node, const char **out, Error *error) {
    if (node && !yaml_expect(node, YAML_SCALAR, "text", error))
        return false;
    *out = node ? node->text : *out;
    return true;
}

bool yaml_bool(const Yaml *node, bool *out, Error *error) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on"};
    for (size_t i = 0; node && i < COUNT_OF(words); i++) {
        if (strcasecmp(node->text, words[i]) == 0) {
            *out = i % 2;
            return true;
        }
    }
    return !node || fail_expected(node, MSG("true or false"), error);
}

bool yaml_integer(const Yaml *node, int64_t least, int64_t most, int64_t *out, Error *error) {
    if (!node)
        return true;
    char *end;
    errno = 0;
    const int64_t value = strtoll(node->text, &end, 10);
    if (end == node->text || *end || errno || value < least || value > most) {
        AUTO(arena_free) Arena arena = {0};
        return fail_expected(
            node, message_new(&arena, "a whole number from %" PRId64 " to %" PRId64, least, most),
            error);
    }
    *out = value;
    return true;
}

bool yaml_number(const Yaml *node, double least, double most, double *out, Error *error) {
    if (!node)
        return true;
    char *end;
    const double value = strtod(node->text, &end);
    if (end == node->text || *end || !(value >= least && value <= most)) {
        AUTO(arena_free) Arena arena = {0};
        return fail_expected(node, message_new(&arena, "a number from %g to %g", least, most),
                             error);
    }
    *out = value;
    return true;
}

bool yaml_duration(const Yaml *node, uint32_t *milliseconds, Error *error) {
    return !node || parse_duration(node->text, milliseconds) ||
           fail_expected(node, MSG("a time such as 1s or 500ms"), error);
}

bool yaml_size(const Yaml *node, uint64_t bare_unit, uint64_t *bytes, Error *error) {
    return !node || parse_size(node->text, bare_unit, bytes) ||
           fail_expected(node, MSG("a size such as 128MB or 64KB"), error);
}

bool yaml_choice(const Yaml *node, const char *const *choices, int *out, Error *error) {
    if (!node)
        return true;
    if (!yaml_expect(node, YAML_SCALAR, "a word", error))
        return false;
    int index = index_of(node->text, choices, strcmp);
    if (index < 0)
        index = index_of(node->text, choices, strcasecmp);
    if (index < 0)
        return fail_unknown(node, false, choices, error);
    *out = index;
    return true;
}

bool yaml_words(Arena *arena, const Yaml *node, Words *out, Error *error) {
    if (!node)
        return true;
    if (node->kind == YAML_MAP)
        return fail_expected(node, MSG("a list of words"), error);
    Words words = words_split(arena, node->text);
    for (size_t i = 0; i < node->count; i++) {
        if (!yaml_expect(node->items[i], YAML_SCALAR, "a word", error))
            return false;
        ARENA_PUSH(arena, &words, node->items[i]->text);
    }
    *out = words;
    return true;
}
