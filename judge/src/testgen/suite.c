#include "testgen/suite.h"

#include "testgen/plan.h"

bool suite_prepare(Engine *engine, const Problem *problem, Arena *arena, Suite *suite,
                   Error *error) {
    Plan plan = {problem, .arena = arena};
    Hash key;
    if (!plan_tests(&plan, error) || !plan_supply(engine, &plan, true, &key, error))
        return false;
    const Words edited = plan_edited(&plan);
    for (size_t i = 0; i < edited.count; i++)
        print_warning("%s was edited, and is used as it stands; remove it to have it made again",
                      edited.items[i]);
    *suite = (Suite){0};
    for (size_t i = 0; i < plan.tests.count; i++) {
        const Planned *test = &plan.tests.items[i];
        if (!problem->groups.items[test->group].skipped)
            ARENA_PUSH(arena, suite,
                       (Test){test->name, test->group, test->weight, test->files[SIDE_INPUT].path,
                              test->files[SIDE_ANSWER].path,
                              test->step ? test->step->settings : test->settings});
    }
    return true;
}
