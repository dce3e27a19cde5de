#include "hunt/hunt.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/units.h"
#include "hunt/generated_inputs.h"
#include "hunt/guess_trial.h"
#include "hunt/random_inputs.h"
#include "hunt/survey.h"
#include "hunt/try_inputs.h"

enum {
    MOST_DOMAIN = 5000000,
    LISTED_FOR_EACH_MS = 500,
    LISTED_FOR_EACH_FRESH_MS = 20,
    MOST_TEST_BYTES = 16 * MIB,
    /* Rounds run in waves, so that the result does not depend on which of them ends first. */
    FIRST_WAVE_ROUNDS = 4,
    FIRST_ROUND_INPUTS = 48,
    LATER_ROUND_INPUTS = 512,
    FRESH_ROUND_INPUTS = 8,
    QUICK_TEST_BYTES = 64 * KIB,
    /* A short hunt may shrink for this long, while one of its last few trials has failed. */
    QUICK_SHRINK_US = 2000000,
    PATIENT_TRIALS = 100,
    /* It tries all inputs below its failure, if at their pace that takes less than this. */
    QUICK_PROOF_US = 3000000,
    FIRST_GRACE_MS = 50,
    READABLE_BYTES = 256,
    SMALL_DOMAIN = 250000,
    SMALLER_SHARE = 20, /* of a small domain: the most inputs that are listed below a failure */
};

size_t domain_within(uint32_t budget_ms, bool fresh) {
    const uint64_t pace = fresh ? LISTED_FOR_EACH_FRESH_MS : LISTED_FOR_EACH_MS;
    return MIN(budget_ms * pace, MOST_DOMAIN);
}

/* One large input could take all of a short hunt's time. */
static bool is_quick(const HuntState *state) {
    return state->options.budget_ms <= QUICK_BUDGET_MS;
}

typedef struct {
    HuntState *state;
    size_t first_round;
} Wave;

/* Gives the number dropped as too slow. */
static size_t drop_unfit(const HuntSetup *setup, Inputs *inputs) {
    size_t kept = 0, slow = 0;
    for (size_t i = 0; i < inputs->count; i++)
        if (slow_inputs_exclude(setup->slow, inputs->items[i]))
            slow++;
        else if (guess_check_resembles(&setup->guesses, inputs->items[i]))
            inputs->items[kept++] = inputs->items[i];
    inputs->count = kept;
    return slow;
}

static bool try_round(Worker *worker, size_t index, void *context, Error *error) {
    const Wave *wave = context;
    HuntState *state = wave->state;
    const InputFormat *format = state->setup->problem.input;
    const size_t round = wave->first_round + index;
    if (!hunt_state_goes_on(state) || (is_quick(state) && round % CYCLE_ROUNDS >= SMALL_ROUNDS))
        return true;
    size_t count = round < CYCLE_ROUNDS ? FIRST_ROUND_INPUTS : LATER_ROUND_INPUTS;
    if (state->sweeper.obstacle)
        count = FRESH_ROUND_INPUTS;
    AUTO(arena_free) Arena arena = {0};
    Inputs inputs = {0};
    if (!draw_round(format, state->options.seed, round, count, &arena, &inputs, error))
        return false;
    const size_t dropped = drop_unfit(state->setup, &inputs);
    if (dropped &&
        !draw_round_within(format, state->options.seed, round, dropped,
                           slow_inputs_reach(state->setup->slow), &arena, &inputs, error))
        return false;
    if (dropped)
        drop_unfit(state->setup, &inputs);
    inputs_order(format, &inputs);
    return try_inputs(worker, state, &(InputList){.inputs = inputs.items, .count = inputs.count},
                      error);
}

static bool still_searching(HuntState *state) {
    return !state->findings.smallest && hunt_state_goes_on(state);
}

