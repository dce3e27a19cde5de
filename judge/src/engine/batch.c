/* Programs that share a core slow each other down, and that must never cost a student a test. So a
 * batch has two rounds. In the first, all workers judge, and a submission whose TLE may come from
 * sharing is put off at that test. The second round goes on with those, one program to a core, and
 * whatever it finds stands. Results are cached for each test, but not those near the time limit.
 *
 * An endless program that comes last would leave the other cores idle for a whole time limit. So
 * some programs are held back after a quick first test, and their other tests fill that time. */
#include "engine/batch.h"

#include <pthread.h>
#include <stdatomic.h>

#include "base/cores.h"
#include "base/interrupt.h"
#include "engine/cache/result_cache.h"
#include "engine/run/precompiled.h"
#include "model/score.h"

enum {
    ALONE_PERCENT = 90, /* a run that had its CPU this much of the time had the CPU to itself */
    SLOW_TEST_US = 20000,
    QUICK_INPUT_BYTES = 64 * KIB, /* of all tests together, if the first is to stand for them */
    FAILURES_IN_FULL = 3,
    SHORT_EXCERPT_BYTES = 160, /* for later failures, so that memory grows slowly with the tests */
};

typedef struct {
    Engine *engine;
    const Job *jobs;
    size_t count;
    const BatchOptions *options;
    unsigned cores;
    bool last_round;
    bool crowded; /* more programs at once than cores */
    pthread_mutex_t lock;
    size_t done;
    VEC(size_t) put_off, held_back;
    _Atomic uint64_t held_back_us; /* the work that they have left, at a guess */
    atomic_bool all_started;
} Batch;

typedef enum { JOB_FINISHED, JOB_PUT_OFF, JOB_HELD_BACK } JobEnd;

/* One run of one test. */
typedef struct {
    Buf packed; /* empty until it has run */
    uint64_t cpu_us;
    bool slow, borderline;
    bool doubtful; /* a TLE that a quieter machine might not give */
} TestRun;

/* One submission being judged. */
typedef struct {
    Batch *batch;
    const Job *job;
    Program program;
    ResultCache result_cache;
    TestRun *runs;
    atomic_size_t *group_ends; /* for each group, the test from which none need run */
    size_t ahead_from;
    JobEnd end;
} Judging;

static void end_group_after(Judging *judging, size_t group, size_t test) {
    size_t end = judging->group_ends[group];
    while (end > test + 1 &&
           !atomic_compare_exchange_weak(&judging->group_ends[group], &end, test + 1))
        continue;
}

static void note_verdict(Judging *judging, size_t test, Verdict verdict) {
    const ProblemRecord *problem = judging->job->loaded->record;
    const Extent extent = judging->batch->options->extent;
    const size_t own = problem->tests.items[test].group;
    /* A test is skipped only once its points are lost anyway. */
    const bool all_or_nothing = problem->rules.scoring == SCORE_ALL_OR_NOTHING;
    if (extent == EXTENT_GROUP_UNTIL_TLE && verdict == VERDICT_TLE &&
        (all_or_nothing || problem->groups.items[own].all_or_nothing))
        end_group_after(judging, own, test);
    if (extent == EXTENT_BY_RULES && all_or_nothing && rules_stop_at(&problem->rules, verdict))
        for (size_t group = 0; group < problem->groups.count; group++)
            end_group_after(judging, group, test);
}

static bool is_wanted(const Judging *judging, size_t test) {
    return test < judging->group_ends[judging->job->loaded->record->tests.items[test].group];
}

static bool run_test(Worker *worker, Judging *judging, size_t test, Verdict *verdict,
                     Error *error) {
    const LoadedProblem *loaded = judging->job->loaded;
    AUTO(arena_free) Arena arena = {0};
    TestResult result;
    Outcome outcome;
    if (!test_runner_run_timed(worker, loaded->runner, &judging->program, &loaded->tests[test],
                               &arena, &result, &outcome, error))
        return fail_within(error, "test %s", loaded->record->tests.items[test].name);
    const bool had_cpu = outcome.cpu_us * 100 >= outcome.wall_us * ALONE_PERCENT;
    const bool alone = had_cpu && !judging->batch->crowded;
    TestRun *run = &judging->runs[test];
    run->cpu_us = outcome.cpu_us;
    run->slow = outcome.wall_us >= SLOW_TEST_US && outcome.cpu_us >= SLOW_TEST_US / 2;
    /* Other work on the machine may have slowed it, so the next run of the judge tries again. */
    run->borderline = result.borderline || (outcome.end == END_CPU && !had_cpu);
    run->doubtful = outcome.end == END_CPU && result.verdict == VERDICT_TLE && !alone &&
                    !judging->batch->last_round;
    test_result_pack(&run->packed, &result);
    *verdict = result.verdict;
    return true;
}

