/* The subtasks of a Hydro problem. */
#include "base/path.h"
#include "formats/hydro/hydro.h"
#include "formats/test_pairs.h"

enum { FULL_SCORE = 100, MOST_SUBTASKS = 1000 };

/* Changes what `node` states. A bare time is in milliseconds. */
static bool read_limits(const Yaml *node, Limits *limits, Error *error) {
    const Yaml *time = yaml_get(node, "time");
    if (time && time->kind == YAML_SCALAR && !time->text[strspn(time->text, "0123456789")]) {
        int64_t milliseconds;
        if (!yaml_integer(time, 1, INT32_MAX, &milliseconds, error))
            return false;
        limits->time_ms = (uint32_t)milliseconds;
    } else if (!yaml_duration(time, &limits->time_ms, error)) {
        return false;
    }
    return yaml_size(yaml_get(node, "memory"), MIB, &limits->memory_bytes, error);
}

/* Hydro takes an absent file, and /dev/null, as empty. */
static bool take_file(Package data, const Yaml *node, const char **path, Error *error) {
    const char *name = "/dev/null";
    if (!yaml_text(node, &name, error))
        return false;
    *path = package_take(data, name);
    return *path || streq(name, "/dev/null") ||
           fail_at(error, node->place, "%s is not in the package", name);
}

static bool read_case(Package data, const Yaml *node, Limits limits, ImportGroup *group,
                      ImportProblem *incoming, Error *error) {
    ImportTest test = {.name = "test"};
    if (!yaml_expect(node, YAML_MAP, "a case with input and output", error) ||
        !take_file(data, yaml_get(node, "input"), &test.input, error) ||
        !take_file(data, yaml_get(node, "output"), &test.answer, error) ||
        !yaml_number(yaml_get(node, "score"), 0, 1e6, &test.weight, error) ||
        !read_limits(node, &limits, error))
        return false;
    if (test.input) {
        const char *name = path_base(yaml_get(node, "input")->text);
        test.name = test_name_of(&incoming->arena, name);
    }
    import_widen_limits(incoming, limits);
    import_add_test(incoming, group, test);
    return true;
}

/* In `a2-5` and `a2_5`, 2 is the subtask. Negative if the name has none. */
static long subtask_in_name(const char *name) {
    size_t end = strlen(name);
    while (end && is_digit(name[end - 1]))
        end--;
    if (!end || !name[end] || !strchr("-_", name[end - 1]))
        return -1;
    size_t start = --end;
    while (start && is_digit(name[start - 1]))
        start--;
    return start < end ? strtol(name + start, NULL, 10) : -1;
}

static ImportGroup *subtask_named(ImportProblem *incoming, const char *id, bool all_or_nothing) {
    const char *name = arena_printf(&incoming->arena, "subtask%s", id);
    for (size_t i = 0; i < MIN(incoming->groups.count, MOST_SUBTASKS); i++)
        if (streq(incoming->groups.items[i]->name, name))
            return incoming->groups.items[i];
    ImportGroup *group = import_add_group(incoming, name);
    group->all_or_nothing = all_or_nothing;
    return group;
}

static void add_cases_by_name(Package data, ImportProblem *incoming) {
    const ImportTests tests = take_pairs(&incoming->arena, data);
    for (size_t i = 0; i < tests.count; i++) {
        ImportTest test = tests.items[i];
        const long id = subtask_in_name(test.name);
        test.weight = 0;
        import_add_test(
            incoming,
            subtask_named(incoming, arena_printf(&incoming->arena, "%ld", labs(id)), id >= 0),
            test);
    }
}

static bool read_cases(Package data, const Yaml *cases, Limits limits, ImportGroup *group,
                       ImportProblem *incoming, Error *error) {
    if (!cases)
        return true;
    if (!yaml_expect(cases, YAML_LIST, "a list of cases", error))
        return false;
    for (size_t i = 0; i < cases->count; i++)
        if (!read_case(data, cases->items[i], limits, group, incoming, error))
            return false;
    return true;
}

static bool read_subtask(Package data, const Yaml *node, size_t number, Limits limits,
                         ImportProblem *incoming, Error *error) {
    static const char *const types[] = {"min", "sum", "max", NULL};
    int type = 0;
    const char *id = arena_printf(&incoming->arena, "%zu", number);
    Words needs = {0};
    double score = 0;
    if (!yaml_expect(node, YAML_MAP, "a subtask", error) || !read_limits(node, &limits, error) ||
        !yaml_choice(yaml_get(node, "type"), types, &type, error) ||
        !yaml_text(yaml_get(node, "id"), &id, error) ||
        !yaml_number(yaml_get(node, "score"), 0, 1e6, &score, error) ||
        !yaml_words(&incoming->arena, yaml_get(node, "if"), &needs, error))
        return false;
    ImportGroup *group =
        import_add_group(incoming, arena_printf(&incoming->arena, "subtask%s", id));
    group->all_or_nothing = streq(types[type], "min");
    group->points = score > 0 ? score : UNWEIGHTED;
    for (size_t i = 0; i < needs.count; i++)
        ARENA_PUSH(&incoming->arena, &group->needs,
                   arena_printf(&incoming->arena, "subtask%s", needs.items[i]));
    if (streq(types[type], "max"))
        import_note(incoming, "%s took its best test's score; here its tests share it",
                    group->name);
    if (!yaml_get(node, "cases"))
        import_widen_limits(incoming, limits);
    return read_cases(data, yaml_get(node, "cases"), limits, group, incoming, error);
}

/* Tests with no score share what the others leave of their group's. */
static void share_among_tests(ImportGroup *group) {
    double left = group->points, unscored = 0;
    for (size_t i = 0; i < group->tests.count; i++) {
        left -= group->tests.items[i].weight;
        unscored += group->tests.items[i].weight == 0;
    }
    for (size_t i = 0; i < group->tests.count; i++) {
        ImportTest *test = &group->tests.items[i];
        if (group->all_or_nothing)
            test->weight = UNWEIGHTED;
        else if (test->weight == 0)
            test->weight = MAX(left, 0) / unscored;
    }
}

/* Groups with no score share what the others leave of 100. */
static void share_points(ImportProblem *incoming) {
    double left = FULL_SCORE, unscored = 0;
    for (size_t i = 0; i < incoming->groups.count; i++) {
        left -= MAX(incoming->groups.items[i]->points, 0);
        unscored += incoming->groups.items[i]->points < 0;
    }
    for (size_t i = 0; i < incoming->groups.count; i++) {
        ImportGroup *group = incoming->groups.items[i];
        if (group->points < 0)
            group->points = MAX(left, 0) / unscored;
        share_among_tests(group);
    }
}

bool read_hydro_tests(Package data, const Yaml *config, ImportProblem *incoming, Error *error) {
    Limits limits = {1000, 256 * MIB};
    const Yaml *cases = yaml_get(config, "cases"), *subtasks = yaml_get(config, "subtasks");
    if (!read_limits(config, &limits, error))
        return false;
    if (cases && cases->count) {
        if (!read_cases(data, cases, limits, import_add_group(incoming, "tests"), incoming, error))
            return false;
    } else if (subtasks && subtasks->kind == YAML_LIST) {
        for (size_t i = 0; i < subtasks->count; i++)
            if (!read_subtask(data, subtasks->items[i], i + 1, limits, incoming, error))
                return false;
    }
    if (!import_test_count(incoming)) {
        add_cases_by_name(data, incoming);
        import_widen_limits(incoming, limits);
    }
    share_points(incoming);
    return true;
}
