#include "config/languages.h"

#include "base/embed.h"
#include "base/file.h"
#include "base/yaml.h"

EMBED(shipped_languages, "config/embedded/languages.yaml")

static bool read_gcc_flags(Arena *arena, const Yaml *map, Language *language, Error *error) {
    if (!map)
        return true;
    if (!yaml_expect(map, YAML_MAP, "`version: flags` pairs, as `{14: -fpermissive}`", error))
        return false;
    memset(&language->gcc_flags, 0, sizeof language->gcc_flags);
    for (size_t i = 0; i < map->count; i++) {
        GccFlags row = {0};
        if (!yaml_integer(map->keys[i], 1, 999, &row.from, error) ||
            !yaml_words(arena, map->items[i], &row.flags, error))
            return false;
        ARENA_PUSH(arena, &language->gcc_flags, row);
    }
    return true;
}

static bool read_row(Arena *arena, const Yaml *row, Language *language, Error *error) {
    static const char *const keys[] = {"extensions", "compile",         "run",
                                       "version",    "sample",          "package",
                                       "c_family",   "crashes_by_exit", "threads",
                                       "readable",   "environment",     "precompile",
                                       "line_mark",  "gcc_flags",       "runtime_memory",
                                       "extra_time", "extra_memory",    "jvm",
                                       NULL};
    return yaml_check_keys(row, keys, error) &&
           yaml_words(arena, yaml_get(row, "extensions"), &language->extensions, error) &&
           yaml_words(arena, yaml_get(row, "compile"), &language->compile, error) &&
           yaml_words(arena, yaml_get(row, "run"), &language->run, error) &&
           yaml_words(arena, yaml_get(row, "version"), &language->version, error) &&
           yaml_words(arena, yaml_get(row, "readable"), &language->readable, error) &&
           yaml_words(arena, yaml_get(row, "environment"), &language->environment, error) &&
           yaml_words(arena, yaml_get(row, "precompile"), &language->precompile, error) &&
           yaml_text(yaml_get(row, "sample"), &language->sample, error) &&
           yaml_text(yaml_get(row, "package"), &language->package, error) &&
           yaml_text(yaml_get(row, "line_mark"), &language->line_mark, error) &&
           yaml_bool(yaml_get(row, "c_family"), &language->c_family, error) &&
           yaml_bool(yaml_get(row, "threads"), &language->threads, error) &&
           yaml_bool(yaml_get(row, "crashes_by_exit"), &language->crashes_by_exit, error) &&
           yaml_bool(yaml_get(row, "jvm"), &language->jvm, error) &&
           yaml_duration(yaml_get(row, "extra_time"), &language->extra_ms, error) &&
           yaml_size(yaml_get(row, "extra_memory"), MIB, &language->extra_bytes, error) &&
           read_gcc_flags(arena, yaml_get(row, "gcc_flags"), language, error) &&
           yaml_size(yaml_get(row, "runtime_memory"), MIB, &language->runtime_bytes, error);
}

static bool check_placeholders(Words words, const Yaml *node, Error *error) {
    for (size_t i = 0; node && i < words.count; i++) {
        const char *word = words.items[i], *open = strchr(word, '{');
        if (open && !streq(word, "{flags}") && !streq(word, "{sources}") &&
            !starts_with(open, "{source}") && !starts_with(open, "{program}") &&
            !starts_with(open, "{folder}") && !starts_with(open, "{class}") &&
            !starts_with(open, "{memory}") && !starts_with(open, "{stack}"))
            return fail_at(error, node->place,
                           "unknown placeholder in `%s`; expected {source}, {program}, {folder}, "
                           "{class}, {memory} or {stack}, or {sources} or {flags} as a whole word",
                           word);
    }
    return true;
}

static bool check_row(const Yaml *row, const Language *language, Error *error) {
    if (!language->extensions.count || !language->run.count)
        return fail_at(error, row->place, "%s needs `extensions` and `run`", language->name);
    for (size_t i = 0; i < language->extensions.count; i++) {
        const char *extension = language->extensions.items[i];
        if (!extension[0] || !extension[1] || !streq(path_extension(extension), extension))
            return fail_at(error, row->place, "expected an extension such as `.c`, found `%s`",
                           extension);
    }
    if (!language->compile.count && strstr(language->run.items[0], "{program}"))
        return fail_at(error, row->place, "%s runs {program}, so it needs `compile`",
                       language->name);
    return check_placeholders(language->compile, yaml_get(row, "compile"), error) &&
           check_placeholders(language->run, yaml_get(row, "run"), error);
}

static bool read_table(Arena *arena, const Yaml *table, bool users, Languages *languages,
                       Error *error) {
    if (!table || (table->kind != YAML_NULL &&
                   !yaml_expect(table, YAML_MAP, "languages by name, as `Go: {...}`", error)))
        return false;
    for (size_t i = 0; i < table->count; i++) {
        const Language *known = language_named(languages, table->keys[i]->text);
        const size_t index = known ? (size_t)(known - languages->items) : languages->count;
        if (!known) {
            Language fresh = {.name = table->keys[i]->text};
            ARENA_PUSH(arena, &fresh.version, "--version");
            ARENA_PUSH(arena, languages, fresh);
        }
        languages->items[index].own_compile = users && yaml_get(table->items[i], "compile");
        if (!read_row(arena, table->items[i], &languages->items[index], error) ||
            !check_row(table->items[i], &languages->items[index], error))
            return false;
    }
    return true;
}

bool languages_load(Arena *arena, Languages *languages, Error *error) {
    *languages = (Languages){0};
    if (!read_table(arena, yaml_parse(arena, "languages.yaml", shipped_languages(), error), false,
                    languages, error))
        return false;
    const char *named = getenv("JUDGE_LANGUAGES");
    if (named && *named)
        return read_table(arena, yaml_load(arena, named, error), true, languages, error);
    AUTO_FREE char *usual = path_in_xdg("XDG_CONFIG_HOME", ".config", "judge/languages.yaml");
    return !usual || !is_file(usual) ||
           read_table(arena, yaml_load(arena, usual, error), true, languages, error);
}