static bool run_ahead_task(Worker *worker, size_t index, void *context, Error *error) {
    Judging *judging = context;
    const size_t test = judging->ahead_from + index;
    if (!is_wanted(judging, test) ||
        result_cache_find(&judging->result_cache, &judging->job->loaded->tests[test]).len)
        return true;
    Verdict verdict = VERDICT_NONE;
    if (!run_test(worker, judging, test, &verdict, error))
        return false;
    note_verdict(judging, test, verdict);
    return !judging->runs[test].doubtful || fail_judge(error, "put off");
}

/* A lone submission has the other cores to itself. What fails here is left for its turn. */
static void run_ahead(Judging *judging, size_t from) {
    const Batch *batch = judging->batch;
    Error ignored;
    judging->ahead_from = from;
    engine_each_within(batch->engine, batch->cores,
                       judging->job->loaded->record->tests.count - from, run_ahead_task, judging,
                       &ignored);
}

/* Called after the first test. Enough is held back to keep the other workers busy for one limit. */
static bool holds_back(const Judging *judging) {
    Batch *batch = judging->batch;
    const ProblemRecord *problem = judging->job->loaded->record;
    const TestRun *first = judging->runs;
    const uint64_t wanted_us = 1000ULL * problem->limits.time_ms * (engine_jobs(batch->engine) - 1);
    if (batch->all_started || batch->count <= engine_jobs(batch->engine) || !first->packed.len ||
        first->slow || problem->tests.count == 1 || batch->held_back_us >= wanted_us)
        return false;
    uint64_t bytes = 0, left_us = 0;
    for (size_t i = 1; i < problem->tests.count; i++) {
        bytes += problem->tests.items[i].input.total_bytes;
        left_us += is_wanted(judging, i) ? first->cpu_us : 0;
    }
    if (bytes > QUICK_INPUT_BYTES || !left_us)
        return false;
    batch->held_back_us += left_us;
    return true;
}

static bool take_tests(Worker *worker, Judging *judging, Error *error) {
    const ProblemRecord *problem = judging->job->loaded->record;
    Result *result = judging->job->result;
    size_t failures = 0;
    if (!result->tests)
        result->tests = ARENA_NEW(&result->arena, TestResult, problem->tests.count);
    for (size_t i = 0; i < problem->tests.count; i++) {
        const TestRun *run = &judging->runs[i];
        if (is_wanted(judging, i) && result->tests[i].verdict == VERDICT_NONE) {
            Str packed = result_cache_find(&judging->result_cache, &judging->job->loaded->tests[i]);
            Verdict verdict;
            if (!packed.len && !run->packed.len &&
                (!program_build_planned(worker, &judging->program, error) ||
                 !run_test(worker, judging, i, &verdict, error)))
                return false;
            if (run->doubtful) {
                judging->end = JOB_PUT_OFF;
                return true;
            }
            if (!packed.len) {
                packed = buf_str(&run->packed);
                if (!run->borderline)
                    result_cache_add(&judging->result_cache, &judging->job->loaded->tests[i],
                                     packed);
            }
            result->tests[i] = test_result_unpack(
                &result->arena, packed,
                failures < FAILURES_IN_FULL ? EXCERPT_BYTES : SHORT_EXCERPT_BYTES);
        }
        failures += result->tests[i].evidence != NULL;
        note_verdict(judging, i, result->tests[i].verdict);
        if (i == 0 && holds_back(judging)) {
            judging->end = JOB_HELD_BACK;
            return true;
        }
        if (run->slow && judging->batch->count == 1 && !judging->ahead_from)
            run_ahead(judging, i + 1);
    }
    return true;
}

/* A check of memory names the student's file, which the key of a lone source leaves out. */
static Hash results_key(const Program *program, const LoadedProblem *loaded) {
    Hash parts[] = {program->key, loaded->key, {{0}}};
    for (size_t i = 0; i < loaded->record->tests.count; i++)
        if (loaded->tests[i].settings.clean_memory)
            parts[2] = hash_bytes(str_of(program->files.items[0].name));
    return hash_bytes((Str){(const char *)parts, sizeof parts});
}

static bool judge_tests(Worker *worker, Judging *judging, Error *error) {
    const LoadedProblem *loaded = judging->job->loaded;
    const ProblemRecord *problem = loaded->record;
    const Hash key = results_key(&judging->program, loaded);
    judging->runs = xcalloc(problem->tests.count, sizeof *judging->runs);
    judging->group_ends = xcalloc(problem->groups.count, sizeof *judging->group_ends);
    for (size_t group = 0; group < problem->groups.count; group++)
        judging->group_ends[group] = problem->tests.count;
    engine_claim(worker_engine(worker), key);
    result_cache_open(&judging->result_cache, engine_cache(worker_engine(worker)), key);
    const bool taken = take_tests(worker, judging, error);
    result_cache_close(&judging->result_cache, engine_cache(worker_engine(worker)));
    engine_release(worker_engine(worker), key);
    for (size_t i = 0; i < problem->tests.count; i++)
        buf_free(&judging->runs[i].packed);
    free(judging->runs);
    free((void *)judging->group_ends);
    return taken;
}

