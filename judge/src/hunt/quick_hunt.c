/* The short hunt: the search, a fifth of its time again to shrink, and one last run. */
#include "base/interrupt.h"
#include "hunt/hunt.h"

enum { LIMIT_MS = 150, SLOW_MS = 20, QUOTED_BYTES = 60 };

/* What a run may take. No timeout can be waited for, so a program that has timed out is hunted for
 * inputs that take far longer than its quickest test. */
static uint32_t limit_for(const Result *result) {
    uint32_t limit_ms = LIMIT_MS;
    for (size_t i = 0; result->verdict == VERDICT_TLE && i < result->problem->tests.count; i++)
        if (result->tests[i].verdict == VERDICT_AC)
            limit_ms = MIN(limit_ms, SLOW_MS + 2 * result->tests[i].time_ms);
    return limit_ms;
}

static const char *quoted(Arena *arena, Str input) {
    AUTO(buf_free) Buf line = {0};
    buf_add_replacing(&line, str_trim(text_prefix(input, QUOTED_BYTES)), "\n", " / ");
    Buf printable = {0};
    text_add_printable(&printable, buf_str(&line), ONE_LINE);
    buf_puts(&printable, input.len > QUOTED_BYTES ? "..." : "");
    return arena_take(arena, buf_take(&printable));
}

static void note_slow(Result *result, Str input, unsigned limit_ms) {
    if (hash_equal(hash_bytes(input), result->problem->tests.items[result->deciding].input_hash))
        return;
    Arena *arena = &result->arena;
    const char *shown = quoted(arena, input);
    const Message text =
        message_new(arena,
                    "It already runs for more than %u ms on `%s`, the smallest such input found. "
                    "Look there for a loop that never ends, or for work that is done again and "
                    "again. `judge hunt` finds the smallest input that takes the whole limit.",
                    limit_ms, shown);
    ARENA_PUSH(arena, &result->notes, (Note){.kind = "slow", .text = text});
}

/* A program that waits would outlast the short hunt on the clock. */
static bool suits_quick_hunt(const Job *job) {
    const Result *result = job->result;
    if (result->status != STATUS_GRADED || !result->tests || result->deciding == NO_TEST)
        return false;
    const TestRecord *test = &result->problem->tests.items[result->deciding];
    if (test_settings_fit_one_input(&job->loaded->tests[result->deciding].settings) ||
        (test->command.shown && !test->input.total_bytes))
        return false;
    const Evidence *evidence = result->tests[result->deciding].evidence;
    return !evidence || evidence->cause != CAUSE_IDLE;
}

static bool hunt_job(Engine *engine, const Job *job, Error *error) {
    const Problem *problem = job->loaded->problem;
    Result *result = job->result;
    const HuntSetupOptions limit = {.settings = &job->loaded->tests[result->deciding].settings,
                                    .time_ms = MIN(problem->limits.time_ms, limit_for(result))};
    AUTO(hunt_setup_close) HuntSetup setup = {0};
    AUTO(program_free) Program program = {0};
    if (!hunt_setup_open(&setup, engine, problem, limit, error) ||
        !program_build(engine_worker(engine), problem, &job->submission, NULL, &program, error))
        return false;
    /* The source may have changed since it was judged. */
    if (program.status != BUILD_OK)
        return true;
    setup.ignores_timeouts &= result->verdict != VERDICT_TLE;

    Data failed = job->loaded->tests[result->deciding].input;
    const size_t group = result->problem->tests.items[result->deciding].group;
    const TestInputs tests = {.items = &failed, .count = !problem->groups.items[group].hidden};
    HuntResult findings;
    if (!hunt_program(&setup, &program, tests, &(HuntOptions){.budget_ms = QUICK_BUDGET_MS},
                      &result->arena, &findings, error))
        return false;
    const Counterexample *smallest = findings.smallest;
    if (smallest && smallest->verdict == VERDICT_TLE && limit.time_ms < problem->limits.time_ms)
        note_slow(result, smallest->input, limit.time_ms);
    else
        result->smallest = smallest;
    return true;
}

bool quick_hunt(Engine *engine, const Job *job, Error *error) {
    Error trouble;
    if (suits_quick_hunt(job) && problem_huntable(job->loaded->problem, &trouble) &&
        !hunt_job(engine, job, &trouble) && !interrupted())
        print_warning("no smallest input: %p", ERROR_MESSAGE(&trouble));
    return keep_going(error);
}
