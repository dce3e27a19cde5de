#include "hunt/sanitized_reference.h"

#include "engine/verdict/test_runner.h"

enum { SLOWDOWN = 5 };

BuildExtras sanitized_reference_extras(Arena *arena) {
    return (BuildExtras){
        .compile_flags = words_split(
            arena, "-fsanitize=address,signed-integer-overflow,shift-exponent,null,bounds,"
                   "integer-divide-by-zero,vla-bound,return -fno-sanitize-recover=all "
                   "-D_GLIBCXX_ASSERTIONS -O0 -w")};
}

bool sanitized_reference_build(Worker *worker, const Problem *problem, const Program *reference,
                               Program *program, Error *error) {
    if (!reference->language->c_family || problem->interactor.source)
        return true;
    AUTO(arena_free) Arena arena = {0};
    const BuildExtras extras = sanitized_reference_extras(&arena);
    return program_build_reference(worker, problem, &extras, program, error) ||
           error->kind == ERROR_USER;
}

bool sanitized_reference_behaves(Worker *worker, const Problem *problem, const Program *program,
                                 const TestCase *test, bool *behaves, Error *error) {
    const char *environment[] = {"ASAN_OPTIONS=detect_leaks=0:alloc_dealloc_mismatch=0:"
                                 "new_delete_type_mismatch=0:quarantine_size_mb=16:symbolize=0"};
    const Str answer = test->answer.bytes;
    Invocation invocation = problem_invocation(problem, test, answer.len);
    invocation.sanitized = true;
    invocation.environment = (Words){.items = environment, .count = COUNT_OF(environment)};
    invocation.stack_bytes = invocation.stack_bytes ?: invocation.limits.memory_bytes;
    invocation.limits.time_ms *= SLOWDOWN;
    invocation.limits.memory_bytes = 2 * invocation.limits.memory_bytes + 256 * MIB;
    invocation.process_is_error = false;
    AUTO(execution_free) Execution execution = EXECUTION_NONE;
    AUTO(buf_free) Buf output = {0};
    if (!program_run(worker, program, &invocation, &execution, error) ||
        (execution.output_bytes && !execution_read(&execution, answer.len + 1, &output, error)))
        return false;
    const bool exact =
        !problem->checker.source && !problem->tolerance.absolute && !problem->tolerance.relative;
    *behaves = execution_succeeded(&execution, problem->name, &(Error){0}) &&
               (!exact || str_equal(buf_str(&output), answer));
    return true;
}