static bool try_rounds(HuntState *state, size_t from, size_t to, size_t at_once, Error *error) {
    for (Wave wave = {state, from}; wave.first_round < to && still_searching(state);
         wave.first_round += at_once)
        if (!engine_each(state->setup->engine, at_once, try_round, &wave, error))
            return false;
    return true;
}

static bool try_input(HuntState *state, Str input, Error *error) {
    return try_inputs(engine_worker(state->setup->engine), state,
                      &(InputList){.inputs = &input, .count = 1}, error);
}

/* A setter's own tests reach corners that random inputs miss. */
static bool try_tests(HuntState *state, TestInputs tests, Error *error) {
    const size_t most = is_quick(state) ? QUICK_TEST_BYTES : MOST_TEST_BYTES;
    for (size_t i = 0; i < tests.count && still_searching(state); i++) {
        const Data test = tests.items[i];
        AUTO(buf_free) Buf input = {0};
        Error unfit;
        if (test.path ? !file_read(test.path, most, &input, &unfit) : test.bytes.len > most)
            continue;
        if (!test.path)
            buf_add(&input, test.bytes);
        buf_replace(&input, "\r\n", "\n");
        const InputFormat *format = state->setup->problem.input;
        if ((!format || input_format_validate(format, "test", buf_str(&input), &unfit)) &&
            !try_input(state, buf_str(&input), error))
            return false;
    }
    return true;
}

typedef struct {
    HuntState *state;
    uint64_t deadline_us, patient_until_us;
    unsigned passed; /* trials since the last that failed */
    Error error;
} Shrinking;

static ShrinkResult try_simpler(Str input, void *context) {
    Shrinking *shrinking = context;
    HuntState *state = shrinking->state;
    Error error;
    if (!guess_check_resembles(&state->setup->guesses, input))
        return hunt_state_goes_on(state) ? SHRINK_PASSES : SHRINK_STOP;
    if (shrinking->passed++ < PATIENT_TRIALS && state->findings.smallest->verdict != VERDICT_TLE)
        state->deadline_us = MAX(state->deadline_us, shrinking->patient_until_us);
    else
        state->deadline_us = shrinking->deadline_us;
    if (!try_input(state, input, &error)) {
        shrinking->error = error;
        return SHRINK_STOP;
    }
    if (str_equal(state->findings.smallest->input, input)) {
        shrinking->passed = 0;
        return SHRINK_FAILS;
    }
    return hunt_state_goes_on(state) ? SHRINK_PASSES : SHRINK_STOP;
}

typedef bool ShrinkMethod(const InputFormat *format, Buf *input, ShrinkTest *attempt, void *context,
                          Error *error);

/* Takes `least_ms` even if the budget is spent: an input that was not shrunk helps nobody. */
static bool shrink_with(HuntState *state, ShrinkMethod *method, uint32_t least_ms, Error *error) {
    if (!state->findings.smallest)
        return true;
    state->deadline_us = MAX(state->deadline_us, now_us() + least_ms * 1000ULL);
    state->findings.stop = STOP_FINISHED;
    AUTO(buf_free) Buf input = {0};
    buf_add(&input, state->findings.smallest->input);
    Shrinking shrinking = {state, state->deadline_us,
                           .patient_until_us = is_quick(state) ? now_us() + QUICK_SHRINK_US : 0};
    if (!method(state->setup->problem.input, &input, try_simpler, &shrinking, error))
        return false;
    state->deadline_us = shrinking.deadline_us;
    *error = shrinking.error;
    return !error->kind;
}

static bool shrink(HuntState *state, uint32_t least_ms, Error *error) {
    return shrink_with(state, input_format_shrink, least_ms, error);
}

static bool left_out_slow(const HuntSetup *setup) {
    return setup->slow && setup->slow->left_out;
}

