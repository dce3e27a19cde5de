/* Luogu's data zip: pairs of files, config.yml, checker.cpp and interactive_lib.cpp. */
#include "formats/import_code.h"
#include "formats/readers.h"
#include "formats/test_pairs.h"

enum { MOST_SUBTASKS = 1000, MOST_ENTRIES = 2000, FULL_SCORE = 100 };

bool is_luogu(Package package) {
    return has_inputs(package) &&
           (package_find(package, "config.yml") || package_find(package, "checker.cpp") ||
            package_find(package, "interactive_lib.cpp"));
}

/* A test's settings stand under the name of either of its files. */
static const Yaml *setting(const Yaml *config, const ImportTest *test, const char *key) {
    static const char *const endings[] = {".in", ".out", ".ans"};
    const Yaml *value = NULL;
    for (size_t i = 0; !value && i < COUNT_OF(endings); i++) {
        AUTO_FREE char *name = xasprintf("%s%s", test->name, endings[i]);
        value = yaml_get(yaml_get(config, name), key);
    }
    return value;
}

static bool read_test(const Yaml *config, ImportTest *test, int64_t *subtask,
                      ImportProblem *incoming, Error *error) {
    int64_t milliseconds = 1000, kilobytes = 128 * KIB;
    if (!yaml_integer(setting(config, test, "timeLimit"), 1, INT32_MAX, &milliseconds, error) ||
        !yaml_integer(setting(config, test, "memoryLimit"), 1, INT32_MAX, &kilobytes, error) ||
        !yaml_number(setting(config, test, "score"), 0, 1e6, &test->weight, error) ||
        !yaml_integer(setting(config, test, "subtaskId"), 0, MOST_SUBTASKS - 1, subtask, error))
        return false;
    test->settings = (TestSettings){.time_ms = (uint32_t)milliseconds,
                                    .memory_bytes = (uint64_t)kilobytes * KIB};
    if (setting(config, test, "isPretest"))
        import_note(incoming, "left out: which tests are pretests");
    return true;
}

/* The zip does not say how a subtask is scored. Setters who take the minimum give each test the
 * whole subtask's score, so that these scores, rather than all of them, add up to 100. */
static void choose_scoring(ImportProblem *incoming) {
    double by_sum = 0, by_minimum = 0;
    for (size_t i = 0; i < incoming->groups.count; i++) {
        by_sum += incoming->groups.items[i]->points;
        by_minimum += incoming->groups.items[i]->tests.items[0].weight;
    }
    const bool minimum = by_minimum == FULL_SCORE && by_sum > FULL_SCORE;
    for (size_t i = 0; minimum && i < incoming->groups.count; i++) {
        ImportGroup *group = incoming->groups.items[i];
        group->all_or_nothing = true;
        group->points = group->tests.items[0].weight;
    }
    if (minimum)
        import_note(
            incoming,
            "the zip does not say how subtasks are scored; by its scores, each is all or nothing");
    else if (incoming->groups.count > 1)
        import_note(incoming, "the zip does not say how subtasks are scored; by its scores, each "
                              "is the sum of its tests");
}

static bool read_tests(Package package, ImportProblem *incoming, Error *error) {
    const Yaml *config;
    if (!package_yaml(&incoming->arena, package, "config.yml", NULL, &config, error))
        return false;
    if (config && config->count > MOST_ENTRIES)
        return fail_at(error, config->place, "more than %d entries", MOST_ENTRIES);
    const ImportTests tests = take_pairs(&incoming->arena, package);
    ImportTests *subtasks = ARENA_NEW(&incoming->arena, ImportTests, MOST_SUBTASKS);
    for (size_t i = 0; i < tests.count; i++) {
        ImportTest test = tests.items[i];
        int64_t subtask = 0;
        test.weight = (double)FULL_SCORE / (double)tests.count;
        if (!read_test(config, &test, &subtask, incoming, error))
            return false;
        ARENA_PUSH(&incoming->arena, &subtasks[subtask], test);
    }
    for (size_t id = 0; id < MOST_SUBTASKS; id++) {
        if (!subtasks[id].count)
            continue;
        ImportGroup *group =
            import_add_group(incoming, arena_printf(&incoming->arena, "subtask%zu", id));
        group->points = 0;
        for (size_t i = 0; i < subtasks[id].count; i++) {
            group->points += subtasks[id].items[i].weight;
            import_add_test(incoming, group, subtasks[id].items[i]);
        }
    }
    choose_scoring(incoming);
    if (config)
        import_note(incoming, "a data zip holds no statement");
    else
        import_note(incoming, "a data zip holds no statement and no limits: the defaults apply");
    return true;
}

/* With the headers beside it, which submissions include too. */
static bool provide_library(Package package, ImportCode library, ImportProblem *incoming,
                            Error *error) {
    const Words names = package_files(&incoming->arena, package);
    for (size_t i = 0; i < names.count; i++) {
        ImportCode header;
        if (ends_with(names.items[i], ".h") && !streq(names.items[i], "testlib.h") &&
            (!code_take(incoming, package, names.items[i], NULL, &header, error) ||
             !import_provide(incoming, header, error)))
            return false;
    }
    return import_provide(incoming, library, error);
}

/* For a dialogue, checker.cpp is the interactor. An interactive_lib.cpp with code is built with the
 * submission, and calls its functions. */
static bool read_programs(Package package, ImportProblem *incoming, Error *error) {
    ImportCode library = {0}, checker = {0};
    if ((package_find(package, "interactive_lib.cpp") &&
         !code_take(incoming, package, "interactive_lib.cpp", NULL, &library, error)) ||
        (package_find(package, "checker.cpp") &&
         !code_take(incoming, package, "checker.cpp", NULL, &checker, error)))
        return false;
    if (str_find(library.text, "main") && !provide_library(package, library, incoming, error))
        return false;
    if (str_find(checker.text, "registerInteraction"))
        return import_set_interactor(incoming, checker, CONVENTION_TESTLIB, error);
    return !checker.name || import_set_checker(incoming, checker, CONVENTION_TESTLIB, error);
}

bool read_luogu(Package package, ImportProblem *incoming, Error *error) {
    incoming->rules = "noip";
    return read_tests(package, incoming, error) && read_programs(package, incoming, error);
}
