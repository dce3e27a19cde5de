#include "engine/verdict/reference.h"

#include "base/file.h"
#include "engine/verdict/command_check.h"

bool reference_answer(Worker *worker, const Problem *problem, const Program *reference,
                      const TestCase *test, uint32_t time_ms, Execution *execution, Error *error) {
    if (problem->interactor.source) {
        execution_free(execution);
        return (execution->output = fd_in_memory(STR(""), error)) >= 0;
    }
    const Invocation generous = tool_invocation(test->input);
    Invocation invocation = problem_invocation(problem, test, 0);
    invocation.limits = (Limits){time_ms ?: MAX(generous.limits.time_ms, problem->limits.time_ms),
                                 MAX(generous.limits.memory_bytes, problem->limits.memory_bytes)};
    invocation.stack_bytes = generous.stack_bytes;
    invocation.output_bytes = generous.output_bytes;
    invocation.process_is_error = false;
    invocation.keeps_all_files = test_settings_for_command(&test->settings) && !invocation.writes;
    return program_run(worker, reference, &invocation, execution, error) &&
           command_check_reference(problem, &test->settings, execution, error);
}

static bool build_once(Worker *worker, const Problem *problem, LazyReference *reference,
                       Error *error) {
    pthread_mutex_lock(&reference->lock);
    const bool built = reference->program.path ||
                       program_build_reference(worker, problem, NULL, &reference->program, error);
    if (!built)
        program_free(&reference->program);
    pthread_mutex_unlock(&reference->lock);
    return built;
}

bool reference_supply(Worker *worker, const Problem *problem, Hash problem_key,
                      LazyReference *reference, TestCase *test, Arena *arena, Error *error) {
    if (!build_once(worker, problem, reference, error))
        return false;
    const Cache *cache = engine_cache(worker_engine(worker));
    const Hash parts[] = {reference->program.key, test->hash, problem_key};
    const Hash key = hash_derive("supplied", hash_bytes((Str){(const char *)parts, sizeof parts}));
    const bool lasts = !hash_equal(test->hash, (Hash){0});
    AUTO(buf_free) Buf packed = {0};
    if (!lasts || !cache_get(cache, key, &packed)) {
        AUTO(execution_free) Execution execution = EXECUTION_NONE;
        if (!reference_answer(worker, problem, &reference->program, test, 0, &execution, error))
            return false;
        command_pack(&test->settings, &execution, &packed);
        if (lasts)
            cache_put(cache, key, buf_str(&packed));
    }
    command_supply(arena, buf_str(&packed), &test->settings);
    return true;
}
