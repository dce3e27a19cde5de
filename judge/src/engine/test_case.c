#include "engine/test_case.h"

static const uint64_t LEAST_CHECKED_OUTPUT = 64 * MIB, MOST_PROMPT_BYTES = 4 * MIB;

static Limits test_limits(const Problem *problem, const TestCase *test) {
    const Limits most = problem->limits;
    const Limits own = {test->settings.time_ms ?: most.time_ms,
                        test->settings.memory_bytes ?: most.memory_bytes};
    return (Limits){MIN(own.time_ms, most.time_ms), MIN(own.memory_bytes, most.memory_bytes)};
}

/* A program may ask for each value that it reads, and may word a message as it likes. */
static uint64_t room_for_wording(const Problem *problem, const TestCase *test) {
    if (test->settings.regex || test->settings.any_output)
        return MIB;
    if (!problem->ignores_prompts)
        return 0;
    return test->input.path ? MOST_PROMPT_BYTES
                            : MIN(64 * (KIB + test->input.bytes.len), MOST_PROMPT_BYTES);
}

Invocation problem_invocation(const Problem *problem, const TestCase *test, uint64_t answer_bytes) {
    /* Right outputs may be much longer than the answer if it is not compared digit by digit. */
    const bool loose = problem->checker.source || problem->interactor.source;
    const bool tolerant = problem->tolerance.absolute > 0 || problem->tolerance.relative > 0;
    const uint64_t usual =
        (tolerant ? 16 : 2) * answer_bytes + 1024 + room_for_wording(problem, test);
    return (Invocation){
        .input = test->input,
        .limits = test_limits(problem, test),
        .stack_bytes = problem->rules.stack_bytes,
        .output_bytes = loose ? MAX(usual, LEAST_CHECKED_OUTPUT) : usual,
        .process_is_error = problem->rules.process_is_error,
        .input_file = problem->input_file,
        .output_file = problem->output_file,
        .has_own_folder = true,
        .arguments = test->settings.args ? *test->settings.args : (Words){0},
        .given = test->settings.given,
        .writes = test->settings.writes,
    };
}
