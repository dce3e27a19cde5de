/* A Hydro package, or its test data alone. */
#include <math.h>

#include "base/path.h"
#include "config/problem_file.h"
#include "formats/comparison.h"
#include "formats/import_code.h"
#include "formats/readers.h"
#include "formats/statement.h"
#include "formats/test_pairs.h"
#include "markup/html_tokens.h"
#include "markup/markdown_writer.h"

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
    test.settings = (TestSettings){.time_ms = limits.time_ms, .memory_bytes = limits.memory_bytes};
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

static void add_cases_by_name(Package data, Limits usual, ImportProblem *incoming) {
    const ImportTests tests = take_pairs(&incoming->arena, data);
    for (size_t i = 0; i < tests.count; i++) {
        ImportTest test = tests.items[i];
        const long id = subtask_in_name(test.name);
        test.weight = 0;
        ImportGroup *group =
            subtask_named(incoming, arena_printf(&incoming->arena, "%ld", labs(id)), id >= 0);
        const Limits limits = group->limits.time_ms ? group->limits : usual;
        test.settings =
            (TestSettings){.time_ms = limits.time_ms, .memory_bytes = limits.memory_bytes};
        import_add_test(incoming, group, test);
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
    if (streq(types[type], "max") && yaml_get(node, "cases") && yaml_get(node, "cases")->count > 1)
        return fail_at(error, yaml_get(node, "type")->place,
                       "`max` scores a subtask by its best test, which this judge does not; write "
                       "`min` or `sum`");
    group->limits = limits;
    return read_cases(data, yaml_get(node, "cases"), limits, group, incoming, error);
}

/* Takes the next of `takers` shares. Hydro gives whole points, and the last ones what is over. */
static double take_share(double *left, size_t *takers) {
    const double share = floor(MAX(*left, 0) / (double)(*takers)--);
    *left -= share;
    return share;
}

/* Tests with no score share what the others leave of their group's, which is then their sum. */
static void share_among_tests(ImportGroup *group) {
    ImportTest *tests = group->tests.items;
    double left = group->points;
    size_t unscored = 0;
    for (size_t i = 0; i < group->tests.count; i++) {
        left -= tests[i].weight;
        unscored += tests[i].weight == 0;
    }
    for (size_t i = 0; i < group->tests.count; i++) {
        if (group->all_or_nothing)
            tests[i].weight = UNWEIGHTED;
        else if (tests[i].weight == 0)
            tests[i].weight = take_share(&left, &unscored);
    }
    group->points -= group->all_or_nothing ? 0 : left;
}

/* Groups with no score share what the others leave of 100. */
static void share_points(ImportProblem *incoming) {
    double left = FULL_SCORE;
    size_t unscored = 0;
    for (size_t i = 0; i < incoming->groups.count; i++) {
        left -= MAX(incoming->groups.items[i]->points, 0);
        unscored += incoming->groups.items[i]->points < 0;
    }
    for (size_t i = 0; i < incoming->groups.count; i++) {
        ImportGroup *group = incoming->groups.items[i];
        if (group->points < 0)
            group->points = take_share(&left, &unscored);
        share_among_tests(group);
    }
}

/* Adds the groups and limits that config.yaml, or else the files' names, describe. */
static bool read_hydro_tests(Package data, const Yaml *config, ImportProblem *incoming,
                             Error *error) {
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
    if (!import_all_tests(incoming).count)
        add_cases_by_name(data, limits, incoming);
    if (!incoming->limits.time_ms)
        incoming->limits = limits;
    share_points(incoming);
    return true;
}

static const char *config_name(Package data) {
    return package_find(data, "config.yaml") ? "config.yaml" : "config.yml";
}

/* Luogu's config.yml has file names for keys. */
static bool has_hydro_config(Package data) {
    AUTO(arena_free) Arena arena = {0};
    Error left_to_the_reader;
    const char *path = package_find(data, "config.yml");
    const Yaml *config = path ? yaml_load(&arena, path, &left_to_the_reader) : NULL;
    return package_find(data, "config.yaml") ||
           (config && config->kind == YAML_MAP && config->count &&
            !strchr(config->keys[0]->text, '.'));
}

bool is_hydro(Package package) {
    return package_find(package, "problem.yaml") ||
           (has_inputs(package) && has_hydro_config(package));
}

static void set_statement(Package package, Str text, Lang lang, ImportProblem *incoming) {
    /* Hydro keeps HTML statements under the same names. */
    AUTO(buf_free) Buf converted = {0}, markdown = {0};
    Str rest = str_trim(text), before;
    HtmlTag tag;
    if (html_next(&rest, &before, &tag) && !before.len && !str_find(text, "\n#"))
        markdown_from_html(&converted, text);
    buf_add_replacing(&markdown, converted.len ? buf_str(&converted) : text, "@[", "[");
    statement_set(incoming, lang, buf_str(&markdown), package_under(package, "additional_file"));
}

static bool read_statements(Package package, const Yaml *about, ImportProblem *incoming,
                            Error *error) {
    const Words names = package_files(&incoming->arena, package);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        const Lang lang = starts_with(name, "problem_zh") ? LANG_ZH : LANG_EN;
        const bool free_place =
            !(lang == LANG_ZH ? incoming->statement.zh : incoming->statement.en);
        Str text;
        if (!starts_with(name, "problem") || !ends_with(name, ".md") || !free_place)
            continue;
        if (!package_text(&incoming->arena, package, name, &text, error))
            return false;
        set_statement(package, text, lang, incoming);
    }
    const Yaml *content = yaml_get(about, "content");
    if (content && !incoming->statement.en && !incoming->statement.zh)
        set_statement(package, str_of(content->text), LANG_EN, incoming);
    if (!incoming->statement.en && !incoming->statement.zh)
        import_note(incoming, "it has no statement");
    return true;
}

