/* `judge run`: sources against one problem. */
#include "workflow/run.h"

#include "base/file.h"
#include "cli/github.h"
#include "cli/print.h"
#include "cli/source_call.h"
#include "report/formats.h"
#include "report/terminal/detail.h"
#include "report/terminal/hunting.h"
#include "report/terminal/run_report.h"
#include "workflow/one_input.h"
#include "workflow/sources.h"

static int run_on_input(const Args *args, Error *error) {
    AUTO(context_close) Context context = {0};
    const Problem *problem = call_open_problem(&context, args, true, error);
    Submission source;
    if (!problem || !source_require_one(&context.languages, problem->provided, call_sources(args),
                                        &context.results.arena, &source, error))
        return (int)error->kind;
    Counterexample run;
    const Result *result = compare_on_file(&context, problem, &source, args->input, &run, error);
    if (!result)
        return (int)error->kind;
    const Terminal term = standard_output(args);
    (streq(args->format, "json") ? write_side_by_side_json
                                 : print_side_by_side)(&term, run.verdict ? &run : NULL, result);
    return result->verdict == VERDICT_AC ? EXIT_FINE : EXIT_UNWANTED;
}

/* The folder that Gradescope gives is one student's hand-in. */
static bool judge_operands(Context *context, const Args *args, Error *error) {
    const Words paths = call_sources(args);
    const Problem *problem = call_open_problem(context, args, true, error);
    if (!problem || !output_folder_takes_run(args->out, error))
        return false;
    if (streq(args->format, "gradescope") && !context_require_confinement(context, error))
        return false;
    context->explains = !context->options.no_explain;
    if (streq(args->format, "gradescope") && paths.count == 1 && is_folder(paths.items[0]))
        return run_hand_in(context, problem, paths.items[0], args->out, error);
    return run_sources(context, problem, paths, args->out, error);
}

/* The notes on a lone source can take longer than its verdict, so a person gets that first. */
static int print_then_explain(Context *context, const Args *args, Error *error) {
    const Result *result = context->jobs.items[0].result;
    if (result->status != STATUS_GRADED)
        return print_run(args, &context->results, error);
    Terminal term = standard_output(args);
    term.brief = true;
    print_lone_verdict(&term, &context->results);
    fflush(stdout);
    if (!run_quick_hunt(context, error))
        return (int)error->kind;
    print_failing_input(&term, result);
    fflush(stdout);
    if (!run_explain(context, error))
        return (int)error->kind;
    print_explanation(&term, result);
    return result->verdict == VERDICT_AC ? EXIT_FINE : EXIT_UNWANTED;
}

static int end_without_results(const Args *args, const Error *error) {
    if (streq(args->format, "gradescope")) {
        const Terminal term = terminal_of(stdout, args->lang, false);
        print_gradescope_failure(&term);
    }
    return (int)error->kind;
}

static int run_once(const Args *args, Error *error) {
    if (args->input)
        return run_on_input(args, error);
    AUTO(context_close) Context context = {0};
    const bool judged = judge_operands(&context, args, error);
    if (judged && is_lone_source(&context) && streq(args->format, "table") && !args->out &&
        !on_github_actions())
        return print_then_explain(&context, args, error);
    if (judged && run_quick_hunt(&context, error) && run_explain(&context, error) &&
        (!args->out || output_folder_save(args->out, &context.results, args->lang, error)))
        return print_run(args, &context.results, error);
    return end_without_results(args, error);
}

/* --input compares two programs on one input, which gives no results to save, split or score. */
static bool check_input_option(const Args *args, Error *error) {
    if (args->out || args->judging.shards)
        return fail_user(error, "--input cannot go with %s", args->out ? "--out" : "--shard");
    if (!streq(args->format, "table") && !streq(args->format, "json"))
        return fail_user(error, "--input cannot go with that --format");
    return !args->watch || !streq(args->input, "-") ||
           fail_user(error, "--watch cannot read standard input twice: give --input a file");
}

int run_main(const Args *args, Error *error) {
    if (args->input && !check_input_option(args, error))
        return end_without_results(args, error);
    return call_repeat(args, run_once, error);
}
