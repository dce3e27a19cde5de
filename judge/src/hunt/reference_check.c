#include "hunt/reference_check.h"

#include "hunt/inferred_input.h"

enum { MOST_CHECKED = 20, MOST_CHECKED_BYTES = 4 * KIB };

static bool check_test(HuntSetup *setup, const Test *test, Error *error) {
    Worker *worker = engine_worker(setup->engine);
    AUTO(buf_free) Buf input = {0}, expected = {0}, answer = {0};
    if (!test->answer_path ||
        !read_test_text(test->input_path, MOST_CHECKED_BYTES, &input, &(Error){0}) ||
        !read_test_text(test->answer_path, MOST_CHECKED_BYTES, &expected, &(Error){0}) ||
        slow_inputs_exclude(setup->slow, buf_str(&input)))
        return true;
    buf_end_line(&input);
    const TestSettings usual = setup->settings;
    setup->settings = test->settings;
    const bool answered = hunt_setup_answer(worker, setup, buf_str(&input), &answer, error);
    setup->settings = usual;
    if (!answered)
        return error->kind == ERROR_USER;
    TestCase known = hunt_setup_case(setup, buf_str(&input), buf_str(&expected));
    known.settings = test->settings;
    Verdict verdict;
    if (!test_runner_compare(worker, setup->runner, &setup->reference, &known, buf_str(&answer),
                             &verdict, error))
        return false;
    return verdict != VERDICT_WA ||
           fail_user(error,
                     "the reference %s gives a wrong answer to the test %s, so it cannot judge "
                     "other inputs; correct it first. If several answers are right, the problem "
                     "needs a `checker`",
                     setup->problem.reference, test->name);
}

bool reference_check(HuntSetup *setup, Suite suite, Error *error) {
    const Problem *problem = &setup->problem;
    for (size_t i = 0; i < MIN(suite.count, MOST_CHECKED) && !problem->interactor.source; i++)
        if (!problem->groups.items[suite.items[i].group].hidden &&
            !check_test(setup, &suite.items[i], error))
            return false;
    return true;
}
