#include "hunt/survey.h"

#include "base/rng.h"
#include "hunt/random_inputs.h"
#include "hunt/try_inputs.h"

enum {
    MOST_SURVEY_MS = 2000,
    LISTED_INPUT_US = 30, /* a listed domain is finished while an input takes less */
    SURVEYED_INPUTS = 3072,
    SHARED_STEP = 128,
    FRESH_STEP = 16,
    STEP_BYTES = 128 * KIB,
    ROUND_STRIDE = 5, /* so that a short survey meets all sizes too */
};

static void add_neighbours(const HuntState *state, Rng *rng, size_t count, Arena *arena,
                           Inputs *inputs) {
    const Observations *known = state->observations;
    AUTO(buf_free) Buf varied = {0};
    for (size_t bytes = 0; count && bytes < STEP_BYTES; count--, bytes += varied.len)
        if (input_format_vary(state->setup->problem.input,
                              known->failing.items[rng_below(rng, known->failing.count)],
                              rng_next(rng), &varied))
            ARENA_PUSH(arena, inputs, str_copy(arena, buf_str(&varied)));
}

static bool try_sample(HuntState *state, Error *error) {
    HuntSetup *setup = state->setup;
    const bool fresh = state->sweeper.obstacle || setup->reference_sweeper.obstacle;
    const size_t step = fresh ? FRESH_STEP : SHARED_STEP;
    Rng rng = {state->options.seed};
    for (size_t i = 0; i < SURVEYED_INPUTS / (2 * step) && hunt_state_goes_on(state); i++) {
        AUTO(arena_free) Arena arena = {0};
        Inputs inputs = {0};
        if (!draw_round(setup->problem.input, rng_next(&rng), i * ROUND_STRIDE % SMALL_ROUNDS, step,
                        &arena, &inputs, error))
            return false;
        add_neighbours(state, &rng, step, &arena, &inputs);
        inputs_order(setup->problem.input, &inputs);
        InputList list = {.inputs = inputs.items, .count = inputs.count};
        if (!(fresh ? try_inputs_parallel(state, &list, error)
                    : try_inputs(engine_worker(setup->engine), state, &list, error)))
            return false;
    }
    return true;
}

static bool observe(const HuntState *hunt, Observations *observations, Error *error) {
    const Counterexample *smallest = hunt->findings.smallest;
    const Domain *domain = &hunt->setup->domain;
    const bool listed =
        domain->listed &&
        domain->inputs.count <= (hunt->sweeper.obstacle ? SHARED_STEP : MOST_OBSERVED);
    const HuntOptions options = {.all = true,
                                 .budget_ms = MIN(hunt->options.budget_ms / 4 + 1, MOST_SURVEY_MS),
                                 .seed = hunt->options.seed,
                                 .trusts_reference = true};
    AUTO(hunt_state_close) HuntState state = {0};
    hunt_state_open(&state, hunt->setup, hunt->sweeper.program, &options);
    state.findings.obstacle = hunt->sweeper.obstacle;
    state.sweeper.obstacle = state.findings.obstacle;
    state.observations = observations;
    observations_add(observations, (Observation){smallest->input, smallest->expected, true});
    InputList whole = {
        .inputs = domain->inputs.items, .count = domain->inputs.count, .cached = true};
    state.earned_us = listed ? LISTED_INPUT_US : 0;
    if (observations->failing.count &&
        !(listed ? try_inputs_parallel(&state, &whole, error) : try_sample(&state, error)))
        return false;
    hunt_state_restart(&state); /* drops what an unfit shared process said */
    return true;
}

bool survey_failures(const HuntState *hunt, Arena *arena, FailurePattern *pattern, Error *error) {
    AUTO(observations_free) Observations own = {0};
    const Observations *seen = hunt->observations ?: &own;
    /* Each timeout would take the whole limit. */
    if (!hunt->observations && hunt->findings.smallest->verdict != VERDICT_TLE &&
        !observe(hunt, &own, error))
        return error->kind == ERROR_USER; /* the reference failed, but the failure found stands */
    *pattern = input_format_find_pattern(arena, hunt->setup->problem.input, seen->list.items,
                                         seen->list.count);
    return true;
}
