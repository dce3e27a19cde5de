#include "testgen/make.h"

#include "base/file.h"
#include "base/regex.h"
#include "testgen/random_tests.h"

enum { MOST_SHOWN = 200 };

static bool fetch_input(Worker *worker, const Maker *maker, const PlannedTest *test, Buf *input,
                        Error *error) {
    if (test->step->kind == STEP_GENERATOR)
        return maker_generate(worker, maker, test->step, input, error);
    if (test->step->kind == STEP_CASE)
        buf_puts(input, test->step->input);
    else if (!read_as_plain(test->sources[SIDE_INPUT], input, error) ||
             !text_check_test(buf_str(input), test->sources[SIDE_INPUT], error))
        return false;
    if (!text_has_binary_bytes(buf_str(input)))
        buf_end_line(input);
    return true;
}

/* As the problem would judge it, but for its layout. */
static bool check_stated(Worker *worker, const Maker *maker, const Step *step, Str input,
                         Str answer, Str stated, Error *error) {
    const TestCase test = {
        .input.bytes = input, .answer.bytes = answer, .settings = step->settings};
    Verdict verdict;
    if (!test_runner_compare(worker, maker->runner, NULL, &test, stated, &verdict, error))
        return false;
    /* The reference may have prompts too. */
    const TestCase reversed = {
        .input.bytes = input, .answer.bytes = stated, .settings = step->settings};
    if (verdict == VERDICT_WA && maker->plan->problem->ignores_prompts &&
        !test_runner_compare(worker, maker->runner, &maker->reference, &reversed, answer, &verdict,
                             error))
        return false;
    if (verdict == VERDICT_AC || verdict == VERDICT_PE)
        return true;
    stated = text_prefix(str_trim(stated), MOST_SHOWN);
    answer = text_prefix(str_trim(answer), MOST_SHOWN);
    return fail_user(error, "the stated output is `%.*s`, but the reference prints `%.*s`",
                     (int)stated.len, stated.data, (int)answer.len, answer.data);
}

static bool check_regex(const char *regex, Str answer, Error *error) {
    bool found = true;
    if (regex && !regex_search(regex, answer, &found, error)) {
        error->kind = ERROR_USER;
        return false;
    }
    answer = text_prefix(str_trim(answer), MOST_SHOWN);
    return found || fail_user(error, "the reference prints `%.*s`, which does not match `%s`",
                              (int)answer.len, answer.data, regex);
}

static bool fetch_answer(Worker *worker, const Maker *maker, const PlannedTest *test, Str input,
                         Buf *answer, Error *error) {
    const char *path = test->sources[SIDE_ANSWER], *output = test->step->output;
    AUTO(buf_free) Buf own = {0};
    Buf *stated = maker->runner ? &own : answer;
    if (path && !read_as_plain(path, stated, error))
        return false;
    buf_add(stated, str_of(output));
    uint64_t cpu_us = 0;
    if (!maker_answer(worker, maker, test->step, input, answer, &cpu_us, error))
        return false;
    if (!maker->runner || (!path && !output))
        return !maker->runner || check_regex(test->step->settings.regex, buf_str(answer), error);
    if (!check_stated(worker, maker, test->step, input, buf_str(answer), buf_str(stated), error))
        return false;
    /* Then the stated output is the one without the reference's labels. */
    if (maker->plan->problem->ignores_prompts) {
        buf_truncate(answer, 0);
        buf_add(answer, buf_str(stated));
    }
    return true;
}

static bool make_fixed(Worker *worker, size_t index, void *context, Error *error) {
    const Maker *maker = context;
    PlannedTest *test = &maker->plan->tests.items[index];
    if (!test->step || step_draws(test->step))
        return true;
    const char *name =
        test->sources[SIDE_INPUT] ? test->sources[SIDE_INPUT] : test->files[SIDE_INPUT].name;
    AUTO(buf_free) Buf input = {0}, answer = {0};
    const bool exempt = step_may_be_invalid(test->step);
    if (fetch_input(worker, maker, test, &input, error) &&
        (exempt || validator_check(worker, &maker->validator, name, buf_str(&input), error)) &&
        fetch_answer(worker, maker, test, buf_str(&input), &answer, error) &&
        (exempt || input_belongs(maker->plan->problem, test->group, name, buf_str(&input),
                                 buf_str(&answer), error)))
        return maker_store(test, buf_str(&input), hash_bytes(buf_str(&input)), buf_str(&answer),
                           error);
    const Place place = test->step->place;
    return fail_within(error, "%s:%u:%u: test %s", place.file, place.line, place.column,
                       test->name);
}

/* The made input keeps its hash, by which the edit is told; only the answer changes. */
static bool answer_edited(Worker *worker, size_t index, void *context, Error *error) {
    const Maker *maker = context;
    PlannedTest *test = &maker->plan->tests.items[index];
    if (!test->step || !needs_new_answer(maker->plan->problem, test))
        return true;
    const char *path = test->files[SIDE_INPUT].home;
    AUTO(buf_free) Buf input = {0}, answer = {0};
    if (!read_as_plain(path, &input, error) ||
        !validator_check(worker, &maker->validator, path, buf_str(&input), error))
        return false;
    if (!maker_answer(worker, maker, test->step, buf_str(&input), &answer, &(uint64_t){0}, error))
        return fail_within(error, "%s", path);
    test->files[SIDE_ANSWER].hash = hash_bytes(buf_str(&answer));
    return file_write(test->files[SIDE_ANSWER].path, buf_str(&answer), error);
}

bool plan_make(Engine *engine, TestPlan *plan, const char *folder, Error *error) {
    AUTO(maker_close) Maker maker = {engine, .plan = plan};
    PlannedTest *tests = plan->tests.items;
    for (size_t i = 0; i < plan->tests.count; i++)
        for (Side side = 0; tests[i].step && side < SIDES; side++)
            tests[i].files[side].path =
                arena_take(plan->arena, path_join(folder, tests[i].files[side].name));
    if (!maker_open(&maker, error) ||
        !engine_each(engine, plan->tests.count, make_fixed, &maker, error))
        return false;
    for (size_t i = 0; i < plan->tests.count; i++)
        if (tests[i].step && !step_draws(tests[i].step))
            series_insert(&maker.inputs, input_key(tests[i].files[SIDE_INPUT].hash));
    for (size_t i = 0; i < plan->tests.count; i++) {
        const Step *step = tests[i].step;
        if (step && step_draws(step) && (!i || tests[i - 1].step != step) &&
            !maker_sample(&maker, &tests[i], error))
            return false;
    }
    return engine_each(engine, plan->tests.count, answer_edited, &maker, error);
}
