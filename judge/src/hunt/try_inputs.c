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
    InputList *list;
    VEC(HuntCase) cases;
    VEC(Str) inputs; /* of the cases */
    size_t next;     /* the first case without a verdict */
    bool stuck;      /* no verdict can be had for that one */
    Sweep sweep;
} ListRun;

static void list_run_free(ListRun *list_run) {
    free(list_run->cases.items);
    free(list_run->inputs.items);
    sweep_free(&list_run->sweep);
}

/* Replaces the cases with the next `count` inputs of the list, as far as they are admitted. */
static bool admit_cases(ListRun *list_run, const Answer *answers, size_t count, Error *error) {
    const Problem *problem = &list_run->state->setup->problem;
    list_run->cases.count = list_run->inputs.count = list_run->next = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t place = list_run->list->reached + i;
        const Str input = list_run->list->inputs[place];
        Truth skipped = TRUTH_YES;
        if (answers[i].valid && !input_skipped(problem, input, &answers[i].text, &skipped, error))
            return false;
        if (skipped == TRUTH_YES)
            continue;
        VEC_PUSH(&list_run->cases,
                 (HuntCase){.place = place, .input = input, .answer = answers[i].text});
        VEC_PUSH(&list_run->inputs, input);
    }
    return true;
}

/* A failure on an input that is probably forbidden is none. */
static bool excuse(const ListRun *list_run, const HuntCase *tried, Verdict *verdict, Error *error) {
    bool trusted = true;
    if (*verdict != VERDICT_AC && !list_run->state->options.trusts_reference &&
        !hunt_setup_trusts(list_run->worker, list_run->state->setup,
                           list_run->state->sweeper.program, tried->input, tried->answer, &trusted,
                           error))
        return false;
    *verdict = trusted ? *verdict : VERDICT_AC;
    return true;
}

/* After an error in judging. A checker may give up on an input that the statement forbids, and the
 * case then passes. */
static bool excuse_checker(const ListRun *list_run, Verdict *verdict) {
    HuntSetup *setup = list_run->state->setup;
    if (!guess_check_blames_input(list_run->worker, &setup->guesses, &setup->reference))
        return false;
    setup->distrusted = true;
    *verdict = VERDICT_AC;
    return true;
}

/* The verdict is VERDICT_NONE if the run proves nothing. */
static bool judge_fresh(ListRun *list_run, const HuntCase *tried, Verdict *verdict, Error *error) {
    HuntState *state = list_run->state;
    AUTO(arena_free) Arena arena = {0};
    Counterexample example;
    if (!hunt_setup_compare(list_run->worker, state->setup, state->sweeper.program, tried->input,
                            tried->answer, &arena, &example, error))
        return excuse_checker(list_run, verdict);
    if (!excuse(list_run, tried, &example.verdict, error))
        return false;
    const bool unproven = example.verdict == VERDICT_TLE && state->setup->ignores_timeouts;
    *verdict = unproven ? VERDICT_NONE : example.verdict;
    if (!unproven && example.verdict != VERDICT_AC)
        hunt_state_offer(state, &example);
    return true;
}

static bool judge_swept(ListRun *list_run, const SweptRun *run, HuntCase *tried, Error *error) {
    const HuntSetup *setup = list_run->state->setup;
    const TestCase test = hunt_setup_case(setup, tried->input, tried->answer);
    if (run->crashed || (run->exit_status && setup->problem.rules.exit_status_is_error))
        tried->verdict = VERDICT_RE;
    else if (str_equal(run->output, tried->answer))
        tried->verdict = VERDICT_AC;
    else
        return test_runner_compare(list_run->worker, setup->runner,
                                   list_run->state->sweeper.program, &test, run->output,
                                   &tried->verdict, error) ||
               excuse_checker(list_run, &tried->verdict);
    return true;
}

/* Makes the verdicts of the next `count` cases final. */
static void settle(ListRun *list_run, size_t count, size_t confirmed) {
    const HuntCase *cases = &list_run->cases.items[list_run->next];
    for (size_t i = 0; i < count && list_run->list->failed; i++)
        list_run->list->failed[cases[i].place] = cases[i].verdict != VERDICT_AC;
    hunt_state_count(list_run->state, cases, count, confirmed);
    list_run->next += count;
}

static bool confirm(ListRun *list_run, const HuntCase *swept, size_t *confirmed, Error *error) {
    Verdict verdict;
    if (!judge_fresh(list_run, swept, &verdict, error))
        return false;
    if (verdict != VERDICT_NONE && (verdict == VERDICT_AC) != (swept->verdict == VERDICT_AC))
        list_run->state->sweeper.obstacle = OBSTACLE_DISAGREED;
    else
        ++*confirmed;
    return true;
}

