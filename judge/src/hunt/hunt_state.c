#include "hunt/hunt_state.h"

#include "base/clock.h"
#include "hunt/random_inputs.h"

void hunt_state_open(HuntState *state, HuntSetup *setup, const Program *program,
                     const HuntOptions *options) {
    *state = (HuntState){.setup = setup, .options = *options, .lock = PTHREAD_MUTEX_INITIALIZER};
    sweeper_init(&state->sweeper, &setup->problem, program, setup->folder);
    if (setup->settings.clean_memory)
        state->sweeper.obstacle = OBSTACLE_MEMORY;
    state->findings.obstacle = state->sweeper.obstacle;
    state->started_us = now_us();
    state->deadline_us =
        options->budget_ms ? state->started_us + options->budget_ms * 1000ULL : UINT64_MAX;
}

void hunt_state_close(HuntState *state) {
    arena_free(&state->arena);
    input_set_free(&state->seen);
}

bool hunt_state_restart(HuntState *state) {
    if (state->findings.obstacle || !state->sweeper.obstacle)
        return false;
    const HuntResult before = state->findings;
    state->findings = (HuntResult){.obstacle = state->sweeper.obstacle,
                                   .smallest = before.smallest,
                                   .failing_seed = before.failing_seed,
                                   .unshrunk = before.unshrunk};
    input_set_free(&state->seen);
    if (state->observations)
        observations_free(state->observations);
    return true;
}

bool hunt_state_goes_on(HuntState *state) {
    pthread_mutex_lock(&state->lock);
    HuntResult *findings = &state->findings;
    if (state->options.all && findings->timed_out >= MOST_TIMEOUTS)
        findings->stop = STOP_TIMEOUTS;
    else if (now_us() >= state->deadline_us)
        findings->stop = STOP_BUDGET;
    const bool goes_on = !findings->stop && (findings->obstacle || !state->sweeper.obstacle);
    pthread_mutex_unlock(&state->lock);
    return goes_on;
}

static bool is_smallest(const HuntState *state, Str input) {
    const Counterexample *smallest = state->findings.smallest;
    return !smallest || inputs_compare(state->setup->problem.input, input, smallest->input) < 0;
}

bool hunt_state_is_smallest(HuntState *state, Str input) {
    pthread_mutex_lock(&state->lock);
    const bool smallest = is_smallest(state, input);
    pthread_mutex_unlock(&state->lock);
    return smallest;
}

bool hunt_state_wants(HuntState *state, Str input) {
    return (state->options.all || hunt_state_is_smallest(state, input)) &&
           hunt_state_goes_on(state);
}

static void show_progress(const HuntState *state) {
    const HuntOptions *options = &state->options;
    if (!options->progress)
        return;
    if (options->all)
        options->progress(state->findings.tried, state->setup->domain.inputs.count,
                          options->context);
    else
        options->progress((now_us() - state->started_us) / 1000000,
                          (options->budget_ms + 999ULL) / 1000, options->context);
}

void hunt_state_count(HuntState *state, const HuntCase *cases, size_t count, size_t confirmed) {
    pthread_mutex_lock(&state->lock);
    HuntResult *findings = &state->findings;
    for (size_t i = 0; i < count; i++) {
        if (!state->options.all && !input_set_add(&state->seen, cases[i].input))
            continue;
        if (state->observations)
            observations_add(state->observations, (Observation){cases[i].input, cases[i].answer,
                                                                cases[i].verdict != VERDICT_AC});
        findings->tried++;
        findings->failed += cases[i].verdict != VERDICT_AC;
        findings->timed_out += cases[i].verdict == VERDICT_TLE;
    }
    findings->confirmed += confirmed;
    state->deadline_us += count * state->earned_us;
    show_progress(state);
    pthread_mutex_unlock(&state->lock);
}

Counterexample *counterexample_copy(Arena *arena, const Counterexample *example) {
    Counterexample *copy = ARENA_NEW(arena, Counterexample, 1);
    *copy = *example;
    copy->input = str_copy(arena, example->input);
    copy->expected = str_copy(arena, example->expected);
    copy->output = str_copy(arena, example->output);
    copy->drawing = str_copy(arena, example->drawing);
    copy->staff_message = arena_strdup(arena, example->staff_message);
    copy->detail = arena_strdup(arena, example->detail);
    copy->command = arena_strdup(arena, example->command);
    copy->assumed.packed = arena_strdup(arena, example->assumed.packed);
    copy->problem_path = arena_strdup(arena, example->problem_path);
    return copy;
}

void hunt_state_offer(HuntState *state, const Counterexample *example) {
    pthread_mutex_lock(&state->lock);
    if (is_smallest(state, example->input)) {
        Arena arena = {0};
        state->findings.smallest = counterexample_copy(&arena, example);
        arena_free(&state->arena);
        state->arena = arena;
    }
    pthread_mutex_unlock(&state->lock);
}
