#include "config/extends.h"

#include "base/file.h"
#include "base/yaml_write.h"
#include "config/locate.h"

enum { FORMAT = 1, MOST_FILES = 16, MOST_KEYS = 1000 };

static const char *const top_keys[] = {
    "format",    "extends",   "id",        "title",      "statement", "time_limit", "memory_limit",
    "rules",     "tolerance", "checker",   "interactor", "files",     "wrap",       "provide",
    "languages", "forbid",    "recursive", "starter",    "reference", "validator",  "drawer",
    "testdata",  "prompts",   "solutions", "input",      "tests",     NULL};

/* Keys whose single value is short for a map with one key. */
static const struct {
    const char *key, *inner;
} short_forms[] = {{"rules", "base"}, {"checker", "source"}, {"interactor", "source"}};

/* The files being read, from the innermost back to the one that was asked for. */
typedef struct Chain {
    const char *file, *real;
    unsigned length;
    const struct Chain *extended_by;
} Chain;

static Yaml *map_new(Arena *arena, Place place, size_t room) {
    Yaml *map = yaml_new(arena, YAML_MAP, room);
    map->place = place;
    return map;
}

static void map_add(Yaml *map, const Yaml *key, const Yaml *value) {
    map->keys[map->count] = key;
    map->items[map->count++] = value;
}

static const Yaml *long_form(Arena *arena, const char *key, const Yaml *value) {
    for (size_t i = 0; value->kind == YAML_SCALAR && i < COUNT_OF(short_forms); i++) {
        if (!streq(short_forms[i].key, key))
            continue;
        Yaml *map = map_new(arena, value->place, 1);
        yaml_put(arena, map, short_forms[i].inner, value);
        return map;
    }
    return value;
}

/* What a file hands down to one that extends it. */
static const Yaml *inheritable_keys(Arena *arena, const Yaml *root) {
    Yaml *inherited = map_new(arena, root->place, root->count);
    for (size_t i = 0; i < root->count; i++) {
        const Yaml *key = root->keys[i];
        if (!str_among(str_of(key->text), "id testdata solutions"))
            map_add(inherited, key, long_form(arena, key->text, root->items[i]));
    }
    return inherited;
}

/* Inherited keys keep their order, which an input declaration depends on. */
static const Yaml *merge(Arena *arena, const Yaml *base, const Yaml *over, Error *error) {
    if (base->kind != YAML_MAP || over->kind != YAML_MAP)
        return over;
    if (MAX(base->count, over->count) > MOST_KEYS) {
        fail_at(error, over->place, "cannot merge maps of more than %d keys", MOST_KEYS);
        return NULL;
    }
    Yaml *merged = map_new(arena, over->place, base->count + over->count);
    for (size_t i = 0; i < base->count; i++) {
        const Yaml *own = yaml_get(over, base->keys[i]->text);
        const Yaml *value = own ? merge(arena, base->items[i], own, error) : base->items[i];
        if (!value)
            return NULL;
        if (value->kind != YAML_NULL)
            map_add(merged, base->keys[i], value);
    }
    for (size_t i = 0; i < over->count; i++)
        if (!yaml_get(base, over->keys[i]->text) && over->items[i]->kind != YAML_NULL)
            map_add(merged, over->keys[i], over->items[i]);
    return merged;
}

/* Kattis and Hydro call their file problem.yaml too. */
static bool is_foreign(const Yaml *root) {
    for (size_t i = 0; root->kind == YAML_MAP && i < root->count; i++)
        if (str_among(str_of(root->keys[i]->text),
                      "problem_format_version uuid rights_owner license validation pid nSubmit"))
            return true;
    return false;
}

/* The version comes first: a later format's keys would only be reported as mistakes. */
static bool check_top(const Yaml *root, Error *error) {
    const Yaml *node = yaml_get(root, "format");
    int64_t format = FORMAT;
    if (!yaml_integer(node, 1, INT32_MAX, &format, error))
        return false;
    if (format > FORMAT)
        return fail_at(error, node->place, "this judge reads format %d only; install a newer one",
                       FORMAT);
    if (is_foreign(root))
        return fail_at(error, root->place,
                       "this is a Kattis or Hydro package; `judge import FOLDER --out DIR` makes a "
                       "problem of it");
    return yaml_check_keys(root, top_keys, error);
}

/* With nothing inherited to remove, an empty value is an unfinished edit. */
static bool check_filled(const Yaml *root, Error *error) {
    for (size_t i = 0; i < root->count; i++)
        if (root->items[i]->kind == YAML_NULL)
            return fail_at(error, root->keys[i]->place,
                           "`%s` has no value; give one, or remove the key", root->keys[i]->text);
    return true;
}

static const Yaml *load_chain(Arena *arena, const Chain *chain, Words *files, Error *error);

static Chain link_to(Arena *arena, const char *file, const Chain *extended_by) {
    char *real = realpath(file, NULL);
    return (Chain){file, real ? arena_take(arena, real) : file,
                   extended_by ? extended_by->length + 1 : 1, extended_by};
}

static bool check_link(const Chain *chain, Place place, Error *error) {
    if (is_folder(chain->file))
        return fail_at(error, place, "%s has no problem.yaml to extend", chain->file);
    for (const Chain *other = chain->extended_by; other; other = other->extended_by)
        if (streq(other->real, chain->real))
            return fail_at(error, place, "`extends` makes a loop back to %s", other->file);
    return chain->length <= MOST_FILES ||
           fail_at(error, place, "`extends` chains more than %d files", MOST_FILES);
}

static const Yaml *load_extended(Arena *arena, const Yaml *node, const Chain *chain, Words *files,
                                 Error *error) {
    if (!yaml_expect(node, YAML_SCALAR, "a problem's folder, file or name", error))
        return NULL;
    AUTO_FREE char *folder = path_folder(chain->file);
    const char *file = problem_locate(arena, folder, node->text, error);
    if (!file) {
        fail_at(error, node->place, "%p", ERROR_MESSAGE(error));
        return NULL;
    }
    const Chain next = link_to(arena, file, chain);
    return check_link(&next, node->place, error) ? load_chain(arena, &next, files, error) : NULL;
}

static const Yaml *load_chain(Arena *arena, const Chain *chain, Words *files, Error *error) {
    ARENA_PUSH(arena, files, chain->file);
    const Yaml *root = yaml_load(arena, chain->file, error);
    if (!root || !check_top(root, error))
        return NULL;
    const Yaml *extends = yaml_get(root, "extends");
    if (!extends)
        return check_filled(root, error) ? root : NULL;
    const Yaml *base = load_extended(arena, extends, chain, files, error);
    return base ? merge(arena, inheritable_keys(arena, base), root, error) : NULL;
}

const Yaml *extends_load(Arena *arena, const char *file, Words *files, Error *error) {
    const Chain chain = link_to(arena, file, NULL);
    return load_chain(arena, &chain, files, error);
}
