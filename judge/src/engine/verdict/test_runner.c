#include "engine/verdict/test_runner.h"

#include "base/file.h"
#include "engine/run/build_plan.h"
#include "engine/verdict/checker_probe.h"
#include "engine/verdict/command_check.h"
#include "engine/verdict/evidence.h"
#include "engine/verdict/memory_check.h"
#include "engine/verdict/prompt_check.h"

enum { BORDERLINE_PERCENT = 80, LOADER_FAILED = 127 };

static const uint64_t LIBRARY_BYTES = 16 * MIB;

struct TestRunner {
    LazyReference *reference;
    const Problem *problem;
    BuiltChecker checker, interactor;
};

static bool build_checker(Worker *worker, const CheckerSpec *spec, BuiltChecker *built,
                          Error *error) {
    built->spec = spec->source ? spec : NULL;
    return !built->spec || program_build_tool(worker, spec->source, &built->program, error);
}

TestRunner *test_runner_open(Worker *worker, const Problem *problem, Error *error) {
    TestRunner *runner = xcalloc(1, sizeof *runner);
    runner->problem = problem;
    runner->reference = xcalloc(1, sizeof *runner->reference);
    pthread_mutex_init(&runner->reference->lock, NULL);
    runner->checker.decides = true;
    runner->interactor.decides = !problem->checker.source;
    if (build_checker(worker, &problem->checker, &runner->checker, error) &&
        build_checker(worker, &problem->interactor, &runner->interactor, error))
        return runner;
    test_runner_close(runner);
    return NULL;
}

void test_runner_close(TestRunner *runner) {
    if (!runner)
        return;
    program_free(&runner->reference->program);
    pthread_mutex_destroy(&runner->reference->lock);
    free(runner->reference);
    program_free(&runner->checker.program);
    program_free(&runner->interactor.program);
    free(runner);
}

static void hash_checker(Hasher *hasher, const BuiltChecker *checker, bool portable) {
    hasher_number(hasher, checker->spec ? checker->spec->convention + 1U : 0);
    if (!checker->spec)
        return;
    hasher_words(hasher, checker->spec->arguments);
    test_settings_hash(hasher, &(TestSettings){.full_points = checker->spec->full_points});
    for (size_t i = 0; i < checker->program.files.count; i++)
        hasher_hash(hasher, checker->program.files.items[i].hash);
    if (!portable)
        hasher_hash(hasher, checker->program.key);
}

void test_runner_hash_checkers(const TestRunner *runner, Hasher *hasher) {
    hash_checker(hasher, &runner->checker, true);
    hash_checker(hasher, &runner->interactor, true);
}

Hash test_runner_key(const TestRunner *runner, const Engine *engine) {
    const Problem *problem = runner->problem;
    const Layers layers = engine_layers(engine);
    const uint64_t numbers[] = {problem->limits.time_ms,
                                problem->limits.memory_bytes,
                                problem->rules.comparer,
                                problem->tolerance.integers,
                                problem->ignores_prompts,
                                problem->interactor.ignore_output,
                                problem->rules.exit_status_is_error,
                                problem->rules.process_is_error,
                                problem->rules.stack_bytes,
                                (uint64_t)layers.landlock_abi,
                                layers.seccomp,
                                layers.tracing};
    Hasher hasher;
    hasher_start(&hasher, "test runner");
    hasher_bytes(&hasher, (Str){(const char *)numbers, sizeof numbers});
    const double bounds[] = {problem->tolerance.absolute, problem->tolerance.relative};
    hasher_bytes(&hasher, (Str){(const char *)bounds, sizeof bounds});
    hasher_text(&hasher, problem->input_file);
    hasher_text(&hasher, problem->output_file);
    hash_checker(&hasher, &runner->checker, false);
    hash_checker(&hasher, &runner->interactor, false);
    return hasher_finish(&hasher);
}