static bool try_domain(HuntState *state, Error *error) {
    const Domain *domain = &state->setup->domain;
    InputList list = {
        .inputs = domain->inputs.items, .count = domain->inputs.count, .cached = true};
    if (!try_inputs_parallel(state, &list, error))
        return false;
    HuntResult *findings = &state->findings;
    findings->domain = list.count;
    findings->exhaustive = list.reached == list.count;
    findings->least =
        findings->smallest &&
        (findings->exhaustive || !hunt_state_is_smallest(state, list.inputs[list.reached]));
    if (findings->exhaustive)
        findings->stop = STOP_FINISHED;
    if (left_out_slow(state->setup))
        findings->exhaustive = findings->least = false;
    return true;
}

/* In a large domain, there may still be few inputs below the failure. */
static bool try_smaller(HuntState *state, size_t most, Error *error) {
    AUTO(domain_free) Domain smaller = {0};
    if (!input_format_enumerate_up_to(state->setup->problem.input, state->findings.smallest->input,
                                      most, &smaller, error))
        return error->kind == ERROR_USER;
    InputList list = {.inputs = smaller.inputs.items, .count = smaller.inputs.count};
    if (!try_inputs_parallel(state, &list, error))
        return false;
    state->findings.least =
        list.count && !left_out_slow(state->setup) &&
        (list.reached == list.count || !hunt_state_is_smallest(state, list.inputs[list.reached]));
    return true;
}

static bool may_finish_quickly(const HuntState *state) {
    return is_quick(state) && state->findings.smallest && !state->sweeper.obstacle;
}

/* Where its inputs are quick, the short hunt does not stop before the very smallest. It gives up
 * once it is `grace_ms` behind the pace that would get there. */
static bool finish_quickly(HuntState *state, uint32_t grace_ms, bool *finished, Error *error) {
    if (!hunt_setup_count_domain(state->setup, domain_within(QUICK_BUDGET_MS, false), error))
        return false;
    const Domain *domain = &state->setup->domain;
    if (!domain->listed)
        return true;
    size_t smaller = 0;
    for (size_t end = domain->inputs.count; smaller < end;) {
        const size_t middle = (smaller + end) / 2;
        if (hunt_state_is_smallest(state, domain->inputs.items[middle]))
            smaller = middle + 1;
        else
            end = middle;
    }
    state->deadline_us = now_us() + grace_ms * 1000ULL;
    state->findings.stop = STOP_FINISHED;
    state->earned_us = (uint32_t)(QUICK_PROOF_US / (smaller + 1));
    state->sweeper.one_run = true;
    const bool tried = try_domain(state, error);
    state->sweeper.one_run = false;
    *finished = state->findings.least;
    state->findings.least = state->findings.exhaustive = false;
    state->earned_us = 0;
    return tried;
}

/* Leaves the next step half of the time, and gives the deadline for end_step. */
static uint64_t begin_step(HuntState *state) {
    const uint64_t deadline_us = state->deadline_us;
    state->deadline_us = MIN(deadline_us, now_us() + state->options.budget_ms * 1000ULL / 2);
    return deadline_us;
}

static void end_step(HuntState *state, uint64_t deadline_us) {
    state->deadline_us = deadline_us;
    state->findings.stop = STOP_FINISHED;
}

/* Random inputs find a common failure at once. Only the domain, tried in order, finds a rare one
 * and proves which is the smallest. */
