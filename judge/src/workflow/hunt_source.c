#include "workflow/hunt_source.h"

#include "hunt/harden/harden.h"
#include "hunt/hunt.h"
#include "hunt/hunt_calls.h"
#include "hunt/inferred_input.h"
#include "hunt/reference_check.h"
#include "testgen/suite.h"
#include "workflow/one_input.h"
#include "workflow/progress.h"
#include "workflow/run.h"

/* The tests only add to the inputs tried, so a problem may well have none yet. */
static bool tests_if_any(Context *context, const Problem *problem, Suite *suite, Error *error) {
    if (suite_prepare(context->engine, problem, &context->results.arena, suite, error))
        return true;
    suite->count = 0;
    return error->kind == ERROR_USER;
}

/* Someone who has only samples is better served by a generator than by a problem file. */
static bool advise_generator(const Problem *problem, Error *error) {
    if (!problem->from_samples || error->kind != ERROR_USER)
        return false;
    return fail_user(error, problem->samples.count
                                ? N_("the samples do not show what other inputs look like. Add "
                                     "more samples, or give --generator a program that prints one "
                                     "random input for the seed in its first argument")
                                : N_("no samples lie beside the source, so no inputs can be made. "
                                     "Save some, or give --generator a program that prints one "
                                     "random input for the seed in its first argument"));
}

/* The problem with the reference to use, and a declaration read off its tests if it needs one. */
static const Problem *ready_to_hunt(Context *context, const Problem *problem,
                                    const SearchOptions *search, Error *error) {
    Arena *arena = &context->results.arena;
    Problem *ready = ARENA_NEW(arena, Problem, 1);
    *ready = *problem;
    ready->reference = search->reference ?: problem->reference;
    if (!ready->reference && !problem->file) {
        fail_user(error,
                  "there is no `reference` to compare with: give `judge hunt` a right solution, "
                  "however slow, as in --reference brute.cpp, or name one in a problem.yaml");
        return NULL;
    }
    if (ready->reference && search->generator)
        return ready;
    Suite suite = {0};
    if (!ready->input && ready->reference &&
        (!tests_if_any(context, problem, &suite, error) ||
         !problem_infer_input(arena, ready, suite, error))) {
        if (suite.count && problem->has_commands && error->kind == ERROR_USER)
            return ready; /* its tests can still be tried */
        advise_generator(problem, error);
        return NULL;
    }
    return problem_huntable(ready, error) ? ready : NULL;
}

/* --all leaves nothing out. A brute force gets a small part of the time, and the problem's own
 * reference is slow only where a submission would be. */
static uint32_t reference_limit(const Problem *problem, const SearchOptions *search) {
    enum { BUDGET_SHARE = 20, LEAST_MS = 400 };
    if (search->all)
        return 0;
    return search->reference ? MAX((search->budget_ms ?: USUAL_BUDGET_MS) / BUDGET_SHARE, LEAST_MS)
                             : 4 * MAX(problem->limits.time_ms, LEAST_MS);
}

static bool search_inputs(Context *context, HuntSetup *setup, const Problem *problem,
                          const Program *program, const SearchOptions *search, HuntResult *findings,
                          Error *error) {
    Arena *arena = &context->results.arena;
    Suite suite = {0};
    const bool checked = problem->checker.source || problem->interactor.source;
    if ((!search->all || checked || problem->has_commands || search->reference) &&
        !tests_if_any(context, problem, &suite, error))
        return false;
    const Suite sorted = suite_shortest_first(arena, suite);
    TestInputs tests = {0};
    TestCase *cases = ARENA_NEW(arena, TestCase, suite.count);
    for (size_t i = 0; i < suite.count; i++) {
        const Test *test = &sorted.items[i];
        cases[i] = (TestCase){.input.path = test->input_path,
                              .answer.path = test->answer_path,
                              .settings = test->settings};
        /* A hunt judges every input with the checker's own arguments. */
        if (!problem->groups.items[test->group].hidden && !test->settings.checker_arguments)
            ARENA_PUSH(arena, &tests, cases[i].input);
    }
    if (!test_runner_probe_checkers(engine_worker(context->engine), setup->runner, cases,
                                    suite.count, error) ||
        (search->reference && !reference_check(setup, suite, error)))
        return false;
    AUTO(progress_end)
    Progress bar = {.label = search->all ? tr(context->lang, "inputs")
                                         : tr(context->lang, "hunting, seconds")};
    const HuntOptions options = {.all = search->all,
                                 .budget_ms = search->budget_ms || search->all ? search->budget_ms
                                                                               : USUAL_BUDGET_MS,
                                 .seed = search->seed,
                                 .generator = search->generator,
                                 .finds_pattern = !context->options.no_explain,
                                 .progress = progress_show,
                                 .context = &bar};
    if (problem->has_commands)
        return hunt_calls(setup, program, suite, &options, arena, findings, error);
    return hunt_program(setup, program, tests, &options, arena, findings, error);
}