/* Repeats in fresh processes the first failure, if it may be shown, and a random sample. */
static bool confirm_sweep(ListRun *list_run, size_t count, size_t *confirmed, Error *error) {
    const HuntCase *cases = &list_run->cases.items[list_run->next];
    size_t first = 0;
    while (first < count && cases[first].verdict == VERDICT_AC)
        first++;
    if (first < count && hunt_state_is_smallest(list_run->state, cases[first].input) &&
        !confirm(list_run, &cases[first], confirmed, error))
        return false;
    /* Each program gets a sample of its own. */
    Rng rng = {0};
    memcpy(&rng.state, list_run->state->sweeper.program->key.bytes, sizeof rng.state);
    rng.state += list_run->state->options.seed + cases->place;
    for (size_t covered = 0; covered < count; covered += CASES_FOR_EACH_SAMPLE)
        if (!confirm(list_run, &cases[rng_below(&rng, count)], confirmed, error))
            return false;
    return true;
}

static bool try_swept(ListRun *list_run, Error *error) {
    HuntState *state = list_run->state;
    if (!sweep_run(list_run->worker, &state->sweeper, &list_run->inputs.items[list_run->next],
                   list_run->cases.count - list_run->next, &list_run->sweep, error))
        return false;
    size_t count = 0, confirmed = 0;
    for (bool wanted = true; wanted && count < list_run->sweep.runs.count; count++) {
        HuntCase *tried = &list_run->cases.items[list_run->next + count];
        if (!judge_swept(list_run, &list_run->sweep.runs.items[count], tried, error) ||
            !excuse(list_run, tried, &tried->verdict, error))
            return false;
        /* A checker takes a process for each output, which may be long in all. */
        wanted = (tried->verdict == VERDICT_AC || state->options.all) &&
                 (!state->setup->problem.checker.source || hunt_state_goes_on(state));
    }
    if (count && !confirm_sweep(list_run, count, &confirmed, error))
        return false;
    settle(list_run, count, confirmed);
    return true;
}

static bool try_fresh(ListRun *list_run, Error *error) {
    HuntCase *tried = &list_run->cases.items[list_run->next];
    if (!judge_fresh(list_run, tried, &tried->verdict, error))
        return false;
    list_run->stuck = tried->verdict == VERDICT_NONE;
    settle(list_run, !list_run->stuck, 0);
    return true;
}

static bool try_cases(ListRun *list_run, Error *error) {
    while (list_run->next < list_run->cases.count && !list_run->stuck &&
           hunt_state_wants(list_run->state, list_run->inputs.items[list_run->next])) {
        const bool fresh = list_run->sweep.fresh_next > 0;
        list_run->sweep.fresh_next -= fresh;
        if (!keep_going(error) || !(fresh ? try_fresh : try_swept)(list_run, error))
            return false;
    }
    return true;
}

bool try_inputs(Worker *worker, HuntState *state, InputList *list, Error *error) {
    list->reached = 0;
    if (!list->count || !hunt_state_wants(state, list->inputs[0]))
        return true;
    AUTO(list_run_free) ListRun list_run = {.worker = worker, .state = state, .list = list};
    AUTO(answers_close)
    Answers answers = {.setup = state->setup, .inputs = list->inputs, .count = list->count};
    if (list->cached)
        answers_use_cache(&answers);
    do {
        size_t count;
        const Answer *known = answers_from(worker, &answers, list->reached, &count, error);
        if (!known || !admit_cases(&list_run, known, count, error) || !try_cases(&list_run, error))
            return false;
        if (list_run.next < list_run.cases.count) {
            list->reached = list_run.cases.items[list_run.next].place;
            return true;
        }
        list->reached += count;
    } while (list->reached < list->count && hunt_state_wants(state, list->inputs[list->reached]));
    return true;
}

typedef struct {
    HuntState *state;
    VEC(InputList) parts;
} ListParts;

static bool run_part(Worker *worker, size_t index, void *context, Error *error) {
    const ListParts *split = context;
    /* From both ends in turn, so that a slow program meets its timeouts early, not after hours. */
    if (split->state->options.all)
        index = index % 2 ? split->parts.count - 1 - index / 2 : index / 2;
    return try_inputs(worker, split->state, &split->parts.items[index], error);
}

static size_t part_length(size_t count) {
    const size_t shortest = MIN(count / FEWEST_PARTS + 1, SHORT_PART);
    return MIN(MAX(count / PARTS + 1, shortest), LONGEST_PART);
}

bool try_inputs_parallel(HuntState *state, InputList *list, Error *error) {
    AUTO(arena_free) Arena arena = {0};
    ListParts split = {.state = state};
    const size_t length = part_length(list->count);
    for (size_t from = 0; from < list->count; from += length)
        ARENA_PUSH(&arena, &split.parts,
                   (InputList){.inputs = list->inputs + from,
                               .count = MIN(length, list->count - from),
                               .cached = list->cached,
                               .failed = list->failed ? list->failed + from : NULL});
    if (!engine_each(state->setup->engine, split.parts.count, run_part, &split, error))
        return false;
    list->reached = 0;
    for (size_t i = 0; i < split.parts.count && list->reached == i * length; i++)
        list->reached += split.parts.items[i].reached;
    return true;
}
