#include "workflow/context.h"

#include "config/languages.h"
#include "testgen/suite.h"

bool context_open(Context *context, const Args *args, Error *error) {
    context->args = args;
    if (!languages_load(&context->results.arena, &context->languages, error))
        return false;
    const EngineOptions options = {
        .languages = &context->languages, .jobs = args->jobs, .no_cache = args->no_cache};
    context->engine = engine_open(&options, error);
    return context->engine;
}

void context_close(Context *context) {
    for (size_t i = 0; i < context->loaded_problems.count; i++)
        loaded_problem_close(context->loaded_problems.items[i]);
    engine_close(context->engine);
    for (size_t i = 0; i < context->problems.count; i++)
        problem_free(context->problems.items[i]);
    results_free(&context->results);
    *context = (Context){0};
}

const Problem *context_add_problem(Context *context, const char *name, Error *error) {
    ProblemOverrides overrides = context->args->overrides;
    overrides.among_several = true;
    Problem *problem = problem_load(name, &overrides, error);
    if (problem)
        ARENA_PUSH(&context->results.arena, &context->problems, problem);
    return problem;
}

bool context_problems(Context *context, Words names, Error *error) {
    for (size_t i = 0; i < names.count; i++)
        if (!context_add_problem(context, names.items[i], error))
            return false;
    return problems_check_skips(context->problems.items, context->problems.count,
                                context->args->overrides.skip_groups, error);
}

const Problem *context_problem(Context *context, const char *name, Error *error) {
    return context_problems(context, (Words){&name, 1, 1}, error)
               ? context->problems.items[context->problems.count - 1]
               : NULL;
}

const LoadedProblem *context_exam(Context *context, const Problem *problem, Error *error) {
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
