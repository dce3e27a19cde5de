/* `judge run`: sources against one problem. */
#include "cli/input.h"
#include "cli/judging.h"
#include "cli/outputs.h"
#include "cli/sources.h"
#include "cli/watch.h"
#include "hunt/hunt.h"
#include "model/shard.h"

static bool judge_sources(Context *context, const Exam *exam, Sources sources, Error *error) {
    const Args *args = context->args;
    Results *results = &context->results;
    const bool alone = sources.count == 1;
    for (size_t i = 0; i < sources.count; i++)
        VEC_PUSH(&results->submissions, result_for_source(&results->arena, sources.items[i].path));
    if (args->shards)
        shard_keep(results, sources.items, args->shard, args->shards);
    sources.count = results->submissions.count;
    AUTO_FREE Job *jobs = xcalloc(sources.count, sizeof *jobs);
    for (size_t i = 0; i < sources.count; i++)
        jobs[i] = (Job){exam, sources.items[i], &results->submissions.items[i]};
    const BatchOptions options = {.extent = args->all_tests ? EXTENT_ALL : EXTENT_BY_RULES,
                                  .keep_sources = args->out};
    const bool hunts = alone && sources.count && !args->no_explain;
    return judge_jobs(context, jobs, sources.count, options, error) &&
           (!hunts || hunt_briefly(context->engine, jobs, error)) &&
           explain_results(context, jobs, sources.count, alone, error);
}

/* A wrong call is refused before any test is generated or run. */
static bool run(Context *context, Error *error) {
    const Args *args = context->args;
    const Words paths = {args->operands.items + 1, args->operands.count - 1, 0};
    const Problem *problem = context_problem(context, args->operands.items[0], error);
    Sources sources = {0};
    if (!problem ||
        !sources_require(&context->languages, paths, &context->results.arena, &sources, error) ||
        !out_is_free(args, error))
        return false;
    const Exam *exam = context_exam(context, problem, error);
    return exam && judge_sources(context, exam, sources, error) &&
           (!args->out || outputs_save(args->out, &context->results, args->lang, error));
}

static int run_once(const Args *args, Error *error) {
    if (args->input)
        return run_input_main(args, error);
    AUTO(context_close) Context context = {0};
    if (!context_open(&context, args, error) || !run(&context, error))
        return (int)error->kind;
    return results_publish(args, &context.results, error);
}

/* --input compares two programs on one input, which gives no results to save, split or score. */
static const char *clash_with_input(const Args *args) {
    if (args->out || args->shards)
        return args->out ? "--out" : "--shard";
    return streq(args->format, "table") || streq(args->format, "json") ? NULL : "that --format";
}

int run_main(const Args *args, Error *error) {
    if (args->input && clash_with_input(args)) {
        fail_user(error, "--input cannot go with %s", clash_with_input(args));
        return (int)error->kind;
    }
    return args->watch ? watch_run(run_once, args, error) : run_once(args, error);
}