/* "" if it is absent. A program may also be a map, with its name under `file`. */
static const char *text_of(const Yaml *config, const char *key) {
    const Yaml *node = yaml_get(config, key);
    node = yaml_get(node, "file") ? yaml_get(node, "file") : node;
    return node ? node->text : "";
}

/* testlib's own checkers, which Hydro supplies by name. */
static bool use_standard_checker(const char *name, ImportProblem *incoming, Error *error) {
    static const struct {
        const char *name;
        double absolute, relative;
        bool ignore_case;
    } checkers[] = {
        {"wcmp", 0, 0, false},        {"ncmp", 0, 0, false},        {"icmp", 0, 0, false},
        {"hcmp", 0, 0, false},        {"yesno", 0, 0, true},        {"nyesno", 0, 0, true},
        {"rcmp", 1.5e-6, 0, false},   {"acmp", 1.5e-6, 0, false},   {"rncmp", 1.5e-5, 0, false},
        {"dcmp", 1e-6, 1e-6, false},  {"rcmp4", 1e-4, 1e-4, false}, {"rcmp6", 1e-6, 1e-6, false},
        {"rcmp9", 1e-9, 1e-9, false},
    };
    for (size_t i = 0; i < COUNT_OF(checkers); i++)
        if (streq(name, checkers[i].name)) {
            const Tolerance tolerance = {checkers[i].absolute, checkers[i].relative,
                                         .integers = true};
            import_set_comparison(
                incoming, (ImportComparison){tolerance, .ignore_case = checkers[i].ignore_case});
            return true;
        }
    return fail_user(error,
                     "it uses Hydro's checker `%s`, which is not in the package; copy its source "
                     "there, and name that file as `checker`",
                     name);
}

/* A Lemon checker is told each test's score, as a whole number. */
static void tell_full_points(ImportProblem *incoming) {
    for (size_t g = 0; g < incoming->groups.count; g++) {
        ImportGroup *group = incoming->groups.items[g];
        for (ImportTest *test = group->tests.items; test < group->tests.items + group->tests.count;
             test++)
            test->settings.full_points =
                MAX(1, floor(group->all_or_nothing ? group->points : test->weight));
    }
}

static bool read_checker(Package data, const Yaml *config, ImportProblem *incoming, Error *error) {
    const char *type = text_of(config, "checker_type"), *name = text_of(config, "checker");
    if (streq(type, "strict"))
        import_set_comparison(incoming, (ImportComparison){.exact_blanks = true});
    if (!type[0] || streq(type, "default") || streq(type, "strict"))
        return true;
    if (!strchr(name, '.'))
        return use_standard_checker(name, incoming, error);
    ImportCode code;
    if (!code_take(incoming, data, name, NULL, &code, error))
        return false;
    if (streq(type, "lemon"))
        tell_full_points(incoming);
    for (Convention convention = 0; convention_names[convention]; convention++)
        if (streq(type, convention_names[convention]))
            return import_set_checker(incoming, code, convention, error);
    return fail_user(error,
                     "its checker is in the %s convention, which this judge lacks; rewrite it for "
                     "`checker_type: testlib`",
                     type);
}

