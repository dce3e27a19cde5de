#include "hunt/generated_inputs.h"

#include <inttypes.h>

#include "base/clock.h"
#include "base/units.h"
#include "hunt/random_inputs.h"
#include "hunt/try_inputs.h"
#include "input_format/infer/infer.h"

enum {
    BATCH_SEEDS = 16,
    MOST_INPUT_BYTES = 16 * MIB,
    /* A declaration is read off this many inputs, if there is time and room. */
    ENOUGH_SHOWN = 96,
    MOST_SHOWN = 500,
    MOST_SHOWN_BYTES = 2 * MIB,
};

typedef struct {
    HuntState *state;
    Program program;
    uint64_t first_seed;    /* of the batch */
    Buf batch[BATCH_SEEDS]; /* empty where the time ran out */
    size_t made, different;
    InputSet seen;
    Arena arena;
    Inputs shown;
    size_t shown_bytes;
} GeneratorRun;

static void generator_run_free(GeneratorRun *run) {
    program_free(&run->program);
    for (size_t i = 0; i < BATCH_SEEDS; i++)
        buf_free(&run->batch[i]);
    input_set_free(&run->seen);
    arena_free(&run->arena);
}

static bool make_input(Worker *worker, size_t index, void *context, Error *error) {
    GeneratorRun *run = context;
    const HuntSetup *setup = run->state->setup;
    Buf *input = &run->batch[index];
    buf_truncate(input, 0);
    if (!hunt_state_goes_on(run->state))
        return true;
    AUTO_FREE char *seed = xasprintf("%" PRIu64, run->first_seed + index);
    AUTO_FREE char *call = xasprintf("%s %s", run->state->options.generator, seed);
    const char *argument = seed;
    Invocation invocation = tool_invocation((Data){0});
    invocation.arguments = (Words){&argument, 1, 1};
    invocation.output_bytes = MOST_INPUT_BYTES + 1;
    AUTO(execution_free) Execution execution = EXECUTION_NONE;
    if (!program_run(worker, &run->program, &invocation, &execution, error))
        return false;
    if (execution.output_bytes > MOST_INPUT_BYTES)
        return fail_user(error, "%s printed more than %s, too much to hunt with", call,
                         format_size(MOST_INPUT_BYTES).text);
    if (!execution_succeeded(&execution, call, error) ||
        !execution_read(&execution, MOST_INPUT_BYTES, input, error))
        return false;
    if (!input->len)
        return fail_user(error, "%s printed nothing; it must print one input to standard output",
                         call);
    buf_replace(input, "\r\n", "\n");
    buf_end_line(input);
    return validator_check(worker, &setup->validator, call, buf_str(input), error);
}

static bool try_batch(GeneratorRun *run, Error *error) {
    HuntState *state = run->state;
    if (!engine_each(state->setup->engine, BATCH_SEEDS, make_input, run, error))
        return false;
    Str fresh[BATCH_SEEDS];
    Inputs inputs = {.items = fresh};
    for (size_t i = 0; i < BATCH_SEEDS; i++) {
        const Str input = buf_str(&run->batch[i]);
        run->made += input.len > 0;
        if (!input.len || !input_set_add(&run->seen, input))
            continue;
        run->different++;
        fresh[inputs.count++] = input;
        if (run->shown.count < MOST_SHOWN && run->shown_bytes < MOST_SHOWN_BYTES) {
            ARENA_PUSH(&run->arena, &run->shown, str_copy(&run->arena, input));
            run->shown_bytes += input.len;
        }
    }
    inputs_order(state->setup->problem.input, &inputs);
    if (!try_inputs_parallel(state, &(InputList){.inputs = fresh, .count = inputs.count}, error))
        return false;
    const Counterexample *smallest = state->findings.smallest;
    for (size_t i = BATCH_SEEDS; smallest && i-- > 0;)
        if (str_equal(buf_str(&run->batch[i]), smallest->input))
            state->findings.failing_seed = run->first_seed + i;
    run->first_seed += BATCH_SEEDS;
    return true;
}

static bool outgrows_reference(const GeneratorRun *run) {
    const SlowInputs *slow = run->state->setup->slow;
    return slow && slow->left_out && 2 * run->state->findings.tried < run->different;
}

static bool read_declaration(GeneratorRun *run, Arena *arena, Error *error) {
    HuntState *state = run->state;
    Problem *problem = &state->setup->problem;
    if (state->findings.smallest)
        ARENA_PUSH(&run->arena, &run->shown, state->findings.smallest->input);
    InferredFormat inferred;
    if (!input_format_infer(arena, run->shown.items, run->shown.count, &inferred, error)) {
        state->findings.unshrunk = true;
        return error->kind == ERROR_USER;
    }
    problem->input = inferred.format;
    problem->assumed =
        message_new(arena, "Assumed from the generator's inputs: %s", inferred.summary);
    return true;
}

bool try_generator(HuntState *state, Arena *arena, bool *goes_on, Error *error) {
    const char *path = state->options.generator;
    const uint64_t opened_us = now_us(), budget_us = state->options.budget_ms * 1000ULL;
    AUTO(generator_run_free) GeneratorRun run = {state, .first_seed = state->options.seed + 1};
    if (!program_build_tool(engine_worker(state->setup->engine), path, &run.program, error))
        return false;
    /* Compiling is no part of the search. */
    state->started_us += now_us() - opened_us;
    state->deadline_us += now_us() - opened_us;
    while (hunt_state_goes_on(state) && !state->findings.smallest && !outgrows_reference(&run))
        if (!try_batch(&run, error))
            return false;
    *goes_on = state->findings.smallest || outgrows_reference(&run);
    const bool declared = state->setup->problem.input;
    const uint64_t until_us = now_us() + budget_us / 5;
    if (*goes_on) {
        state->deadline_us = MAX(state->deadline_us, until_us);
        state->findings.stop = STOP_FINISHED;
    }
    while (*goes_on && !declared && run.made < ENOUGH_SHOWN && run.shown_bytes < MOST_SHOWN_BYTES &&
           now_us() < until_us && hunt_state_goes_on(state))
        if (!try_batch(&run, error))
            return false;
    if (run.made >= BATCH_SEEDS && run.different <= 2 + (now_us() - opened_us) / 1000000)
        print_warning("%s printed only %zu different inputs for %zu seeds; seed its random numbers "
                      "with its first argument, and not with the time",
                      path, run.different, run.made);
    if (*goes_on && !declared && !read_declaration(&run, arena, error))
        return false;
    *goes_on = *goes_on && state->setup->problem.input;
    return true;
}
