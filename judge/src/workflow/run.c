/* `judge run`: sources against one problem. */
#include "base/file.h"
#include "cli/github.h"
#include "workflow/one_input.h"
#include "workflow/judging.h"
#include "grade/output_folder.h"
#include "workflow/sources.h"
#include "workflow/watch.h"
#include "hunt/hunt.h"
#include "model/shard.h"
#include "report/formats.h"
#include "report/terminal/detail.h"

static bool explain(Context *context, const Job *jobs, size_t count, bool alone, Error *error) {
    const bool hunts = alone && count && !context->args->no_explain;
    return (!hunts || quick_hunt(context->engine, jobs, error)) &&
           explain_results(context, jobs, count, alone, error);
}

/* The notes on a lone source can take longer than its verdict, so a person gets that first. */
static int publish_then_explain(Context *context, const Job *job, Error *error) {
    const Args *args = context->args;
    const int status = results_publish(args, &context->results, error);
    fflush(stdout);
    if (status > EXIT_UNWANTED || !explain(context, job, 1, true, error))
        return (int)error->kind;
    const Terminal term = terminal_of(stdout, args->lang, args->color);
    print_explanation(&term, job->result);
    return status;
}

static int publish(Context *context, Error *error) {
    const Args *args = context->args;
    if (args->out && !outputs_save(args->out, &context->results, args->lang, error))
        return (int)error->kind;
    context->published = true;
    return results_publish(args, &context->results, error);
}

/* `note` says how the only source was chosen; it may be empty. */
static int judge_sources(Context *context, const LoadedProblem *loaded, Sources sources,
                         Message note, Error *error) {
    const Args *args = context->args;
    Results *results = &context->results;
    const bool alone = sources.count == 1;
    for (size_t i = 0; i < sources.count; i++)
        VEC_PUSH(&results->submissions, result_for_source(&results->arena, sources.items[i].path));
    Result *first = results->submissions.items;
    if (note.packed)
        ARENA_PUSH(&first->arena, &first->notes, (Note){.kind = "chosen-source", .text = note});
    if (args->shards)
        shard_keep(results, sources.items, args->shard, args->shards);
    sources.count = results->submissions.count;
    AUTO_FREE Job *jobs = xcalloc(sources.count, sizeof *jobs);
    for (size_t i = 0; i < sources.count; i++)
        jobs[i] = (Job){loaded, sources.items[i], &results->submissions.items[i]};
    const BatchOptions options = {.extent = args->all_tests ? EXTENT_ALL : EXTENT_BY_RULES,
                                  .keep_sources = args->out};
    if (!judge_jobs(context, jobs, sources.count, options, error))
        return (int)error->kind;
    if (alone && sources.count && streq(args->format, "table") && !args->out &&
        !on_github_actions())
        return publish_then_explain(context, jobs, error);
    return explain(context, jobs, sources.count, alone, error) ? publish(context, error)
                                                               : (int)error->kind;
}

/* Gradescope's folder is one student's hand-in, so it gets the one score that `grade` gives it. */
static int run_hand_in(Context *context, const Problem *problem, const char *folder, Error *error) {
    Results *results = &context->results;
    const LoadedProblem *loaded = context_exam(context, problem, error);
    LocalHandIn found;
    if (!loaded ||
        !local_hand_in(&results->arena, &context->languages, loaded->record, folder, &found, error))
        return (int)error->kind;
    if (found.status == STATUS_GRADED)
        return judge_sources(context, loaded, (Sources){&found.program, 1, 1}, found.note, error);
    Result result = result_for_source(&results->arena, folder);
    result.problem = loaded->record;
    result.status = found.status;
    result.reason = found.remark;
    VEC_PUSH(&results->submissions, result);
    return publish(context, error);
}

/* A wrong call is refused before any test is generated or run. */
static int run(Context *context, Error *error) {
    const Args *args = context->args;
    const Words paths = {args->operands.items + 1, args->operands.count - 1, 0};
    const Problem *problem = context_problem(context, args->operands.items[0], error);
    if (!problem || !out_is_free(args, error))
        return (int)error->kind;
    if (streq(args->format, "gradescope") && paths.count == 1 && is_folder(paths.items[0]))
        return run_hand_in(context, problem, paths.items[0], error);
    Sources sources = {0};
    if (!sources_require(&context->languages, paths, &context->results.arena, &sources, error))
        return (int)error->kind;
    const LoadedProblem *loaded = context_exam(context, problem, error);
    return loaded ? judge_sources(context, loaded, sources, (Message){0}, error) : (int)error->kind;
}

static int run_once(const Args *args, Error *error) {
    if (args->input)
        return run_input_main(args, error);
    AUTO(context_close) Context context = {0};
    const int status =
        context_open(&context, args, error) ? run(&context, error) : (int)error->kind;
    if (!context.published && streq(args->format, "gradescope")) {
        const Terminal term = terminal_of(stdout, args->lang, false);
        print_gradescope_failure(&term);
    }
    return status;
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
