#include "hunt/hunt.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/units.h"
#include "hunt/random_inputs.h"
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
    BRIEF_TEST_BYTES = 64 * KIB,
};

size_t domain_within(uint32_t budget_ms, bool fresh) {
    const uint64_t pace = fresh ? LISTED_FOR_EACH_FRESH_MS : LISTED_FOR_EACH_MS;
    return MIN(budget_ms * pace, MOST_DOMAIN);
}

/* One large input could take all of a short hunt's time. */
static bool is_brief(const Chase *chase) {
    return chase->options.budget_ms <= BRIEF_BUDGET_MS;
}

typedef struct {
    Chase *chase;
    size_t first_round;
} Wave;

static bool try_round(Worker *worker, size_t index, void *context, Error *error) {
    const Wave *wave = context;
    Chase *chase = wave->chase;
    const Grammar *grammar = chase->ground->problem.input;
    const size_t round = wave->first_round + index;
    if (!chase_goes_on(chase) || (is_brief(chase) && round % LADDER_ROUNDS >= SMALL_ROUNDS))
        return true;
    size_t count = round < LADDER_ROUNDS ? FIRST_ROUND_INPUTS : LATER_ROUND_INPUTS;
    if (chase->sweeper.obstacle)
        count = FRESH_ROUND_INPUTS;
    AUTO(arena_free) Arena arena = {0};
    Inputs inputs = {0};
    if (!draw_round(grammar, chase->options.seed, round, count, &arena, &inputs, error))
        return false;
    inputs_order(grammar, &inputs);
    return trial_run(worker, chase, &(Lineup){.inputs = inputs.items, .count = inputs.count},
                     error);
}

static bool still_searching(Chase *chase) {
    return !chase->findings.smallest && chase_goes_on(chase);
}

static bool try_rounds(Chase *chase, size_t from, size_t to, size_t at_once, Error *error) {
    for (Wave wave = {chase, from}; wave.first_round < to && still_searching(chase);
         wave.first_round += at_once)
        if (!engine_each(chase->ground->engine, at_once, try_round, &wave, error))
            return false;
    return true;
}

static bool try_input(Chase *chase, Str input, Error *error) {
    return trial_run(engine_worker(chase->ground->engine), chase,
                     &(Lineup){.inputs = &input, .count = 1}, error);
}

/* A setter's own tests reach corners that random inputs miss. */
static bool try_tests(Chase *chase, TestInputs tests, Error *error) {
    const size_t most = is_brief(chase) ? BRIEF_TEST_BYTES : MOST_TEST_BYTES;
    for (size_t i = 0; i < tests.count && still_searching(chase); i++) {
        const Data test = tests.items[i];
        AUTO(buf_free) Buf input = {0};
        Error unfit;
        if (test.path ? !file_read(test.path, most, &input, &unfit) : test.bytes.len > most)
            continue;
        if (!test.path)
            buf_add(&input, test.bytes);
        buf_replace(&input, "\r\n", "\n");
        if (grammar_validate(chase->ground->problem.input, "test", buf_str(&input), &unfit) &&
            !try_input(chase, buf_str(&input), error))
            return false;
    }
    return true;
}

typedef struct {
    Chase *chase;
    Error error;
} Shrinking;

static Trial try_simpler(Str input, void *context) {
    Shrinking *shrinking = context;
    Chase *chase = shrinking->chase;
    Error error;
    if (!try_input(chase, input, &error)) {
        shrinking->error = error;
        return TRIAL_STOP;
    }
    if (str_equal(chase->findings.smallest->input, input))
        return TRIAL_FAILS;
    return chase_goes_on(chase) ? TRIAL_PASSES : TRIAL_STOP;
}

/* Takes `least_ms` even if the budget is spent: an input that was not shrunk helps nobody. */
static bool shrink(Chase *chase, uint32_t least_ms, Error *error) {
    if (!chase->findings.smallest)
        return true;
    chase->deadline_us = MAX(chase->deadline_us, now_us() + least_ms * 1000ULL);
    chase->findings.stop = STOP_FINISHED;
    AUTO(buf_free) Buf input = {0};
    buf_add(&input, chase->findings.smallest->input);
    Shrinking shrinking = {.chase = chase};
    if (!grammar_shrink(chase->ground->problem.input, &input, try_simpler, &shrinking, error))
        return false;
    *error = shrinking.error;
    return !error->kind;
}

static bool try_domain(Chase *chase, Error *error) {
    const Domain *domain = &chase->ground->domain;
    Lineup lineup = {.inputs = domain->inputs.items, .count = domain->inputs.count, .cached = true};
    if (!trial_run_parallel(chase, &lineup, error))
        return false;
    Findings *findings = &chase->findings;
    findings->domain = lineup.count;
    findings->exhaustive = lineup.reached == lineup.count;
    findings->least =
        findings->smallest &&
        (findings->exhaustive || !chase_would_lead(chase, lineup.inputs[lineup.reached]));
    if (findings->exhaustive)
        findings->stop = STOP_FINISHED;
    return true;
}