bool test_runner_probe_checkers(Worker *worker, const TestRunner *runner, const TestCase *tests,
                                size_t count, Error *error) {
    if (!count || (!runner->checker.spec && !runner->interactor.spec))
        return true;
    const Problem *problem = runner->problem;
    Hasher hasher;
    hasher_start(&hasher, "sound checkers");
    hasher_hash(&hasher, test_runner_key(runner, worker_engine(worker)));
    hasher_number(&hasher,
                  problem->checker.accepts_anything || problem->interactor.accepts_anything);
    for (size_t i = 0; i < count; i++)
        hasher_hash(&hasher, tests[i].hash);
    const Hash key = hasher_finish(&hasher);
    AUTO(buf_free) Buf entry = {0};
    if (cache_get(engine_cache(worker_engine(worker)), key, &entry))
        return true;
    if (!probe_checkers(worker, &runner->checker, &runner->interactor, tests, count, error))
        return fail_within(error, "%s", problem->file);
    cache_put(engine_cache(worker_engine(worker)), key, STR("sound"));
    return true;
}

/* One program on one test. */
typedef struct {
    Worker *worker;
    const TestRunner *runner;
    const Program *program;
    const TestCase *test;
    Arena *arena; /* for the evidence */
    Invocation invocation;
    Execution execution;
    OutputCheck output;
    FileCheck files;
    ExitVerdict ending;
    bool only_prompts;
} TestAttempt;

static void attempt_close(TestAttempt *attempt) {
    execution_free(&attempt->execution);
    output_check_close(&attempt->output);
}

/* The dynamic loader gave up before the program's own code ran. */
static bool failed_to_load(const Execution *execution) {
    const Str errors = buf_str(&execution->errors);
    return execution->outcome.end == END_EXIT && execution->outcome.code == LOADER_FAILED &&
           execution->output_bytes == 0 &&
           (str_find(errors, ": error while loading shared libraries") ||
            str_find(errors, "cannot allocate"));
}

/* A wrong file fails a test whose output is right. */
static bool check_files(TestAttempt *attempt, Error *error) {
    if (!command_check_files(attempt->arena, attempt->runner->problem, &attempt->test->settings,
                             &attempt->execution, &attempt->files, error))
        return false;
    const Verdict verdict = attempt->files.ending.verdict;
    attempt->only_prompts &= verdict == VERDICT_AC;
    if (verdict > attempt->ending.verdict ||
        (verdict == VERDICT_WA && attempt->output.checked.decision.credit > 0)) {
        attempt->ending = attempt->files.ending;
        output_check_decide(&attempt->output, verdict);
    }
    return true;
}

/* For a run that ended well. An interactor may have left the output for a checker. */
static bool check_output(TestAttempt *attempt, Error *error) {
    const TestRunner *runner = attempt->runner;
    OutputCheck *output = &attempt->output;
    if (runner->interactor.spec && !runner->checker.spec)
        return check_interactor_decided(&runner->interactor, attempt->execution.output, error);
    return output_check_run(output, error) &&
           prompt_check(output, attempt->program, attempt->execution.output_bytes,
                        &attempt->only_prompts, error);
}

