#include "config/problem_file.h"

#include <strings.h>

#include "base/file.h"
#include "config/extends.h"
#include "config/foreign_packages.h"
#include "config/locate.h"
#include "config/sections.h"
#include "config/test_folder.h"
#include "config/values.h"
#include "input_format/input_format.h"
#include "input_format/recipe.h"

static const Limits default_limits = {1000, 128 * MIB};

/* A large number with no unit was most likely meant in a smaller one than the default. */
static bool check_unit(const Yaml *node, double most_bare, Message units, Error *error) {
    if (!node)
        return true;
    char *end;
    const double number = strtod(node->text, &end);
    return *end || number <= most_bare ||
           fail_at(error, node->place, "`%s` needs a unit, such as %p", node->text, &units);
}

static bool read_limits(const Yaml *root, Limits *limits, Error *error) {
    const Yaml *time = yaml_get(root, "time_limit"), *memory = yaml_get(root, "memory_limit");
    if (!check_unit(time, 99, MSG("ms or s"), error) ||
        !check_unit(memory, 8192, MSG("KB or MB"), error) ||
        !yaml_duration(time, &limits->time_ms, error) ||
        !yaml_size(memory, MIB, &limits->memory_bytes, error))
        return false;
    return !memory || limits->memory_bytes >= MIB ||
           fail_at(error, memory->place, "expected at least 1MB, found `%s`", memory->text);
}

static bool read_starters(Problem *problem, const Yaml *node, Error *error) {
    const YamlItems files = one_or_several(&problem->arena, node);
    for (size_t i = 0; i < files.count; i++) {
        const char *path = NULL;
        if (!read_file_path(problem, files.items[i], &path, error))
            return false;
        ARENA_PUSH(&problem->arena, &problem->starters, path);
    }
    return true;
}

static bool read_programs(Problem *problem, const Yaml *root, Error *error) {
    return read_file_path(problem, yaml_get(root, "reference"), &problem->reference, error) &&
           read_file_path(problem, yaml_get(root, "validator"), &problem->validator, error) &&
           read_file_path(problem, yaml_get(root, "drawer"), &problem->drawer, error) &&
           read_starters(problem, yaml_get(root, "starter"), error);
}

/* Neither need exist: `gen` makes the tests, and only `check` reads the solutions. */
static bool read_folders(Problem *problem, const Yaml *root, Error *error) {
    Arena *arena = &problem->arena;
    AUTO_FREE char *home = path_folder(problem->file);
    const char *solutions = resolve_path(arena, home, "solutions");
    problem->solutions = is_folder(solutions) ? solutions : NULL;
    problem->testdata = resolve_path(arena, home, "testdata");
    /* A bare folder that has been given a problem file keeps its tests. */
    if (!problem->reference && !is_folder(problem->testdata) && holds_tests(arena, home))
        problem->testdata = arena_strdup(arena, home);
    const Yaml *testdata = yaml_get(root, "testdata");
    if (!read_path(arena, testdata, &problem->testdata, error) ||
        !read_path(arena, yaml_get(root, "solutions"), &problem->solutions, error))
        return false;
    const bool can_make = yaml_get(root, "tests") && !is_file(problem->testdata);
    return !testdata || can_make || is_folder(problem->testdata) ||
           fail_at(error, testdata->place, "expected a folder of tests, and %s is not one",
                   problem->testdata);
}

static bool makes_tests(const Problem *problem) {
    for (size_t i = 0; i < problem->groups.count; i++) {
        const Recipe *recipe = problem->groups.items[i].recipe;
        for (size_t k = 0; recipe && k < recipe->steps.count; k++)
            if (recipe->steps.items[k].kind != STEP_STORED)
                return true;
    }
    return false;
}

/* A problem that neither makes tests nor has a folder for them has those around its file. */
static void look_around_for_tests(Problem *problem) {
    AUTO_FREE char *home = path_folder(problem->file);
    if (!is_folder(problem->testdata) && !makes_tests(problem) && holds_tests_below(home))
        problem->testdata = arena_strdup(&problem->arena, home);
}

static bool read_input(Problem *problem, const Yaml *node, Error *error) {
    return !node || (problem->input = input_format_parse(&problem->arena, node, error));
}

static bool read_file(Problem *problem, const Rules *base, Error *error) {
    const Yaml *root = extends_load(&problem->arena, problem->file, &problem->files, error);
    const bool whole =
        root && yaml_text(yaml_get(root, "id"), &problem->id, error) &&
        read_bilingual(yaml_get(root, "title"), &problem->title, error) &&
        read_bilingual_path(problem, yaml_get(root, "statement"), &problem->statement, error) &&
        read_limits(root, &problem->limits, error) &&
        read_rules(problem, yaml_get(root, "rules"), base, error) &&
        read_judging_keys(problem, root, error) && read_course_keys(problem, root, error) &&
        read_programs(problem, root, error) && read_folders(problem, root, error) &&
        read_input(problem, yaml_get(root, "input"), error) &&
        read_groups(problem, yaml_get(root, "tests"), error);
    if (whole && !yaml_get(root, "testdata"))
        look_around_for_tests(problem);
    return whole;
}

