/* Luogu's data zip: pairs of files, config.yml, checker.cpp and interactive_lib.cpp. */
#include "formats/import_code.h"
#include "formats/test_pairs.h"
#include "formats/readers.h"

enum { MOST_SUBTASKS = 1000, MOST_ENTRIES = 2000, FULL_SCORE = 100 };

bool is_luogu(Package package) {
    return has_inputs(package) &&
           (package_find(package, "config.yml") || package_find(package, "checker.cpp") ||
            package_find(package, "interactive_lib.cpp"));
}

/* A test's settings stand under the name of either of its files. */
static const Yaml *setting(const Yaml *config, const DraftTest *test, const char *key) {
    static const char *const endings[] = {".in", ".out", ".ans"};
    const Yaml *value = NULL;
    for (size_t i = 0; !value && i < COUNT_OF(endings); i++) {
        AUTO_FREE char *name = xasprintf("%s%s", test->name, endings[i]);
        value = yaml_get(yaml_get(config, name), key);
    }
    return value;
}

static bool read_test(const Yaml *config, DraftTest *test, int64_t *subtask, Draft *draft,
                      Error *error) {
    int64_t milliseconds = 1000, kilobytes = 128 * KIB;
    if (!yaml_integer(setting(config, test, "timeLimit"), 1, INT32_MAX, &milliseconds, error) ||
        !yaml_integer(setting(config, test, "memoryLimit"), 1, INT32_MAX, &kilobytes, error) ||
        !yaml_number(setting(config, test, "score"), 0, 1e6, &test->weight, error) ||
        !yaml_integer(setting(config, test, "subtaskId"), 0, MOST_SUBTASKS - 1, subtask, error))
        return false;
    draft_widen_limits(draft, (Limits){(uint32_t)milliseconds, (uint64_t)kilobytes * KIB});
    if (setting(config, test, "isPretest"))
        draft_note(draft, "left out: which tests are pretests");
    return true;
}

/* The zip does not say how a subtask is scored. Setters who take the minimum give each test the
 * whole subtask's score, so that these scores, rather than all of them, add up to 100. */
static void choose_scoring(Draft *draft) {
    double by_sum = 0, by_minimum = 0;
    for (size_t i = 0; i < draft->groups.count; i++) {
        by_sum += draft->groups.items[i]->points;
        by_minimum += draft->groups.items[i]->tests.items[0].weight;
    }
    const bool minimum = by_minimum == FULL_SCORE && by_sum > FULL_SCORE;
    for (size_t i = 0; minimum && i < draft->groups.count; i++) {
        DraftGroup *group = draft->groups.items[i];
        group->all_or_nothing = true;
        group->points = group->tests.items[0].weight;
    }
    if (minimum || draft->groups.count > 1)
        draft_note(draft, "the zip does not say how subtasks are scored; by its scores, %s",
                   minimum ? "each is all or nothing" : "each is the sum of its tests");
}

static bool read_tests(Package package, Draft *draft, Error *error) {
    const Yaml *config;
    if (!package_yaml(&draft->arena, package, "config.yml", NULL, &config, error))
        return false;
    if (config && config->count > MOST_ENTRIES)
        return fail_at(error, config->place, "more than %d entries", MOST_ENTRIES);
    const DraftTests tests = take_pairs(&draft->arena, package);
    DraftTests *subtasks = ARENA_NEW(&draft->arena, DraftTests, MOST_SUBTASKS);
    for (size_t i = 0; i < tests.count; i++) {
        DraftTest test = tests.items[i];
        int64_t subtask = 0;
        test.weight = (double)FULL_SCORE / (double)tests.count;
        if (!read_test(config, &test, &subtask, draft, error))
            return false;
        ARENA_PUSH(&draft->arena, &subtasks[subtask], test);
    }
    for (size_t id = 0; id < MOST_SUBTASKS; id++) {
        if (!subtasks[id].count)
            continue;
        DraftGroup *group = draft_add_group(draft, arena_printf(&draft->arena, "subtask%zu", id));
        group->points = 0;
        for (size_t i = 0; i < subtasks[id].count; i++) {
            group->points += subtasks[id].items[i].weight;
            draft_add_test(draft, group, subtasks[id].items[i]);
        }
    }
    choose_scoring(draft);
    draft_note(draft, "a data zip holds no statement%s",
               config ? "" : " and no limits: the defaults apply");
    return true;
}

/* For a dialogue, checker.cpp is the interactor. An interactive_lib.cpp with code is built with the
 * submission, and calls its functions. */
static bool read_programs(Package package, Draft *draft, Error *error) {
    Code library = {0}, checker = {0};
    if ((package_find(package, "interactive_lib.cpp") &&
         !code_take(draft, package, "interactive_lib.cpp", NULL, &library, error)) ||
        (package_find(package, "checker.cpp") &&
         !code_take(draft, package, "checker.cpp", NULL, &checker, error)))
        return false;
    if (str_find(library.text, "main")) {
        draft_add_around(draft, AROUND_AFTER, library);
        draft_note(draft, "interactive_lib.cpp is put after a C++ submission, not linked with it, "
                          "so their global names can clash");
    }
    if (str_find(checker.text, "registerInteraction"))
        return draft_set_interactor(draft, checker, CONVENTION_TESTLIB, error);
    return !checker.name || draft_set_checker(draft, checker, CONVENTION_TESTLIB, error);
}

bool read_luogu(Package package, Draft *draft, Error *error) {
    draft->rules = "noip";
    return read_tests(package, draft, error) && read_programs(package, draft, error);
}
