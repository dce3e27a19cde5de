#include "workflow/context.h"

#include "config/languages.h"
#include "fix/fix.h"
#include "testgen/suite.h"
#include "workflow/progress.h"
#include "workflow/rivals.h"

bool context_open(Context *context, const JudgingOptions *options, Error *error) {
    context->options = *options;
    context->lang = lang_of_environment();
    if (!languages_load(&context->results.arena, &context->languages, error))
        return false;
    const EngineOptions engine = {
        .languages = &context->languages, .jobs = options->jobs, .no_cache = options->no_cache};
    context->engine = engine_open(&engine, error);
    return context->engine;
}

void context_close(Context *context) {
    for (size_t i = 0; i < COUNT_OF(context->ahead); i++)
        build_ahead_stop(&context->ahead[i]);
    for (size_t i = 0; i < context->loaded_problems.count; i++)
        loaded_problem_close(context->loaded_problems.items[i]);
    engine_close(context->engine);
    for (size_t i = 0; i < context->problems.count; i++)
        problem_free(context->problems.items[i]);
    results_free(&context->results);
    *context = (Context){0};
}

bool context_require_confinement(const Context *context, Error *error) {
    return engine_confined(context->engine) || context->options.allow_unconfined ||
           fail_user(error, "this machine cannot confine students' programs fully (see `judge "
                            "doctor`); to run them all the same, add --allow-unconfined");
}

Problem *context_add_problem(Context *context, const char *name, Error *error) {
    ProblemOverrides overrides = context->options.overrides;
    overrides.among_several = true;
    Problem *problem = problem_load(name, &overrides, error);
    if (problem)
        ARENA_PUSH(&context->results.arena, &context->problems, problem);
    return problem;
}

bool context_check_skips(const Context *context, Error *error) {
    return problems_check_skips(context->problems.items, context->problems.count,
                                context->options.overrides.skip_groups, error);
}

const Problem *context_open_problem(Context *context, const JudgingOptions *options,
                                    const char *name, Error *error) {
    const Problem *problem =
        context_open(context, options, error) ? context_add_problem(context, name, error) : NULL;
    return problem && context_check_skips(context, error) ? problem : NULL;
}

const LoadedProblem *context_load_tests(Context *context, const Problem *problem, Error *error) {
    Arena *arena = &context->results.arena;
    Suite suite = {0};
    if (!suite_prepare(context->engine, problem, arena, &suite, error))
        return NULL;
    LoadedProblem *loaded = loaded_problem_open(context->engine, problem, &suite, arena, error);
    if (loaded) {
        ARENA_PUSH(arena, &context->loaded_problems, loaded);
        ARENA_PUSH(arena, &context->results.problems, loaded->record);
    }
    return loaded;
}

bool judge_jobs(const Context *context, const Job *jobs, size_t count, BatchOptions options,
                Error *error) {
    AUTO(progress_end) Progress bar = {.label = tr(context->lang, "Judging")};
    if (context->options.all_tests)
        options.extent = EXTENT_ALL;
    options.progress = progress_show;
    options.context = &bar;
    return !count || (batch_judge(context->engine, jobs, count, &options, error) &&
                      judge_rivals(context->engine, jobs, count, error));
}

bool explain_jobs(const Context *context, const Job *jobs, size_t count, bool thorough,
                  Error *error) {
    AUTO(progress_end) Progress bar = {.label = tr(context->lang, "Explaining")};
    const DiagnoseOptions options = {
        .lang = context->lang, .thorough = thorough, .progress = progress_show, .context = &bar};
    if (context->options.no_explain || !count)
        return true;
    AUTO(build_ahead_stop)
    BuildAhead *ahead =
        thorough ? build_ahead_start(context->engine, jobs, guess_experiment_builds) : NULL;
    return fix_jobs(context->engine, jobs, count, &options, error) &&
           diagnose_jobs(context->engine, jobs, count, &options, error);
}