static bool search(HuntState *state, TestInputs tests, Error *error) {
    const uint32_t budget_ms = state->options.budget_ms;
    const uint64_t deadline_us = begin_step(state); /* so a slow program still meets the tests */
    if (!try_rounds(state, 0, CYCLE_ROUNDS, FIRST_WAVE_ROUNDS, error))
        return false;
    end_step(state, deadline_us);
    /* Each step of shrinking takes two processes, so it is often quicker to try all inputs. */
    bool finished = false;
    if (!try_tests(state, tests, error) ||
        (may_finish_quickly(state) && !finish_quickly(state, FIRST_GRACE_MS, &finished, error)))
        return false;
    if (finished)
        return true;
    state->deadline_us = deadline_us;
    if (!shrink(state, budget_ms / 5, error))
        return false;
    if (may_finish_quickly(state))
        return finish_quickly(state, QUICK_BUDGET_MS, &finished, error);
    if (!hunt_state_goes_on(state))
        return true;
    /* Listing takes time too, so late in the search only a smaller domain is worth it. */
    const uint64_t left_ms = (state->deadline_us - MIN(now_us(), state->deadline_us)) / 1000;
    const size_t most =
        domain_within((uint32_t)MIN(2 * left_ms + 1, budget_ms), state->sweeper.obstacle);
    const Domain *domain = &state->setup->domain;
    const bool counted = state->setup->domain_counted;
    if (state->findings.smallest &&
        (!hunt_setup_count_domain(state->setup, MIN(most, SMALL_DOMAIN), error) ||
         (!domain->listed && !try_smaller(state, MIN(most, SMALL_DOMAIN) / SMALLER_SHARE, error))))
        return false;
    if (state->findings.least || !hunt_state_goes_on(state))
        return true;
    /* Only now is a large domain worth listing. */
    if (!counted && !domain->listed && most > SMALL_DOMAIN)
        state->setup->domain_counted = false;
    if (!hunt_setup_count_domain(state->setup, most, error))
        return false;
    /* Otherwise a slow program would spend its time on the small inputs alone. */
    if (domain->listed &&
        (state->findings.smallest || !state->sweeper.obstacle || domain->inputs.count <= budget_ms))
        return try_domain(state, error);
    return state->findings.smallest ||
           (try_rounds(state, CYCLE_ROUNDS, SIZE_MAX, CYCLE_ROUNDS, error) &&
            shrink(state, budget_ms / 5, error));
}

/* A test is known to be valid, and mostly stays so when parts are cut out. Its values change only
 * if it is still too long to read. */
static bool search_guessed(HuntState *state, TestInputs tests, Error *error) {
    const uint32_t least_ms = state->options.budget_ms / 5;
    const uint64_t deadline_us = begin_step(state);
    const bool restarted = state->findings.smallest; /* with a failure that is no test */
    if (!try_tests(state, tests, error))
        return false;
    end_step(state, deadline_us);
    if (restarted || !state->findings.smallest)
        return search(state, (TestInputs){0}, error);
    return shrink_with(state, input_format_cut, least_ms, error) &&
           (state->findings.smallest->input.len <= READABLE_BYTES ||
            shrink(state, least_ms, error));
}

/* After a restart the declaration that was read off the generator's inputs is still there. */
static bool search_generated(HuntState *state, TestInputs tests, Arena *arena, Error *error) {
    bool goes_on = true;
    if (!state->setup->problem.assumed.packed && !try_generator(state, arena, &goes_on, error))
        return false;
    if (goes_on || state->findings.smallest)
        return !goes_on || search(state, tests, error);
    /* The tests come last, so that they do not widen what the generator's inputs show. */
    state->deadline_us = now_us() + state->options.budget_ms * 1000ULL / 10;
    state->findings.stop = STOP_FINISHED;
    const bool tried = try_tests(state, tests, error);
    state->findings.stop = STOP_BUDGET;
    return tried;
}

static bool try_all(HuntState *state, Error *error) {
    if (!try_domain(state, error))
        return false;
    if (state->findings.stop != STOP_TIMEOUTS || state->findings.least)
        return true;
    /* Shrinking repeats inputs, so it stays out of the counts. */
    HuntResult counted = state->findings;
    const HuntOptions options = state->options;
    state->options = (HuntOptions){0};
    state->deadline_us = MIN(state->deadline_us, now_us() + USUAL_BUDGET_MS * 1000ULL / 2);
    const bool shrunk = shrink(state, 0, error);
    counted.smallest = state->findings.smallest;
    state->findings = counted;
    state->options = options;
    return shrunk;
}

