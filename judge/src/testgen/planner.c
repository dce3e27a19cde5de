#include "testgen/planner.h"

#include <fnmatch.h>

#include "base/file.h"
#include "testgen/stored_tests.h"

enum { MOST_MADE = 10000, MOST_NAME_BYTES = 200 };

/* The key that the problem would need to make the test, or NULL. */
static const char *lacking(const Problem *problem, const PlannedTest *test) {
    const Step *step = test->step;
    if (step_draws(step) && !problem->input)
        return "input";
    const TestSettings *settings = &step->settings;
    /* A case that states another outcome need not state the output. */
    const bool judged_otherwise =
        step->kind == STEP_CASE && (settings->regex || settings->checks_exit || settings->writes);
    const bool answered = judged_otherwise || step->output || test->sources[SIDE_ANSWER] ||
                          problem->interactor.source;
    return problem->reference || answered ? NULL : "reference";
}

/* Sets `present`, `found` and `edited`. */
static bool file_inspect(const TestPlan *plan, TestFile *file, Error *error) {
    file->present = is_file(file->home);
    if (file->present && !hash_file(file->home, &file->found, error))
        return false;
    const ManifestEntry *listed = manifest_find(&plan->manifest, file->name);
    file->edited = file->present && listed && !file_holds(file, listed->hash);
    return true;
}

/* A test that cannot be made is judged with the files that were made earlier. */
static bool rely_on_folder(TestPlan *plan, PlannedTest *test, const char *key, Error *error) {
    const Place place = test->step->place;
    plan->lacks = key;
    test->step = NULL;
    for (Side side = 0; side < SIDES; side++) {
        TestFile *file = &test->files[side];
        file->path = file->home;
        if (!file->present)
            return fail_at(error, place,
                           "%s is missing, and the problem has no `%s` to make it with", file->home,
                           key);
    }
    return true;
}

static bool is_plain_name(const char *name) {
    const Str text = str_of(name);
    return text.len && text.len <= MOST_NAME_BYTES && name[0] != '.' && !strpbrk(name, "/\\\n\r") &&
           str_trim(text).len == text.len;
}

/* `number` counts the group's tests. */
static bool add_test(TestPlan *plan, PlannedTest test, size_t *number, Error *error) {
    static const char *const extensions[] = {"in", "out"};
    const Problem *problem = plan->problem;
    const Group *group = &problem->groups.items[test.group];
    const Step *step = test.step;
    ++*number;
    test.name = step->name ? arena_strdup(plan->arena, step->name)
                           : arena_printf(plan->arena, "%s-%zu", group->name, *number);
    if (!is_plain_name(test.name))
        return fail_at(error, step->place, "`%.80s` cannot name a test's files", test.name);
    if (plan->tests.count == MOST_MADE)
        return fail_at(error, step->place, "a problem may make at most %d tests", MOST_MADE);
    test.weight = stated_weight(group, step, 1);
    for (Side side = 0; side < SIDES; side++) {
        TestFile *file = &test.files[side];
        file->name = arena_printf(plan->arena, "%s.%s", test.name, extensions[side]);
        file->home = arena_take(plan->arena, path_join(problem->testdata, file->name));
        if (!file_inspect(plan, file, error))
            return false;
    }
    const char *key = lacking(problem, &test);
    if (key && !rely_on_folder(plan, &test, key, error))
        return false;
    plan->made += !key;
    ARENA_PUSH(plan->arena, &plan->tests, test);
    return true;
}

/* Only the last part of the path is a pattern. */
static bool find_files(Arena *arena, const Step *step, Words *paths, Error *error) {
    if (is_file(step->path)) {
        ARENA_PUSH(arena, paths, step->path);
        return true;
    }
    AUTO_FREE char *folder = path_folder(step->path);
    Words names = {0};
    if (is_folder(folder) && !folder_list(folder, arena, &names, error))
        return false;
    for (size_t i = 0; i < names.count; i++)
        if (fnmatch(path_base(step->path), names.items[i], FNM_PERIOD) == 0)
            ARENA_PUSH(arena, paths, arena_take(arena, path_join(folder, names.items[i])));
    return paths->count || fail_at(error, step->place, "no file is or matches %s", step->path);
}

