#include "workflow/run.h"

#include "fix/fix.h"
#include "hunt/hunt.h"
#include "model/shard.h"
#include "workflow/sources.h"

/* `note` says how the only source was chosen; it may be empty. */
static bool judge_sources(Context *context, const LoadedProblem *loaded, Sources sources,
                          Message note, bool keep_sources, Error *error) {
    Results *results = &context->results;
    for (size_t i = 0; i < sources.count; i++)
        VEC_PUSH(&results->submissions, result_for_source(&results->arena, sources.items[i].path));
    Result *first = results->submissions.items;
    if (note.packed)
        ARENA_PUSH(&first->arena, &first->notes, (Note){.kind = "chosen-source", .text = note});
    if (context->options.shards)
        shard_keep(results, sources.items, context->options.shard, context->options.shards);
    for (size_t i = 0; i < results->submissions.count; i++)
        ARENA_PUSH(&results->arena, &context->jobs,
                   (Job){loaded, sources.items[i], &results->submissions.items[i]});
    if (context->explains && is_lone_source(context))
        context->ahead[0] =
            build_ahead_start(context->engine, context->jobs.items, guess_builds_before_verdict);
    return judge_jobs(context, context->jobs.items, context->jobs.count,
                      (BatchOptions){.keep_sources = keep_sources}, error);
}

bool run_sources(Context *context, const Problem *problem, Words paths, bool keep_sources,
                 Error *error) {
    Sources sources = {0};
    /* A lone program is taken to be the user's own. */
    if (!sources_require(&context->languages, problem->provided, paths, &context->results.arena,
                         &sources, error) ||
        (sources.count > 1 && !context_require_confinement(context, error)))
        return false;
    const LoadedProblem *loaded = context_load_tests(context, problem, error);
    return loaded && judge_sources(context, loaded, sources, (Message){0}, keep_sources, error);
}

bool run_hand_in(Context *context, const Problem *problem, const char *folder, bool keep_sources,
                 Error *error) {
    Results *results = &context->results;
    const LoadedProblem *loaded = context_load_tests(context, problem, error);
    LocalHandIn found;
    if (!loaded ||
        !local_hand_in(&results->arena, &context->languages, loaded->record, folder, &found, error))
        return false;
    if (found.status == STATUS_GRADED)
        return judge_sources(context, loaded, (Sources){&found.program, 1, 1}, found.note,
                             keep_sources, error);
    Result result = result_for_source(&results->arena, folder);
    result.problem = loaded->record;
    result.status = found.status;
    result.reason = found.remark;
    VEC_PUSH(&results->submissions, result);
    return true;
}

bool is_lone_source(const Context *context) {
    const Shard *shard = context->results.shard;
    return context->jobs.count == 1 && (!shard || shard->total == 1);
}

bool run_quick_hunt(Context *context, Error *error) {
    if (!is_lone_source(context) || context->options.no_explain)
        return true;
    context->ahead[1] = build_ahead_start(context->engine, context->jobs.items, guess_fix_build);
    return quick_hunt(context->engine, context->jobs.items, error);
}

bool run_explain(Context *context, Error *error) {
    return explain_jobs(context, context->jobs.items, context->jobs.count, is_lone_source(context),
                        error);
}
