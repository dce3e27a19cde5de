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
    Chase *chase;
    Lineup *lineup;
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
    const Problem *problem = &bout->chase->ground->problem;
    bout->cases.count = bout->inputs.count = bout->next = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t place = bout->lineup->reached + i;
        const Str input = bout->lineup->inputs[place];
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
    Chase *chase = bout->chase;
    AUTO(arena_free) Arena arena = {0};
    Counterexample example;
    if (!ground_compare(bout->worker, chase->ground, chase->sweeper.program, tried->input,
                        tried->answer, &arena, &example, error))
        return false;
    const bool unproven = example.verdict == VERDICT_TLE && chase->ground->timeouts_void;
    *verdict = unproven ? VERDICT_NONE : example.verdict;
    if (!unproven && example.verdict != VERDICT_AC)
        chase_offer(chase, &example);
    return true;
}

static bool judge_swept(Bout *bout, const SweptRun *run, Case *tried, Error *error) {
    const Ground *ground = bout->chase->ground;
    const TestCase test = ground_case(ground, tried->input, tried->answer);
    if (run->crashed || (run->exit_status && ground->problem.rules.exit_status_is_error))
        tried->verdict = VERDICT_RE;
    else if (str_equal(run->output, tried->answer))
        tried->verdict = VERDICT_AC;
    else
        return referee_compare(bout->worker, ground->referee, &test, run->output, &tried->verdict,
                               error);
    return true;
}

/* Makes the verdicts of the next `count` cases final. */
static void settle(Bout *bout, size_t count, size_t confirmed) {
    const Case *cases = &bout->cases.items[bout->next];
    for (size_t i = 0; i < count && bout->lineup->failed; i++)
        bout->lineup->failed[cases[i].place] = cases[i].verdict != VERDICT_AC;
    chase_count(bout->chase, cases, count, confirmed);
    bout->next += count;
}

static bool confirm(Bout *bout, const Case *swept, size_t *confirmed, Error *error) {
    Verdict verdict;
    if (!judge_fresh(bout, swept, &verdict, error))
        return false;
    if (verdict != VERDICT_NONE && (verdict == VERDICT_AC) != (swept->verdict == VERDICT_AC))
        bout->chase->sweeper.obstacle = OBSTACLE_DISAGREED;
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
    if (first < count && chase_would_lead(bout->chase, cases[first].input) &&
        !confirm(bout, &cases[first], confirmed, error))
        return false;
    /* Each program gets a sample of its own. */
    Rng rng = {0};
    memcpy(&rng.state, bout->chase->sweeper.program->key.bytes, sizeof rng.state);
    rng.state += bout->chase->options.seed + cases->place;
    for (size_t covered = 0; covered < count; covered += CASES_FOR_EACH_SAMPLE)
        if (!confirm(bout, &cases[rng_below(&rng, count)], confirmed, error))
            return false;
    return true;
}

static bool try_swept(Bout *bout, Error *error) {
    Chase *chase = bout->chase;
    if (!sweep_run(bout->worker, &chase->sweeper, &bout->inputs.items[bout->next],
                   bout->cases.count - bout->next, &bout->sweep, error))
        return false;
    size_t count = 0, confirmed = 0;
    for (bool wanted = true; wanted && count < bout->sweep.runs.count; count++) {
        Case *tried = &bout->cases.items[bout->next + count];
        if (!judge_swept(bout, &bout->sweep.runs.items[count], tried, error))
            return false;
        /* A checker takes a process for each output, which may be long in all. */
        wanted = (tried->verdict == VERDICT_AC || chase->options.all) &&
                 (!chase->ground->problem.checker.source || chase_goes_on(chase));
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
           chase_wants(bout->chase, bout->inputs.items[bout->next])) {
        const bool fresh = bout->sweep.fresh_next > 0;
        bout->sweep.fresh_next -= fresh;
        if (!keep_going(error) || !(fresh ? try_fresh : try_swept)(bout, error))
            return false;
    }
    return true;
}

bool trial_run(Worker *worker, Chase *chase, Lineup *lineup, Error *error) {
    lineup->reached = 0;
    if (!lineup->count || !chase_wants(chase, lineup->inputs[0]))
        return true;
    AUTO(bout_free) Bout bout = {.worker = worker, .chase = chase, .lineup = lineup};
    AUTO(answers_close)
    Answers answers = {.ground = chase->ground, .inputs = lineup->inputs, .count = lineup->count};
    if (lineup->cached)
        answers_use_cache(&answers);
    do {
        size_t count;
        const Answer *known = answers_from(worker, &answers, lineup->reached, &count, error);
        if (!known || !admit_cases(&bout, known, count, error) || !try_cases(&bout, error))
            return false;
        if (bout.next < bout.cases.count) {
            lineup->reached = bout.cases.items[bout.next].place;
            return true;
        }
        lineup->reached += count;
    } while (lineup->reached < lineup->count &&
             chase_wants(chase, lineup->inputs[lineup->reached]));
    return true;
}

typedef struct {
    Chase *chase;
    VEC(Lineup) parts;
} Division;

static bool run_part(Worker *worker, size_t index, void *context, Error *error) {
    const Division *division = context;
    /* From both ends in turn, so that a slow program meets its timeouts early, not after hours. */
    if (division->chase->options.all)
        index = index % 2 ? division->parts.count - 1 - index / 2 : index / 2;
    return trial_run(worker, division->chase, &division->parts.items[index], error);
}

static size_t part_length(size_t count) {
    const size_t shortest = MIN(count / FEWEST_PARTS + 1, SHORT_PART);
    return MIN(MAX(count / PARTS + 1, shortest), LONGEST_PART);
}

bool trial_run_parallel(Chase *chase, Lineup *lineup, Error *error) {
    AUTO(arena_free) Arena arena = {0};
    Division division = {.chase = chase};
    const size_t length = part_length(lineup->count);
    for (size_t from = 0; from < lineup->count; from += length)
        ARENA_PUSH(&arena, &division.parts,
                   (Lineup){.inputs = lineup->inputs + from,
                            .count = MIN(length, lineup->count - from),
                            .cached = lineup->cached,
                            .failed = lineup->failed ? lineup->failed + from : NULL});
    if (!engine_each(chase->ground->engine, division.parts.count, run_part, &division, error))
        return false;
    lineup->reached = 0;
    for (size_t i = 0; i < division.parts.count && lineup->reached == i * length; i++)
        lineup->reached += division.parts.items[i].reached;
    return true;
}
