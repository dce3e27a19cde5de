/* `judge hunt`: the smallest input that one source fails on. */
#include "cli/source_call.h"
#include "report/terminal/hunting.h"
#include "workflow/save_failure.h"
#include "workflow/sources.h"

static int hunt_once(const Args *args, Error *error) {
    AUTO(context_close) Context context = {0};
    const Problem *problem = call_open_problem(&context, args, false, error);
    Submission source;
    HuntResult hunt = {0};
    Result result;
    if (!problem ||
        !source_require_one(&context.languages, problem->provided, call_sources(args),
                            &context.results.arena, &source, error) ||
        !hunt_source(&context, problem, &source, &args->search, &hunt, &result, error))
        return (int)error->kind;
    /* A failure that cannot be saved is still shown. */
    const bool saves = args->save && hunt.smallest;
    if (saves)
        hunt.saved = save_failure(&context.results.arena, args->save, hunt.smallest, error);
    const Terminal term = standard_output(args);
    (streq(args->format, "json") ? write_hunt_json : print_hunt)(&term, &hunt, &result);
    if (saves && !hunt.saved)
        return (int)error->kind;
    return result.verdict ? EXIT_UNWANTED : EXIT_FINE;
}

int hunt_main(const Args *args, Error *error) {
    if (args->search.all && args->search.generator) {
        fail_user(error, "--all cannot go with --generator, whose inputs cannot be listed");
        return (int)error->kind;
    }
    return call_repeat(args, hunt_once, error);
}
