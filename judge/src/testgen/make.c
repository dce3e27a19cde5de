/* Makes a plan's tests: first the fixed ones, all at once, and then each batch of drawn ones. */
#include "base/file.h"
#include "testgen/maker.h"

enum { MOST_SHOWN = 200 };

static void maker_free(Maker *maker) {
    for (size_t i = 0; i < maker->generators.count; i++)
        program_free(&maker->generators.items[i].program);
    free(maker->generators.items);
    program_free(&maker->reference);
    if (maker->runner)
        test_runner_close(maker->runner);
    validator_close(&maker->validator);
    series_free(&maker->inputs);
}

static const Generator *find_generator(const Maker *maker, const char *source) {
    for (size_t i = 0; i < maker->generators.count; i++)
        if (streq(maker->generators.items[i].source, source))
            return &maker->generators.items[i];
    return NULL;
}

enum { BUILD_REFERENCE, BUILD_REFEREE, BUILD_VALIDATOR, BUILD_GENERATORS };

static bool build_program(Worker *worker, size_t index, void *context, Error *error) {
    Maker *maker = context;
    const Problem *problem = maker->plan->problem;
    if (index == BUILD_VALIDATOR)
        return validator_open(worker, problem, &maker->validator, error);
    if (index >= BUILD_GENERATORS) {
        Generator *generator = &maker->generators.items[index - BUILD_GENERATORS];
        return program_build_tool(worker, generator->source, &generator->program, error);
    }
    /* An interactive problem's tests have no answers to print. */
    if (!problem->reference || problem->interactor.source)
        return true;
    if (index == BUILD_REFERENCE)
        return program_build_reference(worker, problem, NULL, &maker->reference, error);
    maker->runner = test_runner_open(worker, problem, error);
    return maker->runner;
}

static bool build_programs(Maker *maker, Error *error) {
    for (size_t i = 0; i < maker->plan->tests.count; i++) {
        const Step *step = maker->plan->tests.items[i].step;
        if (step && step->kind == STEP_GENERATOR && !find_generator(maker, step->path))
            VEC_PUSH(&maker->generators, (Generator){.source = step->path});
    }
    return engine_each(maker->engine, BUILD_GENERATORS + maker->generators.count, build_program,
                       maker, error);
}

Wide input_key(Hash hash) {
    Wide key;
    memcpy(&key, hash.bytes, sizeof key);
    return key;
}

static bool read_output(const Execution *execution, const char *who, Buf *out, Error *error) {
    if (execution->output_bytes > MOST_TEST_BYTES)
        return fail_user(error, "%s printed more than %d MB", who, MOST_TEST_BYTES >> 20);
    return execution_read(execution, MOST_TEST_BYTES, out, error);
}

bool maker_answer(Worker *worker, const Maker *maker, Str input, Buf *answer, uint64_t *cpu_us,
                  Error *error) {
    if (!maker->runner)
        return true;
    AUTO(execution_free) Execution execution = EXECUTION_NONE;
    if (!test_runner_answer(worker, maker->runner, &maker->reference,
                            &(TestCase){.input.bytes = input}, &execution, error))
        return false;
    *cpu_us += execution.outcome.cpu_us;
    return read_output(&execution, maker->plan->problem->reference, answer, error);
}

bool maker_store(Planned *test, Str input, Hash input_hash, Str answer, Error *error) {
    test->files[SIDE_INPUT].hash = input_hash;
    test->files[SIDE_ANSWER].hash = hash_bytes(answer);
    return file_write(test->files[SIDE_INPUT].path, input, error) &&
           file_write(test->files[SIDE_ANSWER].path, answer, error);
}

static bool run_generator(Worker *worker, const Maker *maker, const Step *step, Buf *input,
                          Error *error) {
    Invocation invocation = tool_invocation((Data){0});
    invocation.arguments = step->arguments;
    AUTO(execution_free) Execution execution = EXECUTION_NONE;
    return program_run(worker, &find_generator(maker, step->path)->program, &invocation, &execution,
                       error) &&
           execution_succeeded(&execution, step->path, error) &&
           read_output(&execution, step->path, input, error);
}

