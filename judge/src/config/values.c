#include "config/values.h"

#include <sys/stat.h>

#include "base/file.h"
#include "config/languages.h"

/* Through a link, `..` does not lead back to where the path came from. */
static bool can_step_out(const char *folder) {
    const char *base = path_base(folder);
    struct stat status;
    return base[0] && !streq(base, ".") && !streq(base, "..") && lstat(folder, &status) == 0 &&
           S_ISDIR(status.st_mode);
}

const char *resolve_path(Arena *arena, const char *folder, const char *name) {
    for (; starts_with(name, "../") && name[3] != '/' && can_step_out(folder); name += 3)
        folder = arena_take(arena, path_folder(folder));
    return name[0] ? arena_take(arena, path_join(folder, name)) : folder;
}

const char *nearest_path(Arena *arena, const char *path) {
    AUTO_FREE char *folder = path_folder(path);
    Words names = {0};
    Error ignored;
    folder_list(folder, arena, &names, &ignored);
    const char *nearest = nearest_word(path_base(path), names.items, names.count);
    return nearest ? arena_take(arena, path_join(folder, nearest)) : NULL;
}

bool read_path(Arena *arena, const Yaml *node, const char **out, Error *error) {
    if (!node)
        return true;
    if (!yaml_expect(node, YAML_SCALAR, "a path", error))
        return false;
    if (!node->text[0])
        return fail_at(error, node->place, "expected a path, found empty text");
    AUTO_FREE char *folder = path_folder(node->place.file);
    AUTO(buf_free) Buf name = {0};
    buf_add_replacing(&name, str_of(node->text), "\\", "/");
    *out = resolve_path(arena, folder, name.data);
    return true;
}

bool read_file_path(Problem *problem, const Yaml *node, const char **out, Error *error) {
    Arena *arena = &problem->arena;
    if (!node)
        return true;
    if (!read_path(arena, node, out, error))
        return false;
    if (is_file(*out)) {
        ARENA_PUSH(arena, &problem->files, *out);
        return true;
    }
    if (strchr(node->text, '\n'))
        return fail_at(error, node->place, "expected a file's name; put this text in a file");
    if (is_folder(*out))
        return fail_at(error, node->place, "expected a file, and %s is a folder", *out);
    const char *nearest = nearest_path(arena, *out);
    const Message missing =
        with_suggestion(arena, message_new(arena, "expected a file, and %s does not exist", *out),
                        nearest ? path_base(nearest) : NULL);
    return fail_at(error, node->place, "%p", &missing);
}

bool read_file_text(Problem *problem, const Yaml *node, size_t most, const char **path, Buf *text,
                    Error *error) {
    if (!read_file_path(problem, node, path, error))
        return false;
    return !node || file_read_text(*path, most, text, error) ||
           fail_at(error, node->place, "%p", ERROR_MESSAGE(error));
}

static bool split_languages(const Yaml *node, const Yaml **en, const Yaml **zh, Error *error) {
    *en = *zh = node;
    if (!node || node->kind != YAML_MAP)
        return true;
    const Yaml *english = yaml_get(node, "en"), *chinese = yaml_get(node, "zh");
    *en = english ? english : chinese;
    *zh = chinese ? chinese : english;
    return yaml_check_keys(node, (const char *const[]){"en", "zh", NULL}, error);
}

bool read_bilingual(const Yaml *node, Bilingual *out, Error *error) {
    const Yaml *en, *zh;
    return split_languages(node, &en, &zh, error) && yaml_text(en, &out->en, error) &&
           yaml_text(zh, &out->zh, error);
}

bool read_bilingual_path(Problem *problem, const Yaml *node, Bilingual *out, Error *error) {
    const Yaml *en, *zh;
    return split_languages(node, &en, &zh, error) && read_file_path(problem, en, &out->en, error) &&
           read_file_path(problem, zh, &out->zh, error);
}

bool read_language(Arena *arena, const Yaml *node, const char **out, Error *error) {
    Languages languages = {0};
    if (!languages_load(arena, &languages, error))
        return false;
    const Language *language = language_named(&languages, node->text);
    if (!language)
        language = language_of_name(&languages, arena_printf(arena, "main.%s", node->text));
    if (language) {
        *out = language->name;
        return true;
    }
    const char **names = ARENA_NEW(arena, const char *, languages.count + 1);
    for (size_t i = 0; i < languages.count; i++)
        names[i] = languages.items[i].name;
    int none;
    yaml_choice(node, names, &none, error);
    return false;
}

YamlItems one_or_several(Arena *arena, const Yaml *node) {
    YamlItems nodes = {0};
    if (node && node->kind == YAML_LIST)
        return (YamlItems){node->items, node->count, node->count};
    if (node)
        ARENA_PUSH(arena, &nodes, node);
    return nodes;
}

bool read_short_form(const Yaml *node, const char *const *known, const Yaml **first, Error *error) {
    const bool is_map = node && node->kind == YAML_MAP;
    *first = is_map ? yaml_get(node, known[0]) : node;
    return !is_map || yaml_check_keys(node, known, error);
}