static bool explain(Context *context, const Problem *problem, const Submission *source,
                    const Program *program, const TestSettings *settings,
                    const HuntResult *findings, Result *shown, Error *error) {
    const Counterexample *smallest = findings->smallest;
    const bool built = program->status == BUILD_OK;
    *shown = (Result){.source = source->path};
    if (!built || (smallest && !context->options.no_explain)) {
        /* The checker is not to be refused for what it makes of this one input. */
        Problem *trusting = ARENA_NEW(&context->results.arena, Problem, 1);
        *trusting = *problem;
        trusting->checker.accepts_anything = trusting->interactor.accepts_anything = true;
        const Result *result =
            judge_on_input(context, trusting, source, settings, built ? smallest->input : STR(""),
                           built ? smallest->expected : STR(""), error);
        if (!result)
            return false;
        *shown = *result;
    }
    if (smallest)
        shown->verdict = smallest->verdict;
    return true;
}

bool hunt_source(Context *context, const Problem *problem, const Submission *source,
                 const SearchOptions *search, HuntResult *findings, Result *shown, Error *error) {
    AUTO(hunt_setup_close) HuntSetup setup = {0};
    AUTO(program_free) Program program = {0};
    const Problem *declared = ready_to_hunt(context, problem, search, error);
    const HuntSetupOptions options = {.counts_memory = true,
                                      .fresh = search->fresh,
                                      .reference_ms = reference_limit(problem, search),
                                      .doubts_reference = search->reference ||
                                                          (search->generator && !problem->input)};
    return declared && hunt_setup_open(&setup, context->engine, declared, options, error) &&
           program_build(engine_worker(context->engine), problem, source, NULL, &program, error) &&
           (program.status != BUILD_OK ||
            search_inputs(context, &setup, problem, &program, search, findings, error)) &&
           explain(context, problem, source, &program, &setup.settings, findings, shown, error);
}

bool harden_sources(Context *context, const Problem *problem, Words paths,
                    const SearchOptions *search, Hardening *hardening, Error *error) {
    if (problem->has_commands)
        return fail_user(
            error,
            "the tests of %s have arguments, files or an exit status, and `harden` "
            "adds only plain inputs; use `judge hunt`, and add what it finds as a case",
            problem->name);
    const Problem *declared = ready_to_hunt(context, problem, search, error);
    if (!declared || !run_sources(context, problem, paths, false, error))
        return false;
    for (size_t i = 0; i < context->jobs.count; i++) {
        const Result *result = context->jobs.items[i].result;
        if (result->status == STATUS_ERROR)
            return fail_judge(error, "%s: %p", result->source, &result->reason);
        if (result->status != STATUS_GRADED)
            print_warning("%s: %p", result->source, &result->reason);
    }
    AUTO(progress_end) Progress bar = {.label = tr(context->lang, "hunting")};
    const HardenOptions options = {.fresh = search->fresh,
                                   .budget_ms = search->budget_ms ?: USUAL_BUDGET_MS,
                                   .seed = search->seed,
                                   .progress = progress_show,
                                   .context = &bar};
    return harden_propose(context->engine, declared, context->jobs.items, context->jobs.count,
                          &options, &context->results.arena, hardening, error);
}