static bool add_step(TestPlan *plan, PlannedTest test, size_t *number, Error *error) {
    const Step *step = test.step;
    Words paths = {0};
    if (step->kind == STEP_FILES && !find_files(plan->arena, step, &paths, error))
        return false;
    const size_t counts[] = {[STEP_CASE] = 1,
                             [STEP_RANDOM] = step->sampling.count,
                             [STEP_EXTREMES] = step->sampling.count,
                             [STEP_GENERATOR] = 1,
                             [STEP_FILES] = paths.count,
                             [STEP_STORED] = 0};
    for (size_t i = 0; i < counts[step->kind]; i++) {
        if (paths.count) {
            test.sources[SIDE_INPUT] = paths.items[i];
            test.sources[SIDE_ANSWER] = answer_beside(plan->arena, paths.items[i]);
        }
        if (!add_test(plan, test, number, error))
            return false;
    }
    return true;
}

static bool check_unique(const TestPlan *plan, Error *error) {
    AUTO_FREE const char **names = xcalloc(plan->tests.count, sizeof *names);
    for (size_t i = 0; i < plan->tests.count; i++)
        names[i] = plan->tests.items[i].name;
    words_sort((Words){names, plan->tests.count, 0});
    for (size_t i = 1; i < plan->tests.count; i++)
        if (streq(names[i - 1], names[i]))
            return fail_at(error, (Place){.file = plan->problem->file},
                           "two tests are named `%s`; rename one", names[i]);
    return true;
}

/* By group, then by step, then as they were added. */
static int compare_tests(const void *a, const void *b) {
    const PlannedTest *x = *(const PlannedTest *const *)a, *y = *(const PlannedTest *const *)b;
    return ORDER(x->group, y->group) ?: ORDER(x->place, y->place) ?: ORDER(x, y);
}

static void put_in_order(TestPlan *plan) {
    const size_t count = plan->tests.count;
    AUTO_FREE const PlannedTest **order = xcalloc(count, sizeof *order);
    for (size_t i = 0; i < count; i++)
        order[i] = &plan->tests.items[i];
    qsort(order, count, sizeof *order, compare_tests);
    plan->tests.items = ARENA_NEW(plan->arena, PlannedTest, count);
    plan->tests.capacity = count;
    for (size_t i = 0; i < count; i++)
        plan->tests.items[i] = *order[i];
}

/* A group may be there only to own inputs; any other without a test is a mistake. */
static bool check_filled(const TestPlan *plan, Error *error) {
    const Problem *problem = plan->problem;
    if (!plan->tests.count)
        return fail_user(error,
                         problem->file ? N_("no tests: expected NAME.in and NAME.out in %s, or "
                                            "`cases` or `random` under `tests:`")
                                       : N_("no tests: expected NAME.in and NAME.out in %s"),
                         problem->testdata);
    for (size_t group = 0, at = 0; group < problem->groups.count; group++) {
        const Group *own = &problem->groups.items[group];
        const size_t first = at;
        while (at < plan->tests.count && plan->tests.items[at].group == group)
            at++;
        if (at == first && !(own->recipe && own->recipe->owns))
            return fail_at(error, (Place){.file = problem->file},
                           "group `%s` has no tests; give it `cases`, `random` or `stored`",
                           own->name);
    }
    return true;
}

bool plan_tests(TestPlan *plan, Error *error) {
    const Problem *problem = plan->problem;
    if (!manifest_load(plan->arena, problem->testdata, &plan->manifest, error))
        return false;
    for (size_t group = 0; group < problem->groups.count; group++) {
        const Recipe *recipe = problem->groups.items[group].recipe;
        for (size_t i = 0, number = 0; recipe && i < recipe->steps.count; i++) {
            const PlannedTest test = {.group = group, .step = &recipe->steps.items[i], .place = i};
            if (!add_step(plan, test, &number, error))
                return false;
        }
    }
    if (!plan_stored(plan, error) || !check_unique(plan, error))
        return false;
    put_in_order(plan);
    return check_filled(plan, error);
}
