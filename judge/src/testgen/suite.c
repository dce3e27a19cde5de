#include "testgen/suite.h"

#include "base/file.h"
#include "testgen/answer_words.h"
#include "testgen/made_files.h"
#include "testgen/planner.h"

/* Empty files are what a silent reference or a forgotten answer leaves, so only an `output` in the
 * problem file shows that an empty answer is meant. */
static bool check_answers(const TestPlan *plan, Error *error) {
    const Problem *problem = plan->problem;
    if (problem->checker.source || problem->interactor.source)
        return true;
    bool all_stated = true;
    for (size_t i = 0; i < plan->tests.count; i++) {
        const PlannedTest *test = &plan->tests.items[i];
        const TestSettings *own = test->step ? &test->step->settings : &test->settings;
        if (own->regex || own->given || own->writes || own->checks_exit ||
            !file_is_blank(test->files[SIDE_ANSWER].path))
            return true;
        all_stated &= test->step && test->step->output;
    }
    return all_stated || fail_at(error, (Place){.file = problem->file ?: problem->testdata},
                                 "every expected output is empty, so a program that prints nothing "
                                 "would be accepted. "
                                 "Fill in the .out files, or see that the reference prints its "
                                 "answer (to the output file, if "
                                 "the problem has `files`). If no output is right, list the tests "
                                 "under `cases`, each with "
                                 "`output: \"\"`");
}

bool suite_prepare(Engine *engine, const Problem *problem, Arena *arena, Suite *suite,
                   Error *error) {
    *suite = problem->samples;
    if (problem->from_samples)
        return true;
    TestPlan plan = {problem, .arena = arena};
    Hash key;
    if (!plan_tests(&plan, error) || !plan_supply(engine, &plan, true, &key, error) ||
        !check_answers(&plan, error))
        return false;
    const Words edited = plan_edited(&plan);
    for (size_t i = 0; i < edited.count; i++)
        print_warning("%s was edited, and is used as it stands; remove it to have it made again",
                      edited.items[i]);
    *suite = (Suite){0};
    for (size_t i = 0; i < plan.tests.count; i++) {
        const PlannedTest *test = &plan.tests.items[i];
        TestSettings settings = test->step ? test->step->settings : test->settings;
        settings.any_output = test->step && !problem->reference && !test->step->output &&
                              !test->sources[SIDE_ANSWER] && !problem->interactor.source &&
                              !settings.regex && !test->files[SIDE_ANSWER].edited;
        if (problem->forced.time_ms)
            settings.time_ms = 0;
        if (problem->forced.memory_bytes)
            settings.memory_bytes = 0;
        if (!problem->groups.items[test->group].skipped)
            ARENA_PUSH(arena, suite,
                       (Test){test->name, test->group, test->weight, test->files[SIDE_INPUT].path,
                              test->files[SIDE_ANSWER].path, settings});
    }
    const AnswerWords *words = answer_words_of_suite(arena, problem, *suite);
    for (size_t i = 0; i < suite->count; i++)
        suite->items[i].settings.answer_words = words;
    return true;
}
