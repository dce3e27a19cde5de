#include "hunt/try_inputs.h"

#include "base/interrupt.h"
#include "base/rng.h"
#include "hunt/reference_answers.h"

enum {
    CASES_FOR_EACH_SAMPLE = 1024,
    /* A list is cut into enough parts to keep all workers busy, each long enough to pay for the
     * start of a sweep. */
    FEWEST_PARTS = 8,
    PARTS = 64,
    SHORT_PART = 64,
    LONGEST_PART = 4096,
};

typedef struct {
    Worker *worker;
    HuntState *state;
    InputList *input_list;
    VEC(Case) cases;
    VEC(Str) inputs; /* of the cases */
    size_t next;     /* the first case without a verdict */
    bool stuck;      /* no verdict can be had for that one */
    Sweep sweep;
} Bout;

static void bout_free(Bout *bout) {
    free(bout->cases.items);
    free(bout->inputs.items);
    sweep_free(&bout->sweep);
}

/* Replaces the cases with the next `count` inputs of the lineup, as far as they are admitted. */
static bool admit_cases(Bout *bout, const Answer *answers, size_t count, Error *error) {
    const Problem *problem = &bout->state->setup->problem;
    bout->cases.count = bout->inputs.count = bout->next = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t place = bout->input_list->reached + i;
        const Str input = bout->input_list->inputs[place];
        Truth skipped = TRUTH_YES;
        if (answers[i].valid && !input_skipped(problem, input, &answers[i].text, &skipped, error))
            return false;
        if (skipped == TRUTH_YES)
            continue;
        VEC_PUSH(&bout->cases, (Case){.place = place, .input = input, .answer = answers[i].text});
        VEC_PUSH(&bout->inputs, input);
    }
    return true;
}

/* The verdict is VERDICT_NONE if the run proves nothing. */
static bool judge_fresh(Bout *bout, const Case *tried, Verdict *verdict, Error *error) {
    HuntState *state = bout->state;
    AUTO(arena_free) Arena arena = {0};
    Counterexample example;
    if (!hunt_setup_compare(bout->worker, state->setup, state->sweeper.program, tried->input,
                            tried->answer, &arena, &example, error))
        return false;
    const bool unproven = example.verdict == VERDICT_TLE && state->setup->timeouts_void;
    *verdict = unproven ? VERDICT_NONE : example.verdict;
    if (!unproven && example.verdict != VERDICT_AC)
        hunt_state_offer(state, &example);
    return true;
}

static bool judge_swept(Bout *bout, const SweptRun *run, Case *tried, Error *error) {
    const HuntSetup *setup = bout->state->setup;
    const TestCase test = hunt_setup_case(setup, tried->input, tried->answer);
    if (run->crashed || (run->exit_status && setup->problem.rules.exit_status_is_error))
        tried->verdict = VERDICT_RE;
    else if (str_equal(run->output, tried->answer))
        tried->verdict = VERDICT_AC;
    else
        return test_runner_compare(bout->worker, setup->runner, &test, run->output, &tried->verdict,
                                   error);
    return true;
}

/* Makes the verdicts of the next `count` cases final. */
static void settle(Bout *bout, size_t count, size_t confirmed) {
    const Case *cases = &bout->cases.items[bout->next];
    for (size_t i = 0; i < count && bout->input_list->failed; i++)
        bout->input_list->failed[cases[i].place] = cases[i].verdict != VERDICT_AC;
    hunt_state_count(bout->state, cases, count, confirmed);
    bout->next += count;
}

static bool confirm(Bout *bout, const Case *swept, size_t *confirmed, Error *error) {
    Verdict verdict;
    if (!judge_fresh(bout, swept, &verdict, error))
        return false;
    if (verdict != VERDICT_NONE && (verdict == VERDICT_AC) != (swept->verdict == VERDICT_AC))
        bout->state->sweeper.obstacle = OBSTACLE_DISAGREED;
    else
        ++*confirmed;
    return true;
}

/* Repeats in fresh processes the first failure, if it may be shown, and a random sample. */
static bool confirm_sweep(Bout *bout, size_t count, size_t *confirmed, Error *error) {
    const Case *cases = &bout->cases.items[bout->next];
    size_t first = 0;
    while (first < count && cases[first].verdict == VERDICT_AC)
        first++;
    if (first < count && hunt_state_would_lead(bout->state, cases[first].input) &&
        !confirm(bout, &cases[first], confirmed, error))
        return false;
    /* Each program gets a sample of its own. */
    Rng rng = {0};
    memcpy(&rng.state, bout->state->sweeper.program->key.bytes, sizeof rng.state);
    rng.state += bout->state->options.seed + cases->place;
    for (size_t covered = 0; covered < count; covered += CASES_FOR_EACH_SAMPLE)
        if (!confirm(bout, &cases[rng_below(&rng, count)], confirmed, error))
            return false;
    return true;
}

