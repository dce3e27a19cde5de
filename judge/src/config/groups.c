/* The `tests` key: how each group is scored and shown. Its tests are the business of its recipe. */
#include <ctype.h>
#include <strings.h>

#include "config/sections.h"
#include "config/values.h"
#include "input_format/recipe.h"

enum { MOST_GROUPS = 1000, LONGEST_NAME = 100 };

static const char *const *group_keys(Arena *arena) {
    static const char *const own[] = {"group", "hint",   "points",  "all_or_nothing",
                                      "needs", "hidden", "disputed"};
    Words keys = {0};
    for (size_t i = 0; i < COUNT_OF(own); i++)
        ARENA_PUSH(arena, &keys, own[i]);
    for (const char *const *key = recipe_keys; *key; key++)
        ARENA_PUSH(arena, &keys, *key);
    ARENA_PUSH(arena, &keys, NULL);
    return keys.items;
}

/* It becomes the start of file names, and an option's value. */
static bool is_group_name(const char *name) {
    for (const unsigned char *at = (const unsigned char *)name; *at; at++)
        if (*at < 0x80 && !isalnum(*at) && !strchr("-_.", *at))
            return false;
    return name[0] && name[0] != '.' && name[0] != '-' && strlen(name) <= LONGEST_NAME;
}

/* Among the groups read so far, in any case; their count if there is none. */
static size_t group_index(const Problem *problem, const char *name) {
    size_t index = 0;
    while (index < problem->groups.count &&
           strcasecmp(problem->groups.items[index].name, name) != 0)
        index++;
    return index;
}

static bool read_name(const Problem *problem, const Yaml *entry, Group *group, Error *error) {
    const Yaml *node = yaml_get(entry, "group");
    if (!node)
        return fail_at(error, entry->place, "expected `group: NAME` in this entry of `tests`");
    if (!yaml_text(node, &group->name, error))
        return false;
    if (!is_group_name(group->name))
        return fail_at(error, node->place,
                       "expected a name of up to %d letters, digits, `-`, `_` and `.`, found `%s`",
                       LONGEST_NAME, group->name);
    return group_index(problem, group->name) == problem->groups.count ||
           fail_at(error, node->place, "a second group named `%s`; rename one", group->name);
}

static bool fail_need(Problem *problem, const Yaml *node, const char *name, Error *error) {
    Words earlier = {0};
    for (size_t i = 0; i < problem->groups.count; i++)
        ARENA_PUSH(&problem->arena, &earlier, problem->groups.items[i].name);
    const char *nearest = nearest_word(name, earlier.items, earlier.count);
    Message text =
        message_new(&problem->arena, "expected a group listed above this one, found `%s`", name);
    text = with_suggestion(&problem->arena, text, nearest);
    return fail_at(error, node->place, "%p", &text);
}

static bool read_needs(Problem *problem, const Yaml *node, Group *group, Error *error) {
    Words names = {0};
    if (!yaml_words(&problem->arena, node, &names, error))
        return false;
    for (size_t i = 0; i < names.count; i++) {
        const size_t index = group_index(problem, names.items[i]);
        if (index == problem->groups.count)
            return fail_need(problem, node, names.items[i], error);
        ARENA_PUSH(&problem->arena, &group->needs, index);
    }
    return true;
}

static bool add_named_files(Problem *problem, const NamedFiles *files, Error *error) {
    for (size_t i = 0; files && i < files->count; i++) {
        const NamedFile *file = &files->items[i];
        if (!named_file_is_known(file) && !problem->reference)
            return fail_at(error, file->place,
                           "expected what `%s` should hold, as in {%s: data/right}, since there is "
                           "no `reference` to write it",
                           file->name, file->name);
        if (streq(file->name, problem->input_file ?: "") ||
            streq(file->name, problem->output_file ?: ""))
            return fail_at(error, file->place, "`%s` is already one of the problem's `files`",
                           file->name);
        if (file->path && !words_contain(problem->files, file->path))
            ARENA_PUSH(&problem->arena, &problem->files, file->path);
    }
    return true;
}

/* Checks a group's settings, or those of one of its entries, against the rest of the problem. */
static bool add_settings(Problem *problem, const TestSettings *own, Place place, Error *error) {
    if (test_settings_for_checker(own) && !problem->checker.source && !problem->interactor.source)
        return fail_at(error, place,
                       "`checker_arguments` and `full_points` need a `checker` or an `interactor`");
    if (own->time_ms > problem->limits.time_ms || own->memory_bytes > problem->limits.memory_bytes)
        return fail_at(error, place,
                       "a test's own limit cannot be above the problem's; raise the problem's");
    if (problem->interactor.source && (own->given || own->writes || own->checks_exit || own->regex))
        return fail_at(error, place,
                       "with an `interactor` a test may have `args`, but no `exit`, `given`, "
                       "`writes` or `regex`");
    problem->has_commands |= test_settings_for_command(own);
    return add_named_files(problem, own->given, error) &&
           add_named_files(problem, own->writes, error);
}

static bool read_group(Problem *problem, const Yaml *entry, Error *error) {
    Group group = {.points = -1};
    if (!read_name(problem, entry, &group, error) ||
        !read_bilingual(yaml_get(entry, "hint"), &group.hint, error) ||
        !read_bilingual(yaml_get(entry, "disputed"), &group.disputed, error) ||
        !yaml_bool(yaml_get(entry, "hidden"), &group.hidden, error) ||
        !yaml_bool(yaml_get(entry, "all_or_nothing"), &group.all_or_nothing, error) ||
        !yaml_number(yaml_get(entry, "points"), 0, 1e6, &group.points, error) ||
        !read_needs(problem, yaml_get(entry, "needs"), &group, error) ||
        !recipe_parse(&problem->arena, entry, problem->input, &group.recipe, error) ||
        (group.recipe && !add_settings(problem, &group.recipe->settings, entry->place, error)))
        return false;
    for (size_t i = 0; group.recipe && i < group.recipe->steps.count; i++) {
        const Step *step = &group.recipe->steps.items[i];
        if (!add_settings(problem, &step->settings, step->place, error))
            return false;
        if (step->path)
            ARENA_PUSH(&problem->arena, &problem->files, step->path);
    }
    ARENA_PUSH(&problem->arena, &problem->groups, group);
    return true;
}

bool read_groups(Problem *problem, const Yaml *node, Error *error) {
    if (node && !yaml_expect(node, YAML_LIST, "a list of groups, each as `- group: NAME`", error))
        return false;
    if (!node || !node->count) {
        ARENA_PUSH(&problem->arena, &problem->groups, (Group){.name = "tests", .points = -1});
        return true;
    }
    if (node->count > MOST_GROUPS)
        return fail_at(error, node->place, "more than %d groups", MOST_GROUPS);
    const char *const *keys = group_keys(&problem->arena);
    for (size_t i = 0; i < node->count; i++)
        if (!yaml_check_keys(node->items[i], keys, error) ||
            !read_group(problem, node->items[i], error))
            return false;
    return true;
}