static bool fetch_input(Worker *worker, const Maker *maker, const Planned *test, Buf *input,
                        Error *error) {
    if (test->step->kind == STEP_GENERATOR)
        return run_generator(worker, maker, test->step, input, error);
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
    if (!test_runner_compare(worker, maker->runner, &test, stated, &verdict, error))
        return false;
    if (verdict == VERDICT_AC || verdict == VERDICT_PE)
        return true;
    stated = text_prefix(str_trim(stated), MOST_SHOWN);
    answer = text_prefix(str_trim(answer), MOST_SHOWN);
    return fail_user(error, "the stated output is `%.*s`, but the reference prints `%.*s`",
                     (int)stated.len, stated.data, (int)answer.len, answer.data);
}

static bool fetch_answer(Worker *worker, const Maker *maker, const Planned *test, Str input,
                         Buf *answer, Error *error) {
    const char *path = test->sources[SIDE_ANSWER], *output = test->step->output;
    AUTO(buf_free) Buf own = {0};
    Buf *stated = maker->runner ? &own : answer;
    if (path && !read_as_plain(path, stated, error))
        return false;
    buf_add(stated, str_of(output));
    uint64_t cpu_us = 0;
    return maker_answer(worker, maker, input, answer, &cpu_us, error) &&
           (!maker->runner || (!path && !output) ||
            check_stated(worker, maker, test->step, input, buf_str(answer), buf_str(stated),
                         error));
}

static bool make_fixed(Worker *worker, size_t index, void *context, Error *error) {
    const Maker *maker = context;
    Planned *test = &maker->plan->tests.items[index];
    if (!test->step || step_draws(test->step))
        return true;
    const char *name = test->sources[SIDE_INPUT] ? test->sources[SIDE_INPUT] : "its input";
    AUTO(buf_free) Buf input = {0}, answer = {0};
    if (fetch_input(worker, maker, test, &input, error) &&
        validator_check(worker, &maker->validator, name, buf_str(&input), error) &&
        fetch_answer(worker, maker, test, buf_str(&input), &answer, error) &&
        input_belongs(maker->plan->problem, test->group, name, buf_str(&input), buf_str(&answer),
                      error))
        return maker_store(test, buf_str(&input), hash_bytes(buf_str(&input)), buf_str(&answer),
                           error);
    const Place place = test->step->place;
    return fail_within(error, "%s:%u:%u: test %s", place.file, place.line, place.column,
                       test->name);
}

/* The made input keeps its hash, by which the edit is told; only the answer changes. */
static bool answer_edited(Worker *worker, size_t index, void *context, Error *error) {
    const Maker *maker = context;
    Planned *test = &maker->plan->tests.items[index];
    if (!test->step || !needs_new_answer(maker->plan->problem, test))
        return true;
    const char *path = test->files[SIDE_INPUT].home;
    AUTO(buf_free) Buf input = {0}, answer = {0};
    if (!read_as_plain(path, &input, error) ||
        !validator_check(worker, &maker->validator, path, buf_str(&input), error))
        return false;
    if (!maker_answer(worker, maker, buf_str(&input), &answer, &(uint64_t){0}, error))
        return fail_within(error, "%s", path);
    test->files[SIDE_ANSWER].hash = hash_bytes(buf_str(&answer));
    return file_write(test->files[SIDE_ANSWER].path, buf_str(&answer), error);
}

bool plan_make(Engine *engine, Plan *plan, const char *folder, Error *error) {
    AUTO(maker_free) Maker maker = {engine, .plan = plan};
    Planned *tests = plan->tests.items;
    for (size_t i = 0; i < plan->tests.count; i++)
        for (Side side = 0; tests[i].step && side < SIDES; side++)
            tests[i].files[side].path =
                arena_take(plan->arena, path_join(folder, tests[i].files[side].name));
    if (!build_programs(&maker, error) ||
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