/* Hydro puts these files beside a submission. Only a script of the problem's own would do more. */
static bool read_extra_files(Package data, const Yaml *node, ImportProblem *incoming,
                             Error *error) {
    Words names = {0};
    if (!yaml_words(&incoming->arena, node, &names, error))
        return false;
    for (size_t i = 0; i < names.count; i++) {
        ImportCode code;
        if (!import_can_provide(incoming, names.items[i]))
            return fail_at(error, node->place,
                           "of `user_extra_files`, only sources and headers can be carried over; "
                           "remove %s if programs can do without",
                           names.items[i]);
        if (!code_take(incoming, data, names.items[i], NULL, &code, error) ||
            !import_provide(incoming, code, error))
            return false;
    }
    return true;
}

static bool read_judging(Package data, const Yaml *config, ImportProblem *incoming, Error *error) {
    static const char *const lacking[] = {"time_limit_rate", "memory_limit_rate"};
    const char *type = text_of(config, "type"), *file = text_of(config, "filename");
    if (type[0] && !streq(type, "default") && !streq(type, "interactive"))
        return fail_user(error, "it is of the type %s, which this judge does not have", type);
    if (strtol(text_of(config, "multi_pass"), NULL, 10) > 1)
        return fail_user(error, "it runs a program in several passes, which this judge does not");
    for (size_t i = 0; i < COUNT_OF(lacking); i++)
        if (yaml_get(config, lacking[i]) && yaml_get(config, lacking[i])->count)
            return fail_at(error, yaml_get(config, lacking[i])->place,
                           "this judge does not have `%s`; remove it if programs can do without",
                           lacking[i]);
    if (yaml_get(config, "langs") && yaml_get(config, "langs")->count)
        import_note(incoming, "left out: %s in %s", "langs", config_name(data));
    if (!read_extra_files(data, yaml_get(config, "user_extra_files"), incoming, error) ||
        !read_hydro_tests(data, config, incoming, error))
        return false;
    ImportCode code;
    if (streq(type, "interactive"))
        return code_take(incoming, data, text_of(config, "interactor"), NULL, &code, error) &&
               import_set_interactor(incoming, code, CONVENTION_TESTLIB, error);
    if (file[0]) {
        file = safe_name(&incoming->arena, str_of(file), "data");
        incoming->input_file = arena_printf(&incoming->arena, "%s.in", file);
        incoming->output_file = arena_printf(&incoming->arena, "%s.out", file);
    }
    return read_checker(data, config, incoming, error);
}

static bool read_solutions(Package folder, ImportProblem *incoming, Error *error) {
    const Words names = package_files(&incoming->arena, folder);
    for (size_t i = 0; i < names.count; i++) {
        ImportCode code;
        if (starts_with(path_extension(names.items[i]), ".h"))
            continue;
        if (!code_take(incoming, folder, names.items[i], NULL, &code, error))
            return false;
        import_add_solution(incoming, VERDICT_AC, code);
    }
    return true;
}

static bool read_heading(const Yaml *about, ImportProblem *incoming, Error *error) {
    for (size_t i = 0; about && i < about->count; i++)
        if (str_among(str_of(about->keys[i]->text),
                      "extends time_limit rules reference statement checker input tests testdata"))
            return fail_user(error, "it is a problem of this judge already; use it as it is");
    const Yaml *title = yaml_get(about, yaml_get(about, "title") ? "title" : "name");
    if (title && title->text[0]) {
        incoming->title.en = title->text;
        incoming->name = NULL;
    }
    if (text_of(about, "pid")[0])
        incoming->id = text_of(about, "pid");
    if (yaml_get(about, "tag") && yaml_get(about, "tag")->count)
        import_note(incoming, "left out: its tags");
    return true;
}

bool read_hydro(Package package, ImportProblem *incoming, Error *error) {
    const bool whole = package_find(package, "problem.yaml") && !has_inputs(package);
    const Package data = whole ? package_under(package, "testdata") : package;
    const Yaml *about, *config;
    incoming->rules = "noip";
    return package_yaml(&incoming->arena, package, "problem.yaml", NULL, &about, error) &&
           read_heading(about, incoming, error) &&
           package_yaml(&incoming->arena, data, config_name(data), NULL, &config, error) &&
           read_judging(data, config, incoming, error) &&
           read_statements(package, about, incoming, error) &&
           read_solutions(package_under(package, "std"), incoming, error);
}
