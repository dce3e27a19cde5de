#include "hunt/hunt_setup.h"

#include <math.h>

#include "base/interrupt.h"
#include "base/pack.h"
#include "base/units.h"
#include "engine/test_command.h"
#include "hunt/inferred_input.h"
#include "hunt/sanitized_reference.h"
#include "input_format/recipe.h"
#include "testgen/suite.h"

enum {
    MOST_ANSWER_BYTES = 256 * MIB,
    MOST_CACHED_DOMAIN = 8 * MIB,
    MOST_DRAWN_BYTES = 64 * KIB,
    DRAWER_MS = 2000,
};

static const char *name_of(const Problem *problem) {
    return problem->file ? problem->file : problem->name;
}

static bool has_reference(const Problem *problem, Error *error) {
    return problem->reference ||
           fail_user(error, "%s has no `reference`: name a right solution there, to compare with",
                     name_of(problem));
}

bool problem_huntable(const Problem *problem, Error *error) {
    return has_reference(problem, error) &&
           (problem->input ||
            fail_user(error,
                      "%s has no `input`: declare the input there, so that inputs can be made",
                      name_of(problem)));
}

void hunt_setup_call_as(HuntSetup *setup, const TestSettings *settings) {
    setup->settings = test_settings_for_other_input(&setup->arena, *settings);
}

/* A problem with no tests yet is hunted without settings. */
static bool call_as_usual(HuntSetup *setup, const Problem *problem, Error *error) {
    Suite suite = {0};
    if (!problem->has_commands && !problem->ignores_prompts)
        return true;
    if (!suite_prepare(setup->engine, problem, &setup->arena, &suite, error))
        return !problem->has_commands && error->kind == ERROR_USER;
    for (size_t i = 0; i < suite.count; i++) {
        const Test *test = &suite.items[i];
        setup->settings.answer_words = test->settings.answer_words;
        if (problem->has_commands && !problem->groups.items[test->group].hidden &&
            test_input_may_vary(test)) {
            hunt_setup_call_as(setup, &test->settings);
            break;
        }
    }
    return true;
}

static bool checks_memory(const Problem *problem) {
    for (size_t i = 0; i < problem->groups.count; i++) {
        const Group *group = &problem->groups.items[i];
        if (!group->skipped && group->recipe && group->recipe->settings.clean_memory)
            return true;
    }
    return false;
}

bool hunt_setup_open(HuntSetup *setup, Engine *engine, const Problem *problem,
                     HuntSetupOptions options, Error *error) {
    Worker *worker = engine_worker(engine);
    *setup = (HuntSetup){.engine = engine, .problem = *problem};
    setup->doubts_reference = options.doubts_reference || problem->assumed.packed;
    setup->slow = slow_inputs_new(options.reference_ms);
    setup->settings.clean_memory = options.counts_memory && checks_memory(problem);
    if (options.time_ms)
        setup->problem.limits.time_ms = options.time_ms;
    setup->ignores_timeouts = setup->problem.limits.time_ms < problem->limits.time_ms;
    if (options.settings)
        hunt_setup_call_as(setup, options.settings);
    if (!has_reference(problem, error) ||
        (!options.settings && !call_as_usual(setup, problem, error)) ||
        !program_build_reference(worker, problem, NULL, &setup->reference, error) ||
        !validator_open(worker, problem, &setup->validator, error))
        return false;
    if (setup->doubts_reference && !sanitized_reference_build(worker, problem, &setup->reference,
                                                              &setup->sanitized_reference, error))
        return false;
    setup->runner = test_runner_open(worker, &setup->problem, error);
    if (!setup->runner ||
        (problem->assumed.packed &&
         !guess_check_open(&setup->guesses, engine, &setup->problem, setup->runner, error)))
        return false;
    setup->folder = options.fresh ? NULL : sweep_install(engine, error);
    sweeper_init(&setup->reference_sweeper, problem, &setup->reference, setup->folder);
    return options.fresh || setup->folder;
}

void hunt_setup_close(HuntSetup *setup) {
    if (setup->runner)
        test_runner_close(setup->runner);
    guess_check_free(&setup->guesses);
    validator_close(&setup->validator);
    program_free(&setup->reference);
    program_free(&setup->sanitized_reference);
    domain_free(&setup->domain);
    slow_inputs_free(setup->slow);
    free(setup->folder);
    arena_free(&setup->arena);
}

static void load_domain(Domain *domain) {
    domain->listed = true;
    for (Str rest = buf_str(&domain->text); rest.len;)
        VEC_PUSH(&domain->inputs, unpack_bytes(&rest));
    domain->magnitude = log10((double)domain->inputs.count);
}

static void save_domain(const Cache *cache, Hash key, const Domain *domain) {
    AUTO(buf_free) Buf record = {0};
    for (size_t i = 0; i < domain->inputs.count; i++)
        pack_bytes(&record, domain->inputs.items[i]);
    cache_put(cache, key, buf_str(&record));
}

/* Listing takes one core for a good part of a sweep's time, so the list is cached. */
bool hunt_setup_count_domain(HuntSetup *setup, size_t most, Error *error) {
    if (setup->domain_counted)
        return true;
    setup->domain_counted = true;
    Domain *domain = &setup->domain;
    const Cache *cache = engine_cache(setup->engine);
    Hasher hasher;
    hasher_start(&hasher, "listed inputs");
    hasher_hash(&hasher, input_format_hash(setup->problem.input));
    const Hash key = hasher_finish(&hasher);
    if (cache_get(cache, key, &domain->text)) {
        load_domain(domain);
        if (domain->inputs.count <= most)
            return true;
        domain_free(domain);
    }
    if (!input_format_enumerate(setup->problem.input, most, domain, error))
        return false;
    if (domain->listed && domain->text.len <= MOST_CACHED_DOMAIN)
        save_domain(cache, key, domain);
    return true;
}

