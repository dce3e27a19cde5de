#include "testgen/maker.h"

#include "base/file.h"

void maker_close(Maker *maker) {
    for (size_t i = 0; i < maker->generators.count; i++)
        program_free(&maker->generators.items[i].program);
    free(maker->generators.items);
    program_free(&maker->reference);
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

enum { BUILD_REFERENCE, BUILD_RUNNER, BUILD_VALIDATOR, BUILD_GENERATORS };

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

bool maker_open(Maker *maker, Error *error) {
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

bool maker_answer(Worker *worker, const Maker *maker, const Step *step, Str input, Buf *answer,
                  uint64_t *cpu_us, Error *error) {
    if (!maker->runner)
        return true;
    AUTO(execution_free) Execution execution = EXECUTION_NONE;
    if (!reference_answer(worker, maker->plan->problem, &maker->reference,
                          &(TestCase){.input.bytes = input, .settings = step->settings}, 0,
                          &execution, error))
        return false;
    *cpu_us += execution.outcome.cpu_us;
    return read_output(&execution, maker->plan->problem->reference, answer, error);
}

bool maker_store(PlannedTest *test, Str input, Hash input_hash, Str answer, Error *error) {
    test->files[SIDE_INPUT].hash = input_hash;
    test->files[SIDE_ANSWER].hash = hash_bytes(answer);
    return file_write(test->files[SIDE_INPUT].path, input, error) &&
           file_write(test->files[SIDE_ANSWER].path, answer, error);
}

bool maker_generate(Worker *worker, const Maker *maker, const Step *step, Buf *input,
                    Error *error) {
    Invocation invocation = tool_invocation((Data){0});
    invocation.arguments = step->arguments;
    AUTO(execution_free) Execution execution = EXECUTION_NONE;
    return program_run(worker, &find_generator(maker, step->path)->program, &invocation, &execution,
                       error) &&
           execution_succeeded(&execution, step->path, error) &&
           read_output(&execution, step->path, input, error);
}
