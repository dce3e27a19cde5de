/* What problem files turn into. Their error messages are tested through the binary. */
#include "unit.h"

#include "base/file.h"
#include "config/problem_file.h"

typedef struct {
    char folder[32];
    Arena arena;
    Problem *problem;
} Desk;

static int set_up(void **state) {
    Desk *desk = xcalloc(1, sizeof *desk);
    *desk = (Desk){.folder = "/tmp/judge-spec-XXXXXX"};
    *state = desk;
    return mkdtemp(desk->folder) ? 0 : -1;
}

static int tear_down(void **state) {
    Desk *desk = *state;
    tree_remove(desk->folder);
    problem_free(desk->problem);
    arena_free(&desk->arena);
    free(desk);
    return 0;
}

static const char *path_of(Desk *desk, const char *name) {
    return arena_take(&desk->arena, path_join(desk->folder, name));
}

static void put(Desk *desk, const char *name, const char *text) {
    AUTO_FREE char *parent = path_folder(path_of(desk, name));
    Error error;
    assert_true(folder_make(parent, &error));
    assert_true(file_write(path_of(desk, name), str_of(text), &error));
}

static const Problem *load(Desk *desk, const char *name, const ProblemOverrides *overrides) {
    Error error;
    problem_free(desk->problem);
    desk->problem = problem_load(path_of(desk, name), overrides, &error);
    if (!desk->problem)
        fail_msg("%s", error.text);
    return desk->problem;
}

static const Problem *load_text(Desk *desk, const char *yaml) {
    put(desk, "sum/problem.yaml", yaml);
    return load(desk, "sum", NULL);
}

static void a_bare_folder_gets_the_defaults(void **state) {
    put(*state, "data/1.in", "");
    const Problem *problem = load(*state, "data/", NULL);
    assert_null(problem->file);
    assert_string_equal(problem->name, "data");
    assert_int_equal(problem->limits.time_ms, 1000);
    assert_int_equal(problem->limits.memory_bytes, 128 * MIB);
    assert_string_equal(problem->rules.name, "shuoj");
    assert_int_equal(problem->groups.count, 1);
}

static void limits_are_read_as_people_write_them(void **state) {
    static const char *const files[] = {
        "{time_limit: 2, memory_limit: 64}",           "{time_limit: 2s, memory_limit: 64MB}",
        "{time_limit: 2 Sec, memory_limit: 64 MiB}",   "{time_limit: 2000ms, memory_limit: 64m}",
        "{time_limit: '2.0', memory_limit: 65536 KB}",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const Problem *problem = load_text(*state, files[i]);
        assert_int_equal(problem->limits.time_ms, 2000);
        assert_int_equal(problem->limits.memory_bytes, 64 * MIB);
    }
}

static void a_missing_language_gets_the_other(void **state) {
    assert_string_equal(load_text(*state, "title: {zh: 求和}")->title.en, "求和");
    assert_string_equal(load_text(*state, "title: {en: Sum, zh: 求和}")->title.en, "Sum");
    assert_string_equal(load_text(*state, "id: 1")->title.zh, "sum");
}

static void every_rule_can_be_overridden_and_survives_the_option(void **state) {
    put(*state, "sum/problem.yaml",
        "rules: {base: noip, compare: hustoj, after_failure: stop, score: all-or-nothing,\n"
        "  exit_status: error, new_process: error, stack: 8, min_source: 1, max_source: 1KB,\n"
        "  flags: {cpp: -std=c++20}}");
    const ProblemOverrides overrides = {.rules = "classroom"};
    const Rules *rules = &load(*state, "sum", &overrides)->rules;
    assert_string_equal(rules->name, "classroom");
    assert_int_equal(rules->comparer, COMPARE_HUSTOJ_TODAY);
    assert_int_equal(rules->after_failure, AFTER_FAILURE_STOP);
    assert_int_equal(rules->scoring, SCORE_ALL_OR_NOTHING);
    assert_true(rules->exit_status_is_error && rules->process_is_error);
    assert_int_equal(rules->stack_bytes, 8 * MIB);
    assert_int_equal(rules->least_source_bytes, 1);
    assert_int_equal(rules->most_source_bytes, KIB);
    assert_string_equal(rules_flags(rules, "C++"), "-std=c++20");
    assert_string_equal(rules_flags(rules, "C"), rules_flags(rules_named("classroom"), "C"));
    assert_int_equal(load_text(*state, "rules: {stack: memory}")->rules.stack_bytes, 0);
}

