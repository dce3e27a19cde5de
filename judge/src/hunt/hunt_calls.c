#include "hunt/hunt_calls.h"

#include "hunt/inferred_input.h"
#include "testgen/plan.h"

static bool try_test(HuntSetup *setup, const Program *program, const Test *test, Arena *arena,
                     HuntResult *findings, Error *error) {
    AUTO(buf_free) Buf input = {0}, answer = {0};
    if (!read_as_plain(test->input_path, &input, error) ||
        !read_as_plain(test->answer_path, &answer, error))
        return false;
    setup->settings = test->settings;
    Counterexample *example = ARENA_NEW(arena, Counterexample, 1);
    if (!hunt_setup_compare(engine_worker(setup->engine), setup, program,
                            str_copy(arena, buf_str(&input)), str_copy(arena, buf_str(&answer)),
                            arena, example, error))
        return false;
    findings->tried++;
    if (example->verdict == VERDICT_AC)
        return true;
    findings->failed++;
    findings->smallest = example;
    return hunt_setup_complete(engine_worker(setup->engine), setup, program, arena, example, error);
}

typedef struct {
    Hash hash;
    const Test *first;
    TestInputs inputs;
} ProgramCall;

typedef VEC(ProgramCall) ProgramCalls;

static void add_to_call(Arena *arena, ProgramCalls *calls, const Test *test) {
    const Hash hash = test_settings_call_hash(&test->settings);
    size_t at = 0;
    while (at < calls->count && !hash_equal(calls->items[at].hash, hash))
        at++;
    if (at == calls->count)
        ARENA_PUSH(arena, calls, (ProgramCall){hash, .first = test});
    if (test->settings.clean_memory) /* the stricter test stands for the call */
        calls->items[at].first = test;
    ARENA_PUSH(arena, &calls->items[at].inputs, (Data){.path = test->input_path});
}

bool hunt_calls(HuntSetup *setup, const Program *program, Suite suite, const HuntOptions *options,
                Arena *arena, HuntResult *findings, Error *error) {
    const Problem *problem = &setup->problem;
    ProgramCalls calls = {0};
    *findings = (HuntResult){.obstacle = OBSTACLE_COMMAND, .only_tests = true};
    for (size_t i = 0; i < suite.count && !findings->smallest; i++) {
        const Test *test = &suite.items[i];
        if (problem->groups.items[test->group].hidden)
            continue;
        if (test_input_may_vary(test) && (problem->input || options->generator))
            add_to_call(arena, &calls, test);
        else if (!try_test(setup, program, test, arena, findings, error))
            return false;
    }
    HuntOptions each = *options;
    if (options->budget_ms && calls.count)
        each.budget_ms = MAX(options->budget_ms / (uint32_t)calls.count, 1);
    for (size_t i = 0; i < calls.count && !findings->smallest; i++) {
        const HuntResult before = *findings;
        hunt_setup_call_as(setup, &calls.items[i].first->settings);
        if (!hunt_program(setup, program, calls.items[i].inputs, &each, arena, findings, error))
            return false;
        /* Other arguments remain, and what holds under one call says nothing of them. */
        findings->tried += before.tried;
        findings->exhaustive = findings->least = false;
        findings->domain = 0;
    }
    return true;
}