static bool require_listed(HuntSetup *setup, Error *error) {
    if (!hunt_setup_count_domain(setup, MOST_DOMAIN, error))
        return false;
    if (setup->domain.listed)
        return true;
    AUTO(arena_free) Arena arena = {0};
    const Message size = domain_size(&arena, &setup->domain);
    return fail_user(error,
                     "%s has %p inputs, too many for --all, which takes at most %s in 256MB; "
                     "without --all, the hunt tries random ones",
                     setup->problem.name, &size, format_count(MOST_DOMAIN).text);
}

/* Says why, if no input can be made. */
static bool require_inputs(const HuntState *state, Error *error) {
    const Problem *problem = &state->setup->problem;
    if (state->findings.tried || state->findings.smallest)
        return true;
    if (left_out_slow(state->setup))
        return fail_user(error,
                         "the reference %s needs more than %s even for the smallest inputs; "
                         "give it smaller ones with --generator, or more time with --for",
                         problem->reference, format_duration(state->setup->slow->limit_ms).text);
    if (state->setup->unanswered) {
        *error = state->setup->reference_failure;
        return false;
    }
    if (!problem->input)
        return true;
    if (state->findings.exhaustive)
        return fail_user(error, "%s has no input that is valid and not skipped", problem->name);
    AUTO(buf_free) Buf input = {0};
    return input_format_generate(problem->input, &(Draw){0}, &input, error);
}

static bool search_as_asked(HuntState *state, TestInputs tests, Arena *arena, Error *error) {
    if (state->options.all)
        return try_all(state, error);
    if (state->options.generator)
        return search_generated(state, tests, arena, error);
    return guess_check_is_needed(&state->setup->guesses) ? search_guessed(state, tests, error)
                                                         : search(state, tests, error);
}

static bool fails_trial(const HuntSetup *setup, const Program *program) {
    Worker *worker = engine_worker(setup->engine);
    AUTO(arena_free) Arena arena = {0};
    return !guess_trial_upholds(worker, &setup->guesses, guess_trial_run(worker, setup, &arena),
                                program);
}

bool hunt_program(HuntSetup *setup, const Program *program, TestInputs tests,
                  const HuntOptions *options, Arena *arena, HuntResult *findings, Error *error) {
    if (options->all && !require_listed(setup, error))
        return false;
    const bool guess_failed = fails_trial(setup, program);
    AUTO(hunt_state_close) HuntState state = {0};
    hunt_state_open(&state, setup, program, options);
    AUTO(observations_free) Observations observations = {0};
    state.observations = options->all && options->finds_pattern ? &observations : NULL;
    do {
        if (!(guess_failed ? try_tests(&state, tests, error)
                           : search_as_asked(&state, tests, arena, error)))
            return false;
    } while (hunt_state_restart(&state));
    if (!require_inputs(&state, error))
        return false;

    *findings = state.findings;
    findings->counted = options->all;
    findings->assumed = setup->problem.assumed;
    findings->distrusted = setup->distrusted;
    findings->guess_failed = guess_failed;
    findings->exhaustive &= !setup->distrusted;
    findings->unanswered = setup->unanswered;
    findings->slow_ms = left_out_slow(setup) ? setup->slow->limit_ms / 4 : 0;
    findings->generator = options->generator;
    if (findings->obstacle == OBSTACLE_CALL)
        findings->call = arena_strdup(arena, state.sweeper.call);
    if (!findings->smallest)
        return true;
    /* A restart may have left the smallest failure out of the counts. */
    findings->failed = MAX(findings->failed, 1);
    findings->tried = MAX(findings->tried, 1);
    Counterexample *smallest = counterexample_copy(arena, findings->smallest);
    findings->smallest = smallest;
    return hunt_setup_complete(engine_worker(setup->engine), setup, program, arena, smallest,
                               error) &&
           (!options->finds_pattern || !setup->problem.input || guess_failed ||
            survey_failures(&state, arena, &findings->pattern, error));
}