/* It gets half of the time, so that a slow program still meets the problem's tests. */
static bool try_first_ladder(Chase *chase, Error *error) {
    const uint64_t deadline_us = chase->deadline_us;
    const uint64_t half_us = chase->options.budget_ms * 1000ULL / 2;
    chase->deadline_us = MIN(deadline_us, now_us() + half_us);
    const bool tried = try_rounds(chase, 0, LADDER_ROUNDS, FIRST_WAVE_ROUNDS, error);
    chase->deadline_us = deadline_us;
    chase->findings.stop = STOP_FINISHED;
    return tried;
}

/* Random inputs find a common failure at once. Only the domain, tried in order, finds a rare one
 * and proves which is the smallest. */
static bool search(Chase *chase, TestInputs tests, Error *error) {
    const uint32_t budget_ms = chase->options.budget_ms;
    if (!try_first_ladder(chase, error) || !try_tests(chase, tests, error) ||
        !shrink(chase, budget_ms / 5, error))
        return false;
    if (!chase_goes_on(chase))
        return true;
    /* Listing takes time too, so late in the search only a smaller domain is worth it. */
    const uint64_t left_ms = (chase->deadline_us - MIN(now_us(), chase->deadline_us)) / 1000;
    const size_t most =
        domain_within((uint32_t)MIN(2 * left_ms + 1, budget_ms), chase->sweeper.obstacle);
    if (!ground_survey(chase->ground, most, error))
        return false;
    const Domain *domain = &chase->ground->domain;
    /* Otherwise a slow program would spend its time on the small inputs alone. */
    if (domain->listed &&
        (chase->findings.smallest || !chase->sweeper.obstacle || domain->inputs.count <= budget_ms))
        return try_domain(chase, error);
    return chase->findings.smallest ||
           (try_rounds(chase, LADDER_ROUNDS, SIZE_MAX, LADDER_ROUNDS, error) &&
            shrink(chase, budget_ms / 5, error));
}

static bool exhaust(Chase *chase, Error *error) {
    if (!try_domain(chase, error))
        return false;
    if (chase->findings.stop != STOP_TIMEOUTS || chase->findings.least)
        return true;
    /* Shrinking repeats inputs, so it stays out of the counts. */
    Findings counted = chase->findings;
    const HuntOptions options = chase->options;
    chase->options = (HuntOptions){0};
    chase->deadline_us = MIN(chase->deadline_us, now_us() + USUAL_BUDGET_MS * 1000ULL / 2);
    const bool shrunk = shrink(chase, 0, error);
    counted.smallest = chase->findings.smallest;
    chase->findings = counted;
    chase->options = options;
    return shrunk;
}

static bool require_listed(Ground *ground, Error *error) {
    if (!ground_survey(ground, MOST_DOMAIN, error))
        return false;
    if (ground->domain.listed)
        return true;
    AUTO_FREE char *size = domain_size_text(&ground->domain);
    return fail_user(error,
                     "%s has %s inputs, too many for --all, which takes at most %s in 256MB; "
                     "without --all, the hunt tries random ones",
                     ground->problem.name, size, format_count(MOST_DOMAIN).text);
}

/* Says why, if no input can be made. */
static bool require_inputs(const Chase *chase, Error *error) {
    const Problem *problem = &chase->ground->problem;
    if (chase->findings.tried || chase->findings.smallest)
        return true;
    if (chase->findings.exhaustive)
        return fail_user(error, "%s has no input that is valid and not skipped", problem->name);
    AUTO(buf_free) Buf input = {0};
    return grammar_generate(problem->input, &(Draw){0}, &input, error);
}

bool hunt_program(Ground *ground, const Program *program, TestInputs tests,
                  const HuntOptions *options, Arena *arena, Findings *findings, Error *error) {
    if (options->all && !require_listed(ground, error))
        return false;
    AUTO(chase_close) Chase chase = {0};
    chase_open(&chase, ground, program, options);
    do {
        if (!(options->all ? exhaust(&chase, error) : search(&chase, tests, error)))
            return false;
    } while (chase_restart(&chase));
    if (!require_inputs(&chase, error))
        return false;

    *findings = chase.findings;
    findings->counted = options->all;
    if (findings->obstacle == OBSTACLE_CALL)
        findings->call = arena_strdup(arena, chase.sweeper.call);
    if (!findings->smallest)
        return true;
    /* A restart may have left the smallest failure out of the counts. */
    findings->failed = MAX(findings->failed, 1);
    findings->tried = MAX(findings->tried, 1);
    Counterexample *smallest = counterexample_copy(arena, findings->smallest);
    findings->smallest = smallest;
    return ground_complete(ground, program, arena, smallest, error);
}
