#include "selfcheck/outputs.h"

#include "base/interrupt.h"
#include "base/pack.h"

enum {
    FIRST_PART = 16,
    MOST_OUTPUT_BYTES = 16 * KIB,
    MOST_PART_BYTES = 2 * MIB,
    /* These count for each part. */
    MOST_SWEEPS = 12,
    MOST_SLOW_RUNS = 3,
    /* Shares of the time limit, after which a run is stopped, and counts as slow. */
    STOPPED_SHARE = 4,
    SLOW_SHARE = 8,
};

typedef struct {
    Worker *worker;
    const CheckState *check;
    const Program *program;
    Buf record; /* as it is cached */
    unsigned slow_runs;
} PartRun;

static void record_output(PartRun *run, OutputState kind, Str text) {
    if (text.len > MOST_OUTPUT_BYTES)
        kind = OUTPUT_FAILED;
    pack_number(&run->record, kind);
    pack_bytes(&run->record, kind == OUTPUT_PRINTED ? text : STR(""));
}

static bool run_fresh(PartRun *run, Str input, Error *error) {
    const Problem *problem = &run->check->setup.problem;
    if (problem->interactor.source) {
        record_output(run, OUTPUT_PRINTED, STR(""));
        return true;
    }
    const TestCase test = hunt_setup_case(&run->check->setup, input, STR(""));
    Invocation invocation = problem_invocation(problem, &test, MOST_OUTPUT_BYTES);
    const uint64_t slow_us = invocation.limits.time_ms * 1000ULL / SLOW_SHARE;
    invocation.limits.time_ms = invocation.limits.time_ms / STOPPED_SHARE + 1;
    AUTO(execution_free) Execution execution = EXECUTION_NONE;
    AUTO(arena_free) Arena arena = {0};
    AUTO(buf_free) Buf text = {0};
    if (!program_run(run->worker, run->program, &invocation, &execution, error) ||
        (execution.output_bytes &&
         !execution_read(&execution, MOST_OUTPUT_BYTES + 1, &text, error)))
        return false;
    run->slow_runs += execution.outcome.cpu_us > slow_us || execution.outcome.end == END_IDLE;
    const ExitVerdict end =
        execution_verdict(&arena, &execution, problem->rules.exit_status_is_error);
    record_output(run, end.verdict == VERDICT_AC ? OUTPUT_PRINTED : OUTPUT_FAILED, buf_str(&text));
    return true;
}

static bool has_room(const PartRun *run) {
    return run->slow_runs < MOST_SLOW_RUNS && run->record.len < MOST_PART_BYTES;
}

static bool run_part(PartRun *run, const FurtherInput *listed, const Str *inputs, size_t count,
                     Error *error) {
    const HuntSetup *setup = &run->check->setup;
    Sweeper sweeper;
    sweeper_init(&sweeper, &setup->problem, run->program,
                 needs_whole_tests(&setup->problem) ? NULL : setup->folder);
    AUTO(sweep_free) Sweep sweep = {0};
    size_t next = 0;
    for (unsigned sweeps = 0; next < count && sweeps < MOST_SWEEPS && has_room(run); sweeps++) {
        if (!sweep_run(run->worker, &sweeper, &inputs[next], count - next, &sweep, error))
            return false;
        for (size_t i = 0; i < sweep.runs.count; i++, next++) {
            const SweptRun *swept = &sweep.runs.items[i];
            const bool failed =
                swept->crashed || (swept->exit_status && setup->problem.rules.exit_status_is_error);
            record_output(run, failed ? OUTPUT_FAILED : OUTPUT_PRINTED, swept->output);
        }
        if (sweeper.obstacle || sweep.fresh_next > 1)
            break;
        if (sweep.fresh_next && next < count && !run_fresh(run, inputs[next++], error))
            return false;
    }
    for (; next < count && has_room(run); next++)
        if (!listed[next].essential)
            record_output(run, OUTPUT_UNTRIED, STR(""));
        else if (!keep_going(error) || !run_fresh(run, inputs[next], error))
            return false;
    return keep_going(error);
}

static ProgramOutput unpack_output(Str *record) {
    const OutputState kind = (OutputState)unpack_number(record);
    return (ProgramOutput){kind, unpack_bytes(record)};
}

bool outputs_extend(Worker *worker, const CheckState *check, const Program *program,
                    ProgramOutputs *outputs, Error *error) {
    const size_t from = outputs->known.count;
    const size_t count = from ? check->list.count - from : MIN(check->list.count, FIRST_PART);
    const FurtherInput *listed = &check->list.items[from];
    AUTO_FREE Str *inputs = xcalloc(count, sizeof *inputs);
    Hasher hasher;
    hasher_start(&hasher, "outputs for a list");
    hasher_hash(&hasher, check->rules_key);
    hasher_hash(&hasher, program->key);
    for (size_t i = 0; i < count; i++)
        hasher_bytes(&hasher, inputs[i] = listed[i].input);
    const Hash key = hasher_finish(&hasher);
    const Cache *cache = engine_cache(check->setup.engine);
    PartRun run = {.worker = worker, .check = check, .program = program};
    const bool cached = cache_get(cache, key, &run.record);
    const bool known = cached || run_part(&run, listed, inputs, count, error);
    if (known && !cached)
        cache_put(cache, key, buf_str(&run.record));
    Str record = str_copy(&outputs->arena, buf_str(&run.record));
    buf_free(&run.record);
    for (size_t i = 0; i < count; i++)
        ARENA_PUSH(&outputs->arena, &outputs->known, unpack_output(&record));
    return known;
}

void outputs_free(ProgramOutputs *outputs) {
    arena_free(&outputs->arena);
}

bool output_of(Worker *worker, const CheckState *check, const Program *program, Str input,
               Arena *arena, ProgramOutput *output, Error *error) {
    PartRun run = {.worker = worker, .check = check, .program = program};
    const bool ran = run_fresh(&run, input, error);
    Str record = str_copy(arena, buf_str(&run.record));
    buf_free(&run.record);
    *output = unpack_output(&record);
    return ran;
}