/* So that the setter can repeat a failure of the reference. */
static bool fail_on_input(Str input, Error *error) {
    enum { QUOTED_BYTES = 200 };
    const Str start = text_prefix(str_trim(input), QUOTED_BYTES);
    if (error->kind != ERROR_USER)
        return false;
    return fail_within(error, "on the valid input `%.*s%s`", (int)start.len, start.data,
                       input.len > QUOTED_BYTES ? "..." : "");
}

TestCase hunt_setup_case(const HuntSetup *setup, Str input, Str answer) {
    return (TestCase){.input.bytes = input, .answer.bytes = answer, .settings = setup->settings};
}

bool hunt_setup_answer(Worker *worker, const HuntSetup *setup, Str input, Buf *answer,
                       Error *error) {
    AUTO(execution_free) Execution execution = EXECUTION_NONE;
    const TestCase test = hunt_setup_case(setup, input, STR(""));
    const uint32_t limit_ms = setup->slow ? setup->slow->limit_ms : 0;
    const bool answered = reference_answer(worker, &setup->problem, &setup->reference, &test,
                                           limit_ms, &execution, error);
    if (answered || execution.outcome.end == END_CPU)
        slow_inputs_note(setup->slow, input, answered ? execution.outcome.cpu_us : UINT64_MAX);
    if (!answered)
        return fail_on_input(input, error);
    if (execution.output_bytes > MOST_ANSWER_BYTES) {
        fail_user(error, "the reference prints more than %s, too much to hunt with",
                  format_size(MOST_ANSWER_BYTES).text);
        return fail_on_input(input, error);
    }
    return !execution.output_bytes || execution_read(&execution, MOST_ANSWER_BYTES, answer, error);
}

bool hunt_setup_trusts(Worker *worker, HuntSetup *setup, const Program *program, Str input,
                       Str answer, bool *trusted, Error *error) {
    const TestCase test = hunt_setup_case(setup, input, answer);
    *trusted = guess_check_allows(worker, &setup->guesses, program, &test);
    if (*trusted && setup->sanitized_reference.path &&
        !sanitized_reference_behaves(worker, &setup->problem, &setup->sanitized_reference, &test,
                                     trusted, error))
        return false;
    if (!*trusted)
        setup->distrusted = true;
    return true;
}

void counterexample_judged(Counterexample *example, const TestResult *result) {
    const Evidence *evidence = result->evidence;
    example->verdict = result->verdict;
    if (!evidence)
        return;
    example->cause = evidence->cause;
    example->detail = evidence->detail;
    example->staff_message = evidence->staff_message;
    if (!evidence->skipped && evidence->cause != CAUSE_FILE_DIFFERS)
        example->output = evidence->output.text;
}

bool hunt_setup_compare(Worker *worker, const HuntSetup *setup, const Program *program, Str input,
                        Str answer, Arena *arena, Counterexample *example, Error *error) {
    TestResult result = {0};
    const TestCase test = hunt_setup_case(setup, input, answer);
    if (!test_runner_run(worker, setup->runner, program, &test, arena, &result, error))
        return false;
    *example = (Counterexample){.input = input, .expected = answer};
    counterexample_judged(example, &result);
    return true;
}

static bool capture(Worker *worker, const Program *program, const Invocation *invocation,
                    const char *tool, Arena *arena, Str *output, Error *error) {
    AUTO(execution_free) Execution execution = EXECUTION_NONE;
    AUTO(buf_free) Buf text = {0};
    if (!program_run(worker, program, invocation, &execution, error) ||
        (tool && !execution_succeeded(&execution, tool, error)) ||
        !execution_read(&execution, MOST_ANSWER_BYTES, &text, error))
        return false;
    *output = str_copy(arena, buf_str(&text));
    return true;
}

static bool draw(Worker *worker, const char *path, Arena *arena, Counterexample *example,
                 Error *error) {
    AUTO(program_free) Program drawer = {0};
    Invocation invocation = tool_invocation((Data){.bytes = example->input});
    invocation.limits.time_ms = DRAWER_MS;
    invocation.output_bytes = MOST_DRAWN_BYTES;
    return program_build_tool(worker, path, &drawer, error) &&
           capture(worker, &drawer, &invocation, path, arena, &example->drawing, error);
}

bool hunt_setup_complete(Worker *worker, const HuntSetup *setup, const Program *program,
                         Arena *arena, Counterexample *example, Error *error) {
    const Problem *problem = &setup->problem;
    const bool ended_well = example->verdict <= VERDICT_WA;
    const bool maybe_cut = !example->output.len || example->output.len >= EXCERPT_BYTES;
    if (ended_well && maybe_cut && !problem->interactor.source) {
        const TestCase test = hunt_setup_case(setup, example->input, example->expected);
        const Invocation invocation = problem_invocation(problem, &test, example->expected.len);
        if (!capture(worker, program, &invocation, NULL, arena, &example->output, error))
            return false;
    }
    const Excerpt input = {example->input, .total_bytes = example->input.len};
    example->command = command_line_text(
        arena, command_line_of(arena, problem, &setup->settings, input, "input.txt"),
        program->language->name, program->files.items[0].name);
    Error trouble;
    if (problem->drawer && example->input.len <= MOST_DRAWN_BYTES &&
        !draw(worker, problem->drawer, arena, example, &trouble) && !interrupted())
        print_warning("%p", ERROR_MESSAGE(&trouble));
    return keep_going(error);
}
