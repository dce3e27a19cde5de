#include "engine/verdict/test_runner.h"

#include <pthread.h>

#include "base/file.h"
#include "base/interrupt.h"
#include "base/regex.h"
#include "compare/prompts.h"
#include "compare/recode.h"
#include "engine/run/build_plan.h"
#include "engine/verdict/checker_probe.h"
#include "engine/verdict/checker_run.h"
#include "engine/verdict/command_check.h"
#include "engine/verdict/evidence.h"
#include "engine/verdict/memory_check.h"

enum { BORDERLINE_PERCENT = 80, LOADER_FAILED = 127 };

static const uint64_t LEAST_CHECKED_OUTPUT = 64 * MIB, MOST_RECODED_BYTES = 16 * MIB,
                      LIBRARY_BYTES = 16 * MIB;

/* Where prompts count, only short outputs are tried without them, as that is only for a hint. */
static const uint64_t MOST_PROMPT_BYTES = 4 * MIB, MOST_HINTED_BYTES = 16 * KIB;

/* Built when a test first leaves something to it. */
typedef struct {
    pthread_mutex_t lock;
    Program program;
} LazyReference;

struct TestRunner {
    LazyReference *reference;
    const Problem *problem;
    BuiltChecker checker, interactor; /* `spec` is NULL where the problem has none */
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

static Limits limits_of(const Problem *problem, const TestCase *test) {
    const Limits most = problem->limits;
    const Limits own = {test->settings.time_ms ?: most.time_ms,
                        test->settings.memory_bytes ?: most.memory_bytes};
    return (Limits){MIN(own.time_ms, most.time_ms), MIN(own.memory_bytes, most.memory_bytes)};
}

static void add_command(Invocation *invocation, const TestSettings *settings) {
    invocation->has_own_folder = true;
    invocation->arguments = settings->args ? *settings->args : (Words){0};
    invocation->given = settings->given;
    invocation->writes = settings->writes;
}

/* A program may ask for each value that it reads, and may word a message as it likes. */
static uint64_t room_for_wording(const Problem *problem, const TestCase *test) {
    if (test->settings.regex || test->settings.any_output)
        return MIB;
    if (!problem->ignores_prompts)
        return 0;
    return test->input.path ? MOST_PROMPT_BYTES
                            : MIN(64 * (KIB + test->input.bytes.len), MOST_PROMPT_BYTES);
}

Invocation problem_invocation(const Problem *problem, const TestCase *test, uint64_t answer_bytes) {
    /* Right outputs may be much longer than the answer if it is not compared digit by digit. */
    const bool loose = problem->checker.source || problem->interactor.source;
    const bool tolerant = problem->tolerance.absolute > 0 || problem->tolerance.relative > 0;
    const uint64_t usual =
        (tolerant ? 16 : 2) * answer_bytes + 1024 + room_for_wording(problem, test);
    Invocation invocation = {
        .input = test->input,
        .limits = limits_of(problem, test),
        .stack_bytes = problem->rules.stack_bytes,
        .output_bytes = loose ? MAX(usual, LEAST_CHECKED_OUTPUT) : usual,
        .process_is_error = problem->rules.process_is_error,
        .input_file = problem->input_file,
        .output_file = problem->output_file,
    };
    add_command(&invocation, &test->settings);
    return invocation;
}

/* One output being judged. */
typedef struct {
    Worker *worker;
    const TestRunner *runner;
    const TestCase *test;
    Text answer_text, output;
    uint64_t answer_bytes;
    Arena *arena;
    CheckerResult checked;
    Comparison comparison;  /* its verdict is VERDICT_NONE unless the texts were compared */
    Buf recoded;            /* empty unless it stands for the answer */
    const Program *program; /* or NULL */
    bool only_prompts;
    FileCheck files;
} JudgedOutput;

static void judged_close(JudgedOutput *judged) {
    fd_close(&judged->answer_text.fd);
    buf_free(&judged->recoded);
}

static bool judged_open(JudgedOutput *judged, Error *error) {
    judged->answer_text = text_in_memory(judged->test->answer.bytes);
    judged->answer_bytes = judged->test->answer.bytes.len;
    if (!judged->test->answer.path)
        return true;
    judged->answer_text.fd = file_open(judged->test->answer.path, &judged->answer_bytes, error);
    if (judged->answer_text.fd < 0)
        error->kind = ERROR_JUDGE;
    return judged->answer_text.fd >= 0;
}

/* All of a text, read into `buffer` if it is a file. */
static bool text_bytes(Text text, Buf *buffer, Str *bytes) {
    const bool read = text.fd < 0 || fd_read_at(text.fd, 0, SIZE_MAX, buffer);
    *bytes = text.fd < 0 ? text.bytes : buf_str(buffer);
    return read;
}

/* The recoded answer takes the place of the stored one, so evidence shows a true difference. */
static bool retry_recoded(JudgedOutput *judged) {
    const Problem *problem = judged->runner->problem;
    AUTO(buf_free) Buf answer_buffer = {0}, output_buffer = {0};
    Str answer, output;
    if (judged->answer_bytes > MOST_RECODED_BYTES)
        return true;
    if (!text_bytes(judged->answer_text, &answer_buffer, &answer))
        return false;
    if (!answer_may_be_gbk(answer))
        return true;
    if (!text_bytes(judged->output, &output_buffer, &output))
        return false;
    if (!answer_recode(&judged->recoded, answer, output)) {
        buf_free(&judged->recoded);
        return true;
    }
    fd_close(&judged->answer_text.fd);
    judged->answer_text = text_in_memory(buf_str(&judged->recoded));
    return compare_texts(problem->rules.comparer, problem->tolerance, judged->answer_text,
                         judged->output, &judged->comparison);
}

static void decide(JudgedOutput *judged, Verdict verdict) {
    judged->checked.decision =
        (CheckerVerdict){verdict, .credit = verdict == VERDICT_AC ? 1.0F : 0.0F};
}

static bool match_output(JudgedOutput *judged, Error *error) {
    AUTO(buf_free) Buf buffer = {0};
    Str output;
    bool found = true;
    if (!text_bytes(judged->output, &buffer, &output))
        return fail_system(error, "cannot read a program's output");
    if (judged->test->settings.regex &&
        !regex_search(judged->test->settings.regex, output, &found, error))
        return false;
    decide(judged, found ? VERDICT_AC : VERDICT_WA);
    return true;
}

static bool judge_as_printed(JudgedOutput *judged, Error *error) {
    const TestRunner *runner = judged->runner;
    const Problem *problem = runner->problem;
    if (judged->test->settings.regex || judged->test->settings.any_output)
        return match_output(judged, error);
    if (runner->checker.spec) {
        AUTO_CLOSE int copy =
            judged->output.fd < 0 ? fd_in_memory(judged->output.bytes, error) : -1;
        const int output = MAX(copy, judged->output.fd);
        return output >= 0 && checker_judge(judged->worker, &runner->checker, judged->test, output,
                                            judged->arena, &judged->checked, error);
    }
    if (!compare_texts(problem->rules.comparer, problem->tolerance, judged->answer_text,
                       judged->output, &judged->comparison) ||
        (judged->comparison.verdict == VERDICT_WA && !retry_recoded(judged)))
        return fail_system(error, "cannot read a test's answer");
    decide(judged, judged->comparison.verdict);
    return true;
}

static Wording wording_of(Arena *arena, const Program *program) {
    Wording wording = {0};
    for (size_t i = 0; i < program->files.count; i++)
        wording_add(arena, &wording, program->files.items[i].text,
                    syntax_of(program->language->name));
    return wording;
}

/* Sets `*best` to the best result that the output gets once its prompts are set aside. */
static bool judge_without_prompts(const JudgedOutput *judged, CheckerResult *best, Error *error) {
    AUTO(arena_free) Arena arena = {0};
    AUTO(buf_free) Buf answer_buffer = {0}, output_buffer = {0}, answer = {0}, left = {0};
    Str stored, output;
    if (!text_bytes(judged->answer_text, &answer_buffer, &stored) ||
        !text_bytes(judged->output, &output_buffer, &output))
        return fail_system(error, "cannot read a test's answer");
    TestCase test = *judged->test;
    const AnswerWords *words = test.settings.answer_words;
    answer_without_prompts(words, stored, &answer);
    test.answer = (Data){.bytes = buf_str(&answer)};
    const Wording wording = wording_of(&arena, judged->program);
    for (LabelMode mode = 0; mode < LABEL_MODES && best->decision.verdict != VERDICT_AC; mode++) {
        buf_truncate(&left, 0);
        output_without_prompts(
            words, test.settings.regex ? str_of(test.settings.regex) : test.answer.bytes, wording,
            mode, output, &left);
        AUTO(judged_close)
        JudgedOutput plain = {judged->worker, judged->runner, &test, .arena = judged->arena,
                              .output = text_in_memory(buf_str(&left))};
        if (!judged_open(&plain, error) || !judge_as_printed(&plain, error))
            return false;
        if (plain.checked.decision.verdict < best->decision.verdict ||
            plain.checked.decision.credit > best->decision.credit)
            *best = plain.checked;
    }
    return true;
}

static bool judge_output(JudgedOutput *judged, uint64_t output_bytes, Error *error) {
    const Problem *problem = judged->runner->problem;
    if (!judge_as_printed(judged, error))
        return false;
    const uint64_t bytes = MAX(output_bytes, judged->answer_bytes);
    const bool worthwhile =
        problem->ignores_prompts
            ? bytes <= MOST_RECODED_BYTES
            : bytes <= MOST_HINTED_BYTES && judged->output.fd >= 0 && !judged->runner->checker.spec;
    CheckerResult best = judged->checked;
    if (best.decision.verdict == VERDICT_AC || !judged->program || !worthwhile)
        return true;
    if (!judge_without_prompts(judged, &best, error))
        return false;
    if (problem->ignores_prompts)
        judged->checked = best;
    else
        judged->only_prompts = best.decision.verdict == VERDICT_AC;
    return true;
}

static ExitVerdict verdict_of_check(const JudgedOutput *judged) {
    const Comparer comparer = judged->runner->problem->rules.comparer;
    const bool has_pe = comparer == COMPARE_HUSTOJ_2015 || comparer == COMPARE_HUSTOJ_TODAY;
    const Verdict verdict = judged->checked.decision.verdict;
    const char *regex = judged->test->settings.regex;
    if (regex && verdict != VERDICT_AC)
        return (ExitVerdict){VERDICT_WA, CAUSE_NO_MATCH, arena_strdup(judged->arena, regex)};
    return (ExitVerdict){verdict == VERDICT_PE && !has_pe ? VERDICT_WA : verdict,
                         judged->checked.message ? CAUSE_CHECKER : CAUSE_NONE,
                         judged->checked.message};
}

static bool interact(JudgedOutput *judged, const Program *program, const Invocation *invocation,
                     bool strict, Execution *execution, Interaction *interaction, Error *error) {
    for (int attempt = 1;; attempt++) {
        if (interactor_judge(judged->worker, &judged->runner->interactor, program, invocation,
                             judged->test, strict, judged->arena, execution, interaction, error))
            return true;
        if (attempt == ENGINE_ATTEMPTS || interrupted() || !interaction->disturbed)
            return false;
    }
}

/* The dynamic loader gave up before the program's own code ran. */
static bool failed_to_load(const Execution *execution) {
    const Str errors = buf_str(&execution->errors);
    return execution->outcome.end == END_EXIT && execution->outcome.code == LOADER_FAILED &&
           execution->output_bytes == 0 &&
           (str_find(errors, ": error while loading shared libraries") ||
            str_find(errors, "cannot allocate"));
}

static bool run_and_judge(JudgedOutput *judged, const Program *program, Execution *execution,
                          ExitVerdict *ending, Error *error) {
    const TestRunner *runner = judged->runner;
    const Problem *problem = runner->problem;
    const Invocation invocation = problem_invocation(problem, judged->test, judged->answer_bytes);
    const bool strict = problem->rules.exit_status_is_error || program->language->crashes_by_exit;
    const uint64_t memory = limits_for_language(invocation.limits, program->language).memory_bytes;
    *ending = (ExitVerdict){VERDICT_MLE, CAUSE_STATIC_DATA, NULL};
    if (program->status == BUILD_TOO_BIG || program->static_bytes > memory) {
        execution->outcome.asked_bytes = program->static_bytes;
        return true;
    }
    if (!program->path)
        return fail_judge(error, "a source compiled once, but not again");
    Interaction interaction = {.ending_counts = true};
    if (!(runner->interactor.spec
              ? interact(judged, program, &invocation, strict, execution, &interaction, error)
              : program_run(judged->worker, program, &invocation, execution, error)))
        return false;
    judged->output = (Text){.fd = execution->output};
    judged->checked = interaction.checked;
    if (failed_to_load(execution)) {
        execution->outcome.asked_bytes = memory + 1;
        return program->static_bytes + LIBRARY_BYTES > memory ||
               fail_judge(error, "a program cannot start: %.500s", execution->errors.data);
    }
    if (interaction.ending_counts) {
        *ending = command_ending(judged->arena, &judged->test->settings, execution, strict);
        if (ending->verdict != VERDICT_AC) {
            judged->checked = (CheckerResult){0};
            return true;
        }
        if (runner->interactor.spec && judged->checked.decision.verdict == VERDICT_AC &&
            !check_interactor_decided(&runner->interactor, execution->output, error))
            return false;
        if ((!runner->interactor.spec || runner->checker.spec) &&
            !judge_output(judged, execution->output_bytes, error))
            return false;
    }
    *ending = verdict_of_check(judged);
    if (!command_check_files(judged->arena, problem, &judged->test->settings, execution,
                             &judged->files, error))
        return false;
    judged->only_prompts &= judged->files.ending.verdict == VERDICT_AC;
    if (judged->files.ending.verdict > ending->verdict ||
        (judged->files.ending.verdict == VERDICT_WA && judged->checked.decision.credit > 0)) {
        *ending = judged->files.ending;
        decide(judged, ending->verdict);
    }
    if (ending->verdict == VERDICT_WA && ran_out_of_memory(&execution->outcome))
        *ending = (ExitVerdict){VERDICT_MLE, CAUSE_ALLOCATION_REFUSED, NULL};
    return true;
}

/* Runs a test that earned something once more, and takes that away if memory is misused. */
static bool check_memory(JudgedOutput *judged, const Program *program, ExitVerdict *ending,
                         Error *error) {
    const bool earns = ending->verdict == VERDICT_AC || judged->checked.decision.credit > 0;
    if (!earns || !judged->test->settings.clean_memory || !program->language->c_family)
        return true;
    const Program *checked = memory_check_build(judged->worker, program, error);
    AUTO_CLOSE int report = checked ? fd_in_memory(STR(""), error) : -1;
    if (report < 0)
        return false;
    const TestRunner *runner = judged->runner;
    const Invocation invocation = memory_check_invocation(
        judged->arena, problem_invocation(runner->problem, judged->test, judged->answer_bytes),
        &report);
    AUTO(execution_free) Execution execution = EXECUTION_NONE;
    ExitVerdict found;
    if (!(runner->interactor.spec
              ? interact(judged, checked, &invocation, false, &execution, &(Interaction){0}, error)
              : program_run(judged->worker, checked, &invocation, &execution, error)) ||
        !memory_check_verdict(judged->arena, checked, &execution, report, &found, error))
        return false;
    if (found.verdict != VERDICT_AC) {
        *ending = found;
        judged->checked = (CheckerResult){0};
    }
    return true;
}

/* A program that ran out of time gets less of it now: the exchange shows where it is stuck. */
static Excerpt exchange_of(const JudgedOutput *judged, const Program *program, Verdict verdict) {
    const TestRunner *runner = judged->runner;
    if (!runner->interactor.spec || !program->path ||
        program->static_bytes > runner->problem->limits.memory_bytes)
        return (Excerpt){0};
    Invocation invocation = problem_invocation(runner->problem, judged->test, judged->answer_bytes);
    if (verdict == VERDICT_TLE)
        invocation.limits.time_ms = invocation.limits.time_ms / 4 + 1;
    const bool refused =
        !runner->checker.spec && verdict_is_failure(judged->checked.decision.verdict);
    return interactor_exchange(judged->worker, &runner->interactor, program, &invocation,
                               judged->test, refused ? &judged->checked : NULL, judged->arena);
}

static const Evidence *gather_evidence(const JudgedOutput *judged, const Program *program,
                                       const Execution *execution, ExitVerdict ending) {
    Evidence *evidence = ARENA_NEW(judged->arena, Evidence, 1);
    *evidence = (Evidence){.cause = ending.cause,
                           .detail = ending.detail,
                           .staff_message = judged->checked.staff_message,
                           .exchange = exchange_of(judged, program, ending.verdict),
                           .only_prompts = judged->only_prompts};
    if (execution->outcome.refused_write[0])
        evidence->refused_write = arena_strdup(judged->arena, execution->outcome.refused_write);
    const bool compared = judged->comparison.verdict == ending.verdict;
    if (ending.cause == CAUSE_FILE_DIFFERS)
        command_quote_file(judged->arena, &judged->files, evidence);
    else
        evidence_quote(judged->arena, judged->answer_text, judged->output,
                       compared ? &judged->comparison : NULL, evidence);
    /* Interpreters name the script by its scratch path, which differs from run to run. */
    AUTO(buf_free) Buf portable = {0}, errors = {0};
    AUTO_FREE char *scratch = xasprintf("%s/./", program->path ? program->plan->folder : "");
    buf_add_replacing(&portable, buf_str(&execution->errors), scratch, "");
    bundle_shift_lines(&program->plan->bundle, buf_str(&portable), &errors);
    evidence->errors = excerpt_of(judged->arena, buf_str(&errors), execution->outcome.error_bytes);
    return evidence;
}

bool test_runner_run_timed(Worker *worker, const TestRunner *runner, const Program *program,
                           const TestCase *test, Arena *arena, TestResult *result, Outcome *outcome,
                           Error *error) {
    AUTO(arena_free) Arena supplied = {0};
    TestCase whole = *test;
    if (!test_runner_supply(worker, runner, &whole, &supplied, error))
        return false;
    AUTO(judged_close)
    JudgedOutput judged = {worker,
                           runner,
                           &whole,
                           .arena = arena,
                           .output = text_in_memory(STR("")),
                           .program = program};
    AUTO(execution_free) Execution execution = EXECUTION_NONE;
    ExitVerdict ending;
    if (!judged_open(&judged, error) ||
        !run_and_judge(&judged, program, &execution, &ending, error) ||
        !check_memory(&judged, program, &ending, error))
        return false;
    *outcome = execution.outcome;
    const Limits limits = limits_for_language(limits_of(runner->problem, test), program->language);
    const uint32_t time_ms = (uint32_t)MIN(outcome->cpu_us / 1000, limits.time_ms);
    const bool late = ending.verdict == VERDICT_TLE, big = ending.verdict == VERDICT_MLE;
    const uint64_t memory =
        big ? MAX(outcome->asked_bytes, limits.memory_bytes) : outcome->peak_bytes;
    *result = (TestResult){
        .verdict = ending.verdict,
        .time_ms = late ? limits.time_ms : time_ms,
        .memory_kb = memory / KIB + (memory % KIB != 0),
        .credit = judged.checked.decision.credit,
        .borderline =
            !late && outcome->cpu_us * 100 >= limits.time_ms * UINT64_C(1000) * BORDERLINE_PERCENT,
        .wrote_errors = outcome->error_bytes > 0,
        .recoded = judged.recoded.len && judged.comparison.verdict != VERDICT_WA,
    };
    if (ending.verdict != VERDICT_AC)
        result->evidence = gather_evidence(&judged, program, &execution, ending);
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
    AUTO(judged_close)
    JudgedOutput judged = {worker,
                           runner,
                           test,
                           .arena = &arena,
                           .output = text_in_memory(output),
                           .program = program};
    if (!judged_open(&judged, error))
        return false;
    *verdict = VERDICT_OLE;
    if (output.len > problem_invocation(runner->problem, test, judged.answer_bytes).output_bytes)
        return true;
    if (!judge_output(&judged, output.len, error))
        return false;
    *verdict = verdict_of_check(&judged).verdict;
    return true;
}

bool test_runner_answer(Worker *worker, const TestRunner *runner, const Program *reference,
                        const TestCase *test, uint32_t time_ms, Execution *execution,
                        Error *error) {
    if (runner->interactor.spec) {
        execution_free(execution);
        return (execution->output = fd_in_memory(STR(""), error)) >= 0;
    }
    const Problem *problem = runner->problem;
    Invocation invocation = tool_invocation(test->input);
    invocation.limits.time_ms = time_ms ?: MAX(invocation.limits.time_ms, problem->limits.time_ms);
    invocation.limits.memory_bytes =
        MAX(invocation.limits.memory_bytes, problem->limits.memory_bytes);
    invocation.input_file = problem->input_file;
    invocation.output_file = problem->output_file;
    add_command(&invocation, &test->settings);
    invocation.keeps_all_files = test_settings_for_command(&test->settings) && !invocation.writes;
    return program_run(worker, reference, &invocation, execution, error) &&
           command_check_reference(problem, &test->settings, execution, error);
}

static const Program *built_reference(Worker *worker, const TestRunner *runner, Error *error) {
    LazyReference *reference = runner->reference;
    pthread_mutex_lock(&reference->lock);
    const bool built =
        reference->program.path ||
        program_build_reference(worker, runner->problem, NULL, &reference->program, error);
    if (!built) {
        program_free(&reference->program);
        reference->program = (Program){0};
    }
    pthread_mutex_unlock(&reference->lock);
    return built ? &reference->program : NULL;
}

bool test_runner_supply(Worker *worker, const TestRunner *runner, TestCase *test, Arena *arena,
                        Error *error) {
    if (!command_is_open(runner->problem, &test->settings))
        return true;
    const Program *reference = built_reference(worker, runner, error);
    if (!reference)
        return false;
    const Engine *engine = worker_engine(worker);
    const Hash parts[] = {reference->key, test->hash, test_runner_key(runner, engine)};
    const Hash key = hash_derive("supplied", hash_bytes((Str){(const char *)parts, sizeof parts}));
    const bool lasts = !hash_equal(test->hash, (Hash){0});
    AUTO(buf_free) Buf packed = {0};
    if (!lasts || !cache_get(engine_cache(engine), key, &packed)) {
        AUTO(execution_free) Execution execution = EXECUTION_NONE;
        if (!test_runner_answer(worker, runner, reference, test, 0, &execution, error))
            return false;
        command_pack(&test->settings, &execution, &packed);
        if (lasts)
            cache_put(engine_cache(engine), key, buf_str(&packed));
    }
    command_supply(arena, buf_str(&packed), &test->settings);
    return true;
}