/* Another judge's settings may lie beside the tests of a subfolder too. */
static bool check_bare_folders(Arena *arena, const char *path, Error *error) {
    Words files, checked = {0};
    if (!check_bare_folder(arena, path, error) ||
        !test_files_list(arena, path, true, &files, error))
        return false;
    for (size_t i = 0; i < files.count; i++) {
        AUTO_FREE char *folder = path_folder(files.items[i]);
        if (streq(folder, ".") || words_contain(checked, folder))
            continue;
        ARENA_PUSH(arena, &checked, arena_strdup(arena, folder));
        if (!check_bare_folder(arena, arena_take(arena, path_join(path, folder)), error))
            return false;
    }
    return true;
}

static bool read_problem(Problem *problem, const char *name, const Rules *base, Error *error) {
    const char *path =
        problem->from_samples ? name : problem_locate(&problem->arena, ".", name, error);
    if (!path)
        return false;
    problem->name = problem_name_at(&problem->arena, path);
    problem->title = (Bilingual){problem->name, problem->name};
    problem->limits = default_limits;
    if (problem->from_samples)
        return read_rules(problem, NULL, base ?: rules_named("classroom"), error) &&
               read_groups(problem, NULL, error);
    if (!is_folder(path)) {
        problem->file = path;
        return read_file(problem, base, error);
    }
    problem->testdata = path;
    return check_bare_folders(&problem->arena, path, error) &&
           read_rules(problem, NULL, base, error) && read_groups(problem, NULL, error);
}

/* An option's value fails as the same word would in a file. */
static bool choose(const char *option, const char *value, const char *const *known, int *index,
                   Error *error) {
    const Yaml word = {.kind = YAML_SCALAR, .text = value};
    return yaml_choice(&word, known, index, error) || fail_within(error, "%s", option);
}

static void mark_skipped(Problem *problem, Words names) {
    for (size_t g = 0; g < problem->groups.count; g++) {
        Group *group = &problem->groups.items[g];
        for (size_t i = 0; i < names.count; i++)
            group->skipped |= strcasecmp(group->name, names.items[i]) == 0;
    }
}

bool problems_check_skips(Problem *const *problems, size_t count, Words skip_groups, Error *error) {
    AUTO(arena_free) Arena arena = {0};
    Words known = {0};
    for (size_t p = 0; p < count && skip_groups.count; p++)
        for (size_t g = 0; g < problems[p]->groups.count; g++)
            if (!words_contain(known, problems[p]->groups.items[g].name))
                ARENA_PUSH(&arena, &known, problems[p]->groups.items[g].name);
    ARENA_PUSH(&arena, &known, NULL);
    int index;
    for (size_t i = 0; i < skip_groups.count; i++)
        if (!choose("--skip-group", skip_groups.items[i], known.items, &index, error))
            return false;
    return true;
}

static bool load(Problem *problem, const char *name, const ProblemOverrides *overrides,
                 Error *error) {
    int set = 0;
    if (overrides->rules && !choose("--rules", overrides->rules, rules_names, &set, error))
        return false;
    if (!read_problem(problem, name, overrides->rules ? rules_named(rules_names[set]) : NULL,
                      error))
        return false;
    problem->forced = overrides->limits;
    if (overrides->limits.time_ms)
        problem->limits.time_ms = overrides->limits.time_ms;
    if (overrides->limits.memory_bytes)
        problem->limits.memory_bytes = overrides->limits.memory_bytes;
    mark_skipped(problem, overrides->skip_groups);
    return overrides->among_several ||
           problems_check_skips(&problem, 1, overrides->skip_groups, error);
}

Problem *problem_load(const char *name, const ProblemOverrides *overrides, Error *error) {
    Problem *problem = xcalloc(1, sizeof *problem);
    if (load(problem, name, overrides ? overrides : &(ProblemOverrides){0}, error))
        return problem;
    problem_free(problem);
    return NULL;
}

Problem *problem_of_source(const char *source, const ProblemOverrides *overrides, Error *error) {
    Problem *problem = xcalloc(1, sizeof *problem);
    problem->from_samples = true;
    if (load(problem, source, overrides, error))
        return problem;
    problem_free(problem);
    return NULL;
}

void problem_free(Problem *problem) {
    if (problem)
        arena_free(&problem->arena);
    free(problem);
}
