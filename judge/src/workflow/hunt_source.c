/* `judge hunt`: the smallest input that one source fails on. */
#include "hunt/hunt.h"
#include "workflow/one_input.h"
#include "workflow/progress.h"
#include "report/terminal/hunting.h"
#include "testgen/suite.h"

static bool search(Context *context, HuntSetup *setup, const Problem *problem,
                   const Program *program, HuntResult *findings, Error *error) {
    const Args *args = context->args;
    Arena *arena = &context->results.arena;
    /* The tests only add to the inputs tried, so a problem may well have none yet. */
    Suite suite = {0};
    const bool checked = problem->checker.source || problem->interactor.source;
    if ((!args->all || checked) && !suite_prepare(context->engine, problem, arena, &suite, error)) {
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
    if (!test_runner_check_arbiters(engine_worker(context->engine), setup->runner, cases,
                                    suite.count, error))
        return false;
    Progress bar = {.label =
                        args->all ? tr(args->lang, "inputs") : tr(args->lang, "hunting, seconds")};
    const HuntOptions options = {.all = args->all,
                                 .budget_ms = args->budget_ms || args->all ? args->budget_ms
                                                                           : USUAL_BUDGET_MS,
                                 .seed = args->seed,
                                 .progress = progress_show,
                                 .context = &bar};
    const bool done = hunt_program(setup, program, tests, &options, arena, findings, error);
    progress_end(&bar);
    return done;
}

/* Gives the source's name and notes, with the verdict of its failure or its build. */
static bool explain(Context *context, const Problem *problem, const Submission *source,
                    const Program *program, const HuntResult *findings, Result *shown,
                    Error *error) {
    const Counterexample *smallest = findings->smallest;
    const bool built = program->status == BUILD_OK;
    *shown = (Result){.source = source->path};
    if (!built || (smallest && !context->args->no_explain)) {
        /* The checker is not to be refused for what it makes of this one input. */
        Problem *trusting = ARENA_NEW(&context->results.arena, Problem, 1);
        *trusting = *problem;
        trusting->checker.accepts_anything = trusting->interactor.accepts_anything = true;
        const Result *result =
            input_judge(context, trusting, source, built ? smallest->input : STR(""),
                        built ? smallest->expected : STR(""), error);
        if (!result)
            return false;
        *shown = *result;
    }
    if (smallest)
        shown->verdict = smallest->verdict;
    return true;
}

int hunt_main(const Args *args, Error *error) {
    AUTO(context_close) Context context = {0};
    AUTO(hunt_setup_close) HuntSetup setup = {0};
    AUTO(program_free) Program program = {0};
    Submission source;
    const Problem *problem = input_open(&context, args, &source, error);
    if (!problem || !problem_huntable(problem, error) ||
        !hunt_setup_open(&setup, context.engine, problem, (HuntSetupOptions){.fresh = args->fresh},
                         error) ||
        !program_build(engine_worker(context.engine), problem, &source, NULL, &program, error))
        return (int)error->kind;
    HuntResult findings = {0};
    Result result;
    if ((program.status == BUILD_OK &&
         !search(&context, &setup, problem, &program, &findings, error)) ||
        !explain(&context, problem, &source, &program, &findings, &result, error))
        return (int)error->kind;

    const Terminal term = terminal_of(stdout, args->lang, args->color);
    (streq(args->format, "json") ? write_findings_json : print_findings)(&term, &findings, &result);
    return result.verdict ? EXIT_UNWANTED : EXIT_FINE;
}