static bool run_and_judge(TestAttempt *attempt, Error *error) {
    const Program *program = attempt->program;
    Execution *execution = &attempt->execution;
    const bool strict =
        attempt->runner->problem->rules.exit_status_is_error || program->language->crashes_by_exit;
    const uint64_t memory =
        limits_for_language(attempt->invocation.limits, program->language).memory_bytes;
    attempt->ending = (ExitVerdict){VERDICT_MLE, CAUSE_STATIC_DATA, NULL};
    if (program->status == BUILD_TOO_BIG || program->static_bytes > memory) {
        execution->outcome.asked_bytes = program->static_bytes;
        return true;
    }
    if (!program->path)
        return fail_judge(error, "a source compiled once, but not again");
    Interaction interaction;
    if (!run_on_test(attempt->worker, &attempt->runner->interactor, program, &attempt->invocation,
                     attempt->test, strict, attempt->arena, execution, &interaction, error))
        return false;
    attempt->output.output = (Text){.fd = execution->output};
    if (failed_to_load(execution)) {
        execution->outcome.asked_bytes = memory + 1;
        return program->static_bytes + LIBRARY_BYTES > memory ||
               fail_judge(error, "a program cannot start: %.500s", execution->errors.data);
    }
    if (interaction.ending_counts) {
        attempt->ending =
            command_ending(attempt->arena, &attempt->test->settings, execution, strict);
        if (attempt->ending.verdict != VERDICT_AC)
            return true;
    }
    attempt->output.checked = interaction.checked;
    if (interaction.ending_counts && !check_output(attempt, error))
        return false;
    attempt->ending = output_check_verdict(&attempt->output);
    if (!check_files(attempt, error))
        return false;
    if (attempt->ending.verdict == VERDICT_WA && ran_out_of_memory(&execution->outcome))
        attempt->ending = (ExitVerdict){VERDICT_MLE, CAUSE_ALLOCATION_REFUSED, NULL};
    return true;
}

/* Takes away what a test has earned if memory is misused. */
static bool check_memory(TestAttempt *attempt, Error *error) {
    const bool earns =
        attempt->ending.verdict == VERDICT_AC || attempt->output.checked.decision.credit > 0;
    if (!earns || !attempt->test->settings.clean_memory || !attempt->program->language->c_family)
        return true;
    ExitVerdict found;
    if (!memory_check(attempt->worker, &attempt->runner->interactor, attempt->program,
                      attempt->invocation, attempt->test, attempt->arena, &found, error))
        return false;
    if (found.verdict != VERDICT_AC) {
        attempt->ending = found;
        attempt->output.checked = (CheckerResult){0};
    }
    return true;
}

/* A program that ran out of time gets less of it now: the exchange shows where it is stuck. */
static Excerpt exchange_of(const TestAttempt *attempt) {
    const TestRunner *runner = attempt->runner;
    const CheckerResult *checked = &attempt->output.checked;
    if (!runner->interactor.spec || attempt->ending.cause == CAUSE_STATIC_DATA)
        return (Excerpt){0};
    Invocation invocation = attempt->invocation;
    if (attempt->ending.verdict == VERDICT_TLE)
        invocation.limits.time_ms = invocation.limits.time_ms / 4 + 1;
    const bool refused = !runner->checker.spec && verdict_is_failure(checked->decision.verdict);
    return interactor_exchange(attempt->worker, &runner->interactor, attempt->program, &invocation,
                               attempt->test, refused ? checked : NULL, attempt->arena);
}

/* Interpreters name the script by its scratch path, which differs from run to run. */
static Excerpt errors_of(Arena *arena, const Program *program, const Execution *execution) {
    AUTO(buf_free) Buf portable = {0}, errors = {0};
    AUTO_FREE char *scratch = xasprintf("%s/./", program->path ? program->plan->folder : "");
    buf_add_replacing(&portable, buf_str(&execution->errors), scratch, "");
    bundle_shift_lines(&program->plan->bundle, buf_str(&portable), &errors);
    return excerpt_of(arena, buf_str(&errors), execution->outcome.error_bytes);
}

static const Evidence *gather_evidence(const TestAttempt *attempt) {
    Arena *arena = attempt->arena;
    const OutputCheck *output = &attempt->output;
    const char *refused_write = attempt->execution.outcome.refused_write;
    Evidence *evidence = ARENA_NEW(arena, Evidence, 1);
    *evidence = (Evidence){
        .cause = attempt->ending.cause,
        .detail = attempt->ending.detail,
        .errors = errors_of(arena, attempt->program, &attempt->execution),
        .exchange = exchange_of(attempt),
        .staff_message = output->checked.staff_message,
        .refused_write = *refused_write ? arena_strdup(arena, refused_write) : NULL,
        .only_prompts = attempt->only_prompts,
    };
    const bool compared = output->comparison.verdict == attempt->ending.verdict;
    if (attempt->ending.cause == CAUSE_FILE_DIFFERS)
        command_quote_file(arena, &attempt->files, evidence);
    else
        evidence_quote(arena, output->answer, output->output, compared ? &output->comparison : NULL,
                       evidence);
    return evidence;
}