static void record_program(const Program *program, bool keep_sources, Result *result) {
    Arena *arena = &result->arena;
    result->code_bytes = program->code_bytes;
    result->compiler = arena_strdup(arena, program->compiler);
    result->flags = arena_strdup(arena, program->flags);
    result->messages = arena_strdup(arena, program->messages ? program->messages : "");
    for (size_t i = 0; i < program->notes.count; i++) {
        Note note = program->notes.items[i];
        note.file = arena_strdup(arena, note.file);
        note.code = arena_strdup(arena, note.code);
        note.text = message_copy(arena, note.text);
        ARENA_PUSH(arena, &result->notes, note);
    }
    result->files.count = 0;
    for (size_t i = 0; i < program->files.count; i++) {
        SourceRecord file = program->files.items[i];
        file.name = arena_strdup(arena, file.name);
        file.text = keep_sources ? str_copy(arena, file.text) : (Str){0};
        ARENA_PUSH(arena, &result->files, file);
    }
}

static void record_fault(const Error *error, bool unreadable, Result *result) {
    result->status = unreadable ? STATUS_UNREADABLE : STATUS_ERROR;
    result->verdict = unreadable ? VERDICT_NONE : VERDICT_JE;
    result->reason = message_copy(&result->arena, error_message(error));
    result->score = (Score){0};
    result->tests = NULL;
}

static void record_compile_error(Result *result) {
    result->verdict = VERDICT_CE;
    result_score_tests(result, 0);
}

static JobEnd judge_job(Worker *worker, Batch *batch, const Job *job) {
    Result *result = job->result;
    result->problem = job->loaded->record;
    result->language = arena_strdup(&result->arena, job->submission.language->name);
    result->status = STATUS_GRADED;
    result->deciding = NO_TEST;
    Judging judging = {.batch = batch, .job = job};
    Program *program = &judging.program;
    Error error;
    if (!program_plan(worker, job->loaded->problem, &job->submission, NULL, program, &error))
        record_fault(&error, error.kind == ERROR_USER && !program->files.count, result);
    else if (!program_describe(worker, program, &error) ||
             (program->status != BUILD_FAILED && !judge_tests(worker, &judging, &error)))
        record_fault(&error, false, result);
    else if (program->status == BUILD_FAILED)
        record_compile_error(result);
    else if (judging.end == JOB_FINISHED)
        result_conclude(result);
    if (judging.end == JOB_FINISHED)
        record_program(program, batch->options->keep_sources, result);
    program_free(program);
    return judging.end;
}

/* A job that is held back has little left to do, so it is shown as done. */
static void take_job(Worker *worker, Batch *batch, size_t job, bool was_held_back) {
    const JobEnd end = judge_job(worker, batch, &batch->jobs[job]);
    pthread_mutex_lock(&batch->lock);
    if (end == JOB_PUT_OFF)
        VEC_PUSH(&batch->put_off, job);
    if (end == JOB_HELD_BACK)
        VEC_PUSH(&batch->held_back, job);
    batch->done -= was_held_back;
    batch->done += end != JOB_PUT_OFF;
    if (batch->options->progress)
        batch->options->progress(batch->done, batch->count, batch->options->context);
    pthread_mutex_unlock(&batch->lock);
}

static bool next_held_back(Batch *batch, size_t *job) {
    pthread_mutex_lock(&batch->lock);
    const bool found = batch->all_started && batch->held_back.count;
    if (found)
        *job = batch->held_back.items[--batch->held_back.count];
    pthread_mutex_unlock(&batch->lock);
    return found;
}

/* The tasks past the last job only finish those that were held back. */
static bool first_round_task(Worker *worker, size_t index, void *context, Error *error) {
    Batch *batch = context;
    if (index < batch->count)
        take_job(worker, batch, index, false);
    else
        batch->all_started = true;
    for (size_t job; !interrupted() && next_held_back(batch, &job);)
        take_job(worker, batch, job, true);
    return keep_going(error);
}

static bool last_round_task(Worker *worker, size_t index, void *context, Error *error) {
    Batch *batch = context;
    take_job(worker, batch, batch->put_off.items[index], false);
    return keep_going(error);
}

bool batch_judge(Engine *engine, const Job *jobs, size_t count, const BatchOptions *options,
                 Error *error) {
    Batch batch = {engine, jobs, count, options, usable_cores(), .lock = PTHREAD_MUTEX_INITIALIZER};
    batch.crowded = MIN(engine_jobs(engine), count) > batch.cores;
    size_t precompilable = 0;
    for (size_t i = 0; i < count; i++) {
        jobs[i].result->tests = NULL;
        precompilable += jobs[i].submission.language->precompile.count > 0;
    }
    precompiled_expect(engine_precompiled(engine), precompilable);
    /* A lone job uses the pool itself, so no task may run beside it. */
    const size_t tasks = count > engine_jobs(engine) ? count + engine_jobs(engine) : count;
    bool whole = engine_each(engine, tasks, first_round_task, &batch, error);
    batch.last_round = true;
    whole = whole && engine_each_within(engine, batch.cores, batch.put_off.count, last_round_task,
                                        &batch, error);
    precompiled_expect(engine_precompiled(engine), 0);
    free(batch.put_off.items);
    free(batch.held_back.items);
    return whole;
}
