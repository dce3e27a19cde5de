/* The keys `provide`, `languages`, `forbid` and `recursive`. */
#include <strings.h>

#include "base/file.h"
#include "config/languages.h"
#include "config/sections.h"
#include "config/values.h"

enum { MOST_PROVIDED_FILES = 100, MOST_PROVIDED_BYTES = 4 << 20, MOST_NAMES = 1000 };

/* The items of a list, or the parts of one value, which blanks or commas separate. */
static bool read_scalars(Arena *arena, const Yaml *node, YamlItems *scalars, Error *error) {
    const YamlItems items = one_or_several(arena, node);
    for (size_t i = 0; i < items.count; i++) {
        const Yaml *item = items.items[i];
        const char *text = "";
        if (!yaml_text(item, &text, error))
            return false;
        AUTO(buf_free) Buf spaced = {0};
        buf_add_replacing(&spaced, str_of(text), ",", " ");
        buf_replace(&spaced, "，", " ");
        buf_replace(&spaced, "、", " ");
        const Words parts = words_split(arena, buf_str(&spaced).data);
        for (size_t k = 0; k < parts.count; k++) {
            Yaml *part = ARENA_NEW(arena, Yaml, 1);
            *part = *item;
            part->text = parts.items[k];
            ARENA_PUSH(arena, scalars, part);
        }
    }
    return !node || scalars->count <= MOST_NAMES ||
           fail_at(error, node->place, "more than %d names", MOST_NAMES);
}

static bool read_provided_file(Problem *problem, const Languages *languages, const Yaml *node,
                               Error *error) {
    ProvidedFile file = {0};
    AUTO(buf_free) Buf text = {0};
    if (!read_file_text(problem, node, MOST_PROVIDED_BYTES, &file.path, &text, error))
        return false;
    if (text.len && memchr(text.data, '\0', text.len))
        return fail_at(error, node->place,
                       "expected a source or a header, and %s is not text; provide a library as "
                       "its sources",
                       file.path);
    file.name = path_base(file.path);
    if (strpbrk(file.name, "\"\\\n"))
        return fail_at(error, node->place, "expected a name that `#include` can spell, found `%s`",
                       file.name);
    for (size_t i = 0; i < problem->provided.count; i++)
        if (strcasecmp(problem->provided.items[i].name, file.name) == 0)
            return fail_at(error, node->place, "a second provided file named `%s`; keep one",
                           file.name);
    /* A checkout on Windows has other line ends, and must give the same tests. */
    buf_replace(&text, "\r\n", "\n");
    file.text = str_copy(&problem->arena, buf_str(&text));
    const Language *language = language_of_file(languages, file.path);
    file.language = language ? language->name : NULL;
    file.c_family = !language || language->c_family;
    ARENA_PUSH(&problem->arena, &problem->provided, file);
    return true;
}

/* A program in another language would do without the provided code, and so dodge the exercise. */
static void imply_languages(Problem *problem, const Languages *languages) {
    for (size_t k = 0; k < languages->count; k++) {
        const Language *language = &languages->items[k];
        bool served = false, has_sources = false;
        for (size_t i = 0; i < problem->provided.count; i++) {
            const ProvidedFile *file = &problem->provided.items[i];
            has_sources |= file->language != NULL;
            served |= file->language && (streq(file->language, language->name) ||
                                         (language->c_family && streq(file->language, "C")));
        }
        if (has_sources ? served : language->c_family)
            ARENA_PUSH(&problem->arena, &problem->source_rules.languages, language->name);
    }
}

static bool read_provided(Problem *problem, const Yaml *node, Error *error) {
    const YamlItems files = one_or_several(&problem->arena, node);
    Languages languages = {0};
    if (!files.count)
        return true;
    if (files.count > MOST_PROVIDED_FILES)
        return fail_at(error, node->place, "more than %d files", MOST_PROVIDED_FILES);
    if (!languages_load(&problem->arena, &languages, error))
        return false;
    for (size_t i = 0; i < files.count; i++)
        if (!read_provided_file(problem, &languages, files.items[i], error))
            return false;
    if (!problem->source_rules.languages.count)
        imply_languages(problem, &languages);
    return true;
}

static bool read_languages(Problem *problem, const Yaml *node, Error *error) {
    YamlItems names = {0};
    Words *languages = &problem->source_rules.languages;
    if (!read_scalars(&problem->arena, node, &names, error))
        return false;
    for (size_t i = 0; i < names.count; i++) {
        const char *name;
        if (!read_language(&problem->arena, names.items[i], &name, error))
            return false;
        if (!words_contain(*languages, name))
            ARENA_PUSH(&problem->arena, languages, name);
    }
    return !node || names.count ||
           fail_at(error, node->place, "expected at least one language, such as [C]");
}

static bool consists_of(Str text, const char *marks) {
    for (size_t i = 0; i < text.len; i++)
        if (!is_letter(text.data[i]) && !is_digit(text.data[i]) && !strchr(marks, text.data[i]))
            return false;
    return text.len && !is_digit(text.data[0]);
}

/* `strlen()` and `std::sort` are how people write `strlen` and `sort`. NULL if it is no name. */
static const char *function_name(Arena *arena, const char *text) {
    Str name = str_slice(str_of(text), 0, strlen(text) - (ends_with(text, "()") ? 2 : 0));
    str_take(&name, str_starts(name, "std::") ? strlen("std::") : 0);
    return consists_of(name, "_") ? str_copy(arena, name).data : NULL;
}

/* `<name>` for `<name>` and `name.h`; else NULL. */
static const char *header_name(Arena *arena, const char *text) {
    const bool bracketed = starts_with(text, "<") && ends_with(text, ">");
    const Str name = bracketed ? str_slice(str_of(text), 1, strlen(text) - 2) : str_of(text);
    return consists_of(name, "_./+-") &&
                   (bracketed || str_among(str_of(path_extension(text)), ".h .hpp .hh"))
               ? arena_printf(arena, "<%.*s>", (int)name.len, name.data)
               : NULL;
}

static bool read_names(Arena *arena, const Yaml *node, bool headers, Words *words, Error *error) {
    YamlItems names = {0};
    if (!read_scalars(arena, node, &names, error))
        return false;
    for (size_t i = 0; i < names.count; i++) {
        const Yaml *item = names.items[i];
        const char *name =
            function_name(arena, item->text) ?: (headers ? header_name(arena, item->text) : NULL);
        if (!name && headers)
            return fail_at(error, item->place,
                           "expected a function, a keyword or a header, such as strlen, goto or "
                           "string.h, found `%s`",
                           item->text);
        if (!name)
            return fail_at(error, item->place, "expected the name of a function, found `%s`",
                           item->text);
        if (!words_contain(*words, name))
            ARENA_PUSH(arena, words, name);
    }
    return true;
}

bool read_course_keys(Problem *problem, const Yaml *root, Error *error) {
    SourceRules *rules = &problem->source_rules;
    return read_languages(problem, yaml_get(root, "languages"), error) &&
           read_provided(problem, yaml_get(root, "provide"), error) &&
           read_names(&problem->arena, yaml_get(root, "forbid"), true, &rules->forbidden, error) &&
           read_names(&problem->arena, yaml_get(root, "recursive"), false, &rules->recursive,
                      error);
}
