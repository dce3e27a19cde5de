/* `judge hunt`: the smallest input that one source fails on. */
#include "cli/command.h"
#include "report/terminal/hunting.h"
#include "workflow/sources.h"

int hunt_main(const Args *args, Error *error) {
    AUTO(context_close) Context context = {0};
    const Problem *problem = open_problem(&context, args, error);
    Submission source;
    HuntResult findings = {0};
    Result result;
    if (!problem ||
        !source_require_one(&context.languages, source_paths(args), &context.results.arena, &source,
                            error) ||
        !hunt_source(&context, problem, &source, &args->search, &findings, &result, error))
        return (int)error->kind;
    const Terminal term = standard_output(args);
    (streq(args->format, "json") ? write_findings_json : print_findings)(&term, &findings, &result);
    return result.verdict ? EXIT_UNWANTED : EXIT_FINE;
}
