#include "hunt/hunt_state.h"

#include "base/clock.h"

void chase_open(Chase *chase, Ground *ground, const Program *program, const HuntOptions *options) {
    *chase = (Chase){.ground = ground, .options = *options, .lock = PTHREAD_MUTEX_INITIALIZER};
    sweeper_init(&chase->sweeper, &ground->problem, program, ground->folder);
    chase->findings.obstacle = chase->sweeper.obstacle;
    chase->started_us = now_us();
    chase->deadline_us =
        options->budget_ms ? chase->started_us + options->budget_ms * 1000ULL : UINT64_MAX;
}

void chase_close(Chase *chase) {
    arena_free(&chase->arena);
    seen_free(&chase->seen);
}

bool chase_restart(Chase *chase) {
    if (chase->findings.obstacle || !chase->sweeper.obstacle)
        return false;
    const Counterexample *smallest = chase->findings.smallest;
    chase->findings = (Findings){.obstacle = chase->sweeper.obstacle, .smallest = smallest};
    seen_free(&chase->seen);
    return true;
}

bool chase_goes_on(Chase *chase) {
    pthread_mutex_lock(&chase->lock);
    Findings *findings = &chase->findings;
    if (chase->options.all && findings->timed_out >= MOST_TIMEOUTS)
        findings->stop = STOP_TIMEOUTS;
    else if (now_us() >= chase->deadline_us)
        findings->stop = STOP_BUDGET;
    const bool goes_on = !findings->stop && (findings->obstacle || !chase->sweeper.obstacle);
    pthread_mutex_unlock(&chase->lock);
    return goes_on;
}

static bool leads(const Chase *chase, Str input) {
    const Counterexample *smallest = chase->findings.smallest;
    return !smallest || grammar_compare(chase->ground->problem.input, input, smallest->input) < 0;
}

bool chase_would_lead(Chase *chase, Str input) {
    pthread_mutex_lock(&chase->lock);
    const bool leading = leads(chase, input);
    pthread_mutex_unlock(&chase->lock);
    return leading;
}

bool chase_wants(Chase *chase, Str input) {
    return (chase->options.all || chase_would_lead(chase, input)) && chase_goes_on(chase);
}

static void show_progress(const Chase *chase) {
    const HuntOptions *options = &chase->options;
    if (!options->progress)
        return;
    if (options->all)
        options->progress(chase->findings.tried, chase->ground->domain.inputs.count,
                          options->context);
    else
        options->progress((now_us() - chase->started_us) / 1000000,
                          (options->budget_ms + 999ULL) / 1000, options->context);
}

void chase_count(Chase *chase, const Case *cases, size_t count, size_t confirmed) {
    pthread_mutex_lock(&chase->lock);
    Findings *findings = &chase->findings;
    for (size_t i = 0; i < count; i++) {
        if (!chase->options.all && !seen_add(&chase->seen, cases[i].input))
            continue;
        findings->tried++;
        findings->failed += cases[i].verdict != VERDICT_AC;
        findings->timed_out += cases[i].verdict == VERDICT_TLE;
    }
    findings->confirmed += confirmed;
    show_progress(chase);
    pthread_mutex_unlock(&chase->lock);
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
    return copy;
}

void chase_offer(Chase *chase, const Counterexample *example) {
    pthread_mutex_lock(&chase->lock);
    if (leads(chase, example->input)) {
        Arena arena = {0};
        chase->findings.smallest = counterexample_copy(&arena, example);
        arena_free(&chase->arena);
        chase->arena = arena;
    }
    pthread_mutex_unlock(&chase->lock);
}
