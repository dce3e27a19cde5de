/* `judge harden`: new tests for the wrong programs that a problem accepts. */
#include "hunt/harden/harden.h"
#include "cli/command.h"
#include "workflow/judging.h"
#include "workflow/progress.h"
#include "workflow/sources.h"
#include "report/terminal/hunting.h"

/* One job for each of the context's results; NULL on an error. */
static const Job *judge_sources(Context *context, const Problem *problem, Error *error) {
    const Words operands = context->args->operands;
    Results *results = &context->results;
    Sources sources = {0};
    if (!sources_require(&context->languages, (Words){operands.items + 1, operands.count - 1, 0},
                         &results->arena, &sources, error))
        return NULL;
    const LoadedProblem *loaded = context_exam(context, problem, error);
    if (!loaded)
        return NULL;
    for (size_t i = 0; i < sources.count; i++)
        VEC_PUSH(&results->submissions, (Result){.source = sources.items[i].path});
    Job *jobs = ARENA_NEW(&results->arena, Job, sources.count);
    for (size_t i = 0; i < sources.count; i++)
        jobs[i] = (Job){loaded, sources.items[i], &results->submissions.items[i]};

    const bool judged = judge_jobs(context, jobs, sources.count, (BatchOptions){0}, error);
    for (size_t i = 0; i < sources.count && judged; i++) {
        const Result *result = jobs[i].result;

        if (result->status == STATUS_ERROR) {
            fail_judge(error, "%s: %p", result->source, &result->reason);
            return NULL;
        }
        if (result->status != STATUS_GRADED)
            print_warning("%s: %p", result->source, &result->reason);
    }
    return judged ? jobs : NULL;
}

static bool propose(Context *context, const Problem *problem, Hardening *hardening, Error *error) {
    const Args *args = context->args;
    const Job *jobs = judge_sources(context, problem, error);
    Progress bar = {.label = tr(args->lang, "hunting")};
    const HardenOptions options = {.fresh = args->fresh,
                                   .budget_ms = args->budget_ms ? args->budget_ms : USUAL_BUDGET_MS,
                                   .seed = args->seed,
                                   .progress = progress_show,
                                   .context = &bar};
    const bool done =
        jobs && harden_propose(context->engine, problem, jobs, context->results.submissions.count,
                               &options, &context->results.arena, hardening, error);
    progress_end(&bar);
    return done;
}

int harden_main(const Args *args, Error *error) {
    AUTO(context_close) Context context = {0};
    const Problem *problem = context_open(&context, args, error)
                                 ? context_problem(&context, args->operands.items[0], error)
                                 : NULL;
    Hardening hardening;
    if (!problem || !problem_huntable(problem, error) ||
        !propose(&context, problem, &hardening, error))
        return (int)error->kind;
    /* The proposals are printed even if they cannot be written. */
    const bool writing = args->write && hardening.proposals.count;
    if (writing && harden_write(context.engine, problem, &hardening, error))
        hardening.written = problem->file;

    const Terminal term = terminal_of(stdout, args->lang, args->color);
    (streq(args->format, "json") ? write_hardening_json : print_hardening)(&term, &hardening);
    if (writing && !hardening.written)
        return (int)error->kind;
    return hardening.culprits.count && !hardening.written ? EXIT_UNWANTED : EXIT_FINE;
}
