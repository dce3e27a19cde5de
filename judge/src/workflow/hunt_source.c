#include "workflow/hunt_source.h"

#include "hunt/harden/harden.h"
#include "hunt/hunt.h"
#include "hunt/inferred_input.h"
#include "testgen/suite.h"
#include "workflow/one_input.h"
#include "workflow/progress.h"
#include "workflow/run.h"

/* The problem, with a declaration read off its tests if it has none. */
static const Problem *ready_to_hunt(Context *context, const Problem *problem, Error *error) {
    Arena *arena = &context->results.arena;
    if (!problem->input && problem->reference) {
        Problem *declared = ARENA_NEW(arena, Problem, 1);
        *declared = *problem;
        Suite suite = {0};
        if (!suite_prepare(context->engine, problem, arena, &suite, error)) {
            if (error->kind != ERROR_USER)
                return NULL;
            suite.count = 0;
        }
        if (!problem_infer_input(arena, declared, suite, error))
            return NULL;
        problem = declared;
    }
    return problem_huntable(problem, error) ? problem : NULL;
}

static bool search_inputs(Context *context, HuntSetup *setup, const Problem *problem,
                          const Program *program, const SearchOptions *search, HuntResult *findings,
                          Error *error) {
    Arena *arena = &context->results.arena;
    /* The tests only add to the inputs tried, so a problem may well have none yet. */
    Suite suite = {0};
    const bool checked = problem->checker.source || problem->interactor.source;
    if ((!search->all || checked) &&
        !suite_prepare(context->engine, problem, arena, &suite, error)) {
        if (error->kind != ERROR_USER)
            return false;
        suite.count = 0;
    }
    TestInputs tests = {0};
    TestCase *cases = ARENA_NEW(arena, TestCase, suite.count);
    for (size_t i = 0; i < suite.count; i++) {
        const Test *test = &suite.items[i];
        cases[i] = (TestCase){.input.path = test->input_path,
                              .answer.path = test->answer_path,
                              .settings = test->settings};
        /* A hunt judges every input with the checker's own arguments. */
        if (!problem->groups.items[test->group].hidden && !test->settings.checker_arguments)
            ARENA_PUSH(arena, &tests, cases[i].input);
    }
    if (!test_runner_probe_checkers(engine_worker(context->engine), setup->runner, cases,
                                    suite.count, error))
        return false;
    AUTO(progress_end)
    Progress bar = {.label = search->all ? tr(context->lang, "inputs")
                                         : tr(context->lang, "hunting, seconds")};
    const HuntOptions options = {.all = search->all,
                                 .budget_ms = search->budget_ms || search->all ? search->budget_ms
                                                                               : USUAL_BUDGET_MS,
                                 .seed = search->seed,
                                 .progress = progress_show,
                                 .context = &bar};
    return hunt_program(setup, program, tests, &options, arena, findings, error);
}

static bool explain(Context *context, const Problem *problem, const Submission *source,
                    const Program *program, const HuntResult *findings, Result *shown,
                    Error *error) {
    const Counterexample *smallest = findings->smallest;
    const bool built = program->status == BUILD_OK;
    *shown = (Result){.source = source->path};
    if (!built || (smallest && !context->options.no_explain)) {
        /* The checker is not to be refused for what it makes of this one input. */
        Problem *trusting = ARENA_NEW(&context->results.arena, Problem, 1);
        *trusting = *problem;
        trusting->checker.accepts_anything = trusting->interactor.accepts_anything = true;
        const Result *result =
            judge_on_input(context, trusting, source, built ? smallest->input : STR(""),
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
    const Problem *declared = ready_to_hunt(context, problem, error);
    return declared &&
           hunt_setup_open(&setup, context->engine, declared,
                           (HuntSetupOptions){.fresh = search->fresh}, error) &&
           program_build(engine_worker(context->engine), problem, source, NULL, &program, error) &&
           (program.status != BUILD_OK ||
            search_inputs(context, &setup, problem, &program, search, findings, error)) &&
           explain(context, problem, source, &program, findings, shown, error);
}

bool harden_sources(Context *context, const Problem *problem, Words paths,
                    const SearchOptions *search, Hardening *hardening, Error *error) {
    const Problem *declared = ready_to_hunt(context, problem, error);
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