static void put_base(Desk *desk) {
    put(desk, "base/ref.c", "");
    put(desk, "base/check.c", "");
    put(desk, "base/problem.yaml",
        "{id: 7, title: {en: Base, zh: 基础}, time_limit: 3s, rules: NOIP, reference: ref.c,\n"
        " checker: check.c, testdata: data, solutions: sols, tests: [{group: a}, {group: b}]}");
}

static void extends_merges_maps_and_replaces_lists(void **state) {
    put_base(*state);
    const Problem *problem =
        load_text(*state, "{extends: ../base, title: {en: Sum}, rules: {stack: 8MB},\n"
                          " checker: {convention: kattis}, tests: [{group: c}]}");
    assert_string_equal(problem->title.en, "Sum");
    assert_string_equal(problem->title.zh, "基础");
    assert_int_equal(problem->limits.time_ms, 3000);
    assert_string_equal(problem->rules.name, "noip");
    assert_int_equal(problem->rules.stack_bytes, 8 * MIB);
    assert_string_equal(problem->checker.source, path_of(*state, "base/check.c"));
    assert_int_equal(problem->checker.convention, CONVENTION_KATTIS);
    assert_int_equal(problem->groups.count, 1);
}

static void extends_leaves_out_what_is_the_base_s_own(void **state) {
    put_base(*state);
    put(*state, "middle/problem.yaml", "{extends: ../base/problem.yaml, checker: }");
    const Problem *problem = load_text(*state, "extends: ../middle");
    assert_null(problem->id);
    assert_null(problem->solutions);
    assert_null(problem->checker.source);
    assert_string_equal(problem->testdata, path_of(*state, "sum/testdata"));
    assert_string_equal(problem->reference, path_of(*state, "base/ref.c"));
    assert_true(words_contain(problem->files, path_of(*state, "base/problem.yaml")));
    assert_true(words_contain(problem->files, problem->reference));
}

static void groups_keep_their_scoring_and_can_be_skipped(void **state) {
    put(*state, "sum/problem.yaml",
        "tests:\n"
        "  - {group: a}\n"
        "  - {group: b, points: 0, hidden: yes, disputed: why}\n"
        "  - {group: c, points: 2.5, all_or_nothing: true, needs: [b, a], hint: {zh: 提示}}");
    const char *skip = "b";
    const Group *groups =
        load(*state, "sum", &(ProblemOverrides){.skip_groups = {&skip, 1, 1}})->groups.items;
    assert_true(groups[0].points < 0 && groups[1].points == 0 && groups[2].points == 2.5);
    assert_true(!groups[0].skipped && groups[1].skipped && groups[1].hidden);
    assert_string_equal(groups[1].disputed.zh, "why");
    assert_true(groups[2].all_or_nothing);
    assert_int_equal(groups[2].needs.count, 2);
    assert_int_equal(groups[2].needs.items[0], 1);
    assert_string_equal(groups[2].hint.en, "提示");
}

static void a_group_to_skip_need_be_in_only_one_of_several_problems(void **state) {
    put_base(*state);
    put(*state, "data/1.in", "");
    const char *skip = "b";
    const ProblemOverrides overrides = {.skip_groups = {&skip, 1, 1}, .among_several = true};
    Error error;
    Problem *both[] = {problem_load(path_of(*state, "data"), &overrides, &error),
                       problem_load(path_of(*state, "base"), &overrides, &error)};
    assert_true(both[0] && both[1]);
    assert_true(problems_check_skips(both, 2, overrides.skip_groups, &error));
    assert_false(problems_check_skips(both, 1, overrides.skip_groups, &error));
    problem_free(both[0]);
    problem_free(both[1]);
}

static void wrappers_are_decoded_and_paths_may_use_backslashes(void **state) {
    put(*state, "sum/code/main.c", "\xEF\xBB\xBFint main;");
    const Problem *problem = load_text(*state, "wrap: {c: {after: code\\main.c}}");
    assert_string_equal(problem->wrappers.items[0].language, "C");
    assert_true(str_is(problem->wrappers.items[0].after, "int main;"));
    assert_int_equal(problem->wrappers.items[0].before.len, 0);
}

#define ON_DESK(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_DESK(a_bare_folder_gets_the_defaults),
        ON_DESK(limits_are_read_as_people_write_them),
        ON_DESK(a_missing_language_gets_the_other),
        ON_DESK(every_rule_can_be_overridden_and_survives_the_option),
        ON_DESK(extends_merges_maps_and_replaces_lists),
        ON_DESK(extends_leaves_out_what_is_the_base_s_own),
        ON_DESK(groups_keep_their_scoring_and_can_be_skipped),
        ON_DESK(a_group_to_skip_need_be_in_only_one_of_several_problems),
        ON_DESK(wrappers_are_decoded_and_paths_may_use_backslashes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
