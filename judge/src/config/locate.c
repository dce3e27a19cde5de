#include "config/locate.h"

#include <strings.h>

#include "base/file.h"
#include "base/text.h"
#include "base/yaml.h"
#include "config/test_folder.h"
#include "config/values.h"

const char *problem_file_in(Arena *arena, const char *folder) {
    static const char *const names[] = {"problem.yaml", "problem.yml"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *path = arena_take(arena, path_join(folder, names[i]));
        if (is_file(path))
            return path;
    }
    return NULL;
}

static bool is_yaml_name(const char *path) {
    return strcasestr(path_base(path), ".yaml") || strcasestr(path_base(path), ".yml");
}

static bool is_input_name(const char *name) {
    return test_file_kind(name) == TEST_FILE_IN;
}

/* The first name in `folder` that passes `test`, or NULL. */
static const char *find_entry(Arena *arena, const char *folder, bool (*test)(const char *)) {
    Words names = {0};
    Error ignored;
    folder_list(folder, arena, &names, &ignored);
    for (size_t i = 0; i < names.count; i++)
        if (test(names.items[i]))
            return names.items[i];
    return NULL;
}

bool holds_tests(Arena *arena, const char *folder) {
    return find_entry(arena, folder, is_input_name) != NULL;
}

/* Beside the binary: under the same prefix when installed, else in the checkout. */
static const char *shipped_folder(Arena *arena) {
    static const char *const places[] = {"../share/judge/problems", "../problems"};
    AUTO_FREE char *binary = realpath("/proc/self/exe", NULL);
    AUTO_FREE char *home = binary ? path_folder(binary) : NULL;
    for (size_t i = 0; home && i < COUNT_OF(places); i++) {
        const char *folder = resolve_path(arena, home, places[i]);
        if (is_folder(folder))
            return folder;
    }
    return NULL;
}

/* True if the problem in `file` has `name` as its id or title. Adds its id to `known`. */
static bool answers_to(Arena *arena, const char *file, const char *name, Words *known) {
    Error ignored;
    const Yaml *root = yaml_load(arena, file, &ignored);
    const Yaml *id = yaml_get(root, "id"), *title = yaml_get(root, "title");
    if (id)
        ARENA_PUSH(arena, known, id->text);
    const Yaml *const aliases[] = {id, title, yaml_get(title, "en"), yaml_get(title, "zh")};
    for (size_t i = 0; i < COUNT_OF(aliases); i++)
        if (aliases[i] && strcasecmp(aliases[i]->text, name) == 0)
            return true;
    return false;
}

/* On a miss, `known` has every shipped name and id. */
static const char *find_shipped(Arena *arena, const char *name, Words *known) {
    const char *shipped = shipped_folder(arena);
    if (!shipped || strchr(name, '/') || name[0] == '.')
        return NULL;
    const char *file = problem_file_in(arena, arena_take(arena, path_join(shipped, name)));
    if (file)
        return file;
    Words names = {0};
    Error ignored;
    folder_list(shipped, arena, &names, &ignored);
    for (size_t i = 0; i < names.count; i++) {
        file = problem_file_in(arena, arena_take(arena, path_join(shipped, names.items[i])));
        if (!file)
            continue;
        ARENA_PUSH(arena, known, names.items[i]);
        if (answers_to(arena, file, name, known))
            return file;
    }
    return NULL;
}

static void fail_not_found(Arena *arena, const char *path, const char *name, Words shipped,
                           Error *error) {
    const char *nearest = nearest_word(name, shipped.items, shipped.count);
    if (!nearest)
        nearest = nearest_path(arena, path);
    AUTO(buf_free) Buf names = {0};
    for (size_t i = 0; i < shipped.count; i++)
        buf_printf(&names, "%s%s", i ? ", " : "", shipped.items[i]);
    const Message missing =
        with_suggestion(arena, message_new(arena, "no problem `%s`", name), nearest);
    Message expected = MSG("expected a problem folder, its YAML file or a folder of tests");
    if (shipped.count)
        expected = message_new(arena, "%p, or one of: %s", &expected, names.data);
    fail_user(error, nearest ? "%p %p" : "%p; %p", &missing, &expected);
}

static void fail_not_problem(Arena *arena, const char *path, Error *error) {
    const char *yaml = find_entry(arena, path, is_yaml_name);
    if (!is_folder(path))
        fail_user(error,
                  "%s is not a problem; expected a problem folder, its YAML file, a folder of "
                  "tests or a shipped problem's name, before any source",
                  path);
    else if (yaml)
        fail_user(error, "%s has no problem.yaml; rename %s, or give its path", path, yaml);
    else
        fail_user(error, "%s has no problem.yaml and no tests (NAME.in with NAME.out)", path);
}

const char *problem_locate(Arena *arena, const char *folder, const char *name, Error *error) {
    if (!name[0]) {
        fail_user(error, "the problem's name is empty");
        return NULL;
    }
    const char *path = resolve_path(arena, folder, name);
    if (is_file(path) && is_yaml_name(path))
        return path;
    const char *file = problem_file_in(arena, path);
    if (file)
        return file;
    if (holds_tests(arena, path))
        return path;
    /* A student's own folder or executable often has the name of the problem. */
    Words shipped = {0};
    file = find_shipped(arena, name, &shipped);
    if (!file && !find_entry(arena, path, is_yaml_name) && holds_tests_below(path))
        return path;
    if (!file && (is_file(path) || is_folder(path)))
        fail_not_problem(arena, path, error);
    else if (!file)
        fail_not_found(arena, path, name, shipped, error);
    return file;
}

const char *problem_name_at(Arena *arena, const char *path) {
    const bool bare = is_folder(path);
    const char *base = path_base(path);
    if (!bare && strncasecmp(base, "problem.", strlen("problem.")) != 0)
        return str_copy(arena, path_stem(base)).data;
    AUTO_FREE char *folder = bare ? xstrdup(path) : path_folder(path);
    AUTO_FREE char *real = realpath(folder, NULL);
    return arena_strdup(arena, path_base(real ? real : folder));
}