static TestResult result_of(const TestAttempt *attempt) {
    const Outcome *outcome = &attempt->execution.outcome;
    const Limits limits =
        limits_for_language(attempt->invocation.limits, attempt->program->language);
    const Verdict verdict = attempt->ending.verdict;
    const bool late = verdict == VERDICT_TLE;
    const uint64_t memory = verdict == VERDICT_MLE ? MAX(outcome->asked_bytes, limits.memory_bytes)
                                                   : outcome->peak_bytes;
    return (TestResult){
        .verdict = verdict,
        .time_ms = late ? limits.time_ms : (uint32_t)MIN(outcome->cpu_us / 1000, limits.time_ms),
        .memory_kb = memory / KIB + (memory % KIB != 0),
        .credit = attempt->output.checked.decision.credit,
        .borderline =
            !late && outcome->cpu_us * 100 >= limits.time_ms * UINT64_C(1000) * BORDERLINE_PERCENT,
        .wrote_errors = outcome->error_bytes > 0,
        .recoded = attempt->output.recoded.len && attempt->output.comparison.verdict != VERDICT_WA,
        .evidence = verdict == VERDICT_AC ? NULL : gather_evidence(attempt),
    };
}

bool test_runner_run_timed(Worker *worker, const TestRunner *runner, const Program *program,
                           const TestCase *test, Arena *arena, TestResult *result, Outcome *outcome,
                           Error *error) {
    AUTO(arena_free) Arena supplied = {0};
    TestCase whole = *test;
    if (!test_runner_supply(worker, runner, &whole, &supplied, error))
        return false;
    AUTO(attempt_close)
    TestAttempt attempt = {worker, runner, program, &whole, arena, .execution = EXECUTION_NONE};
    attempt.output = (OutputCheck){worker, runner->problem, &runner->checker,
                                   &whole, arena,           .output = text_in_memory(STR(""))};
    if (!output_check_open(&attempt.output, error))
        return false;
    attempt.invocation = problem_invocation(runner->problem, &whole, attempt.output.answer_bytes);
    if (!run_and_judge(&attempt, error) || !check_memory(&attempt, error))
        return false;
    *outcome = attempt.execution.outcome;
    *result = result_of(&attempt);
    return true;
}

bool test_runner_run(Worker *worker, const TestRunner *runner, const Program *program,
                     const TestCase *test, Arena *arena, TestResult *result, Error *error) {
    Outcome outcome;
    return test_runner_run_timed(worker, runner, program, test, arena, result, &outcome, error);
}

bool test_runner_compare(Worker *worker, const TestRunner *runner, const Program *program,
                         const TestCase *test, Str output, Verdict *verdict, Error *error) {
    AUTO(arena_free) Arena arena = {0};
    AUTO(output_check_close)
    OutputCheck check = {worker, runner->problem, &runner->checker,
                         test,   &arena,          .output = text_in_memory(output)};
    if (!output_check_open(&check, error))
        return false;
    *verdict = VERDICT_OLE;
    if (output.len > problem_invocation(runner->problem, test, check.answer_bytes).output_bytes)
        return true;
    if (!output_check_run(&check, error) || !prompt_check(&check, program, output.len, NULL, error))
        return false;
    *verdict = output_check_verdict(&check).verdict;
    return true;
}

bool test_runner_supply(Worker *worker, const TestRunner *runner, TestCase *test, Arena *arena,
                        Error *error) {
    return !command_is_open(runner->problem, &test->settings) ||
           reference_supply(worker, runner->problem, test_runner_key(runner, worker_engine(worker)),
                            runner->reference, test, arena, error);
}
