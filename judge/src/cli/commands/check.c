/* `judge check`: every problem's data is current, and every solution gets its expected verdict. */
#include "check/check.h"

#include "cli/command.h"
#include "cli/github.h"
#include "cli/print.h"

static void report_broken_problem(const Error *error) {
    github_annotate_error(error);
    print_diagnostic("%p", ERROR_MESSAGE(error));
}

int check_main(const Args *args, Error *error) {
    const CheckOptions options = {args->operands, args->solutions, args->changed_since,
                                  .keep_sources = args->out,
                                  .on_broken_problem = report_broken_problem};
    AUTO(context_close) Context context = {0};
    size_t broken;
    if (!output_folder_takes_run(args->out, error) ||
        !context_open(&context, &args->judging, error) ||
        !check_problems(&context, &options, &broken, error)) {
        github_annotate_error(error);
        return (int)error->kind;
    }
    if (!context.results.problems.count && !streq(args->format, "table"))
        print_diagnostic("nothing to check: no problem or solution has changed since %s",
                         args->changed_since);
    if (args->out && !output_folder_save(args->out, &context.results, args->lang, error))
        return (int)error->kind;
    const int status = print_run(args, &context.results, error);
    if (!broken || status >= ERROR_USER)
        return status;
    fail_user(error, "%zu of the problems could not be checked", broken);
    return (int)error->kind;
}