static bool try_swept(Bout *bout, Error *error) {
    HuntState *state = bout->state;
    if (!sweep_run(bout->worker, &state->sweeper, &bout->inputs.items[bout->next],
                   bout->cases.count - bout->next, &bout->sweep, error))
        return false;
    size_t count = 0, confirmed = 0;
    for (bool wanted = true; wanted && count < bout->sweep.runs.count; count++) {
        Case *tried = &bout->cases.items[bout->next + count];
        if (!judge_swept(bout, &bout->sweep.runs.items[count], tried, error))
            return false;
        /* A checker takes a process for each output, which may be long in all. */
        wanted = (tried->verdict == VERDICT_AC || state->options.all) &&
                 (!state->setup->problem.checker.source || hunt_state_goes_on(state));
    }
    if (count && !confirm_sweep(bout, count, &confirmed, error))
        return false;
    settle(bout, count, confirmed);
    return true;
}

static bool try_fresh(Bout *bout, Error *error) {
    Case *tried = &bout->cases.items[bout->next];
    if (!judge_fresh(bout, tried, &tried->verdict, error))
        return false;
    bout->stuck = tried->verdict == VERDICT_NONE;
    settle(bout, !bout->stuck, 0);
    return true;
}

static bool try_cases(Bout *bout, Error *error) {
    while (bout->next < bout->cases.count && !bout->stuck &&
           hunt_state_wants(bout->state, bout->inputs.items[bout->next])) {
        const bool fresh = bout->sweep.fresh_next > 0;
        bout->sweep.fresh_next -= fresh;
        if (!keep_going(error) || !(fresh ? try_fresh : try_swept)(bout, error))
            return false;
    }
    return true;
}

bool try_inputs(Worker *worker, HuntState *state, InputList *input_list, Error *error) {
    input_list->reached = 0;
    if (!input_list->count || !hunt_state_wants(state, input_list->inputs[0]))
        return true;
    AUTO(bout_free) Bout bout = {.worker = worker, .state = state, .input_list = input_list};
    AUTO(answers_close)
    Answers answers = {
        .setup = state->setup, .inputs = input_list->inputs, .count = input_list->count};
    if (input_list->cached)
        answers_use_cache(&answers);
    do {
        size_t count;
        const Answer *known = answers_from(worker, &answers, input_list->reached, &count, error);
        if (!known || !admit_cases(&bout, known, count, error) || !try_cases(&bout, error))
            return false;
        if (bout.next < bout.cases.count) {
            input_list->reached = bout.cases.items[bout.next].place;
            return true;
        }
        input_list->reached += count;
    } while (input_list->reached < input_list->count &&
             hunt_state_wants(state, input_list->inputs[input_list->reached]));
    return true;
}

typedef struct {
    HuntState *state;
    VEC(InputList) parts;
} Division;

static bool run_part(Worker *worker, size_t index, void *context, Error *error) {
    const Division *division = context;
    /* From both ends in turn, so that a slow program meets its timeouts early, not after hours. */
    if (division->state->options.all)
        index = index % 2 ? division->parts.count - 1 - index / 2 : index / 2;
    return try_inputs(worker, division->state, &division->parts.items[index], error);
}

static size_t part_length(size_t count) {
    const size_t shortest = MIN(count / FEWEST_PARTS + 1, SHORT_PART);
    return MIN(MAX(count / PARTS + 1, shortest), LONGEST_PART);
}

bool try_inputs_parallel(HuntState *state, InputList *input_list, Error *error) {
    AUTO(arena_free) Arena arena = {0};
    Division division = {.state = state};
    const size_t length = part_length(input_list->count);
    for (size_t from = 0; from < input_list->count; from += length)
        ARENA_PUSH(&arena, &division.parts,
                   (InputList){.inputs = input_list->inputs + from,
                               .count = MIN(length, input_list->count - from),
                               .cached = input_list->cached,
                               .failed = input_list->failed ? input_list->failed + from : NULL});
    if (!engine_each(state->setup->engine, division.parts.count, run_part, &division, error))
        return false;
    input_list->reached = 0;
    for (size_t i = 0; i < division.parts.count && input_list->reached == i * length; i++)
        input_list->reached += division.parts.items[i].reached;
    return true;
}
