/* `judge harden`: new tests for the wrong programs that a problem accepts. */
#include "cli/command.h"
#include "report/terminal/hunting.h"
#include "workflow/harden_class.h"

static bool propose_tests(Context *context, const Problem *problem, const Args *args,
                          Hardening *hardening, Error *error) {
    const Words paths = source_paths(args);
    if (names_saved_results(paths))
        return harden_from_results(context, problem, paths.items[0], hardening, error);
    return context_require_confinement(context, error) &&
           (problem->reference
                ? harden_sources(context, problem, paths, &args->search, hardening, error)
                : harden_by_majority(context, problem, paths, hardening, error));
}

int harden_main(const Args *args, Error *error) {
    AUTO(context_close) Context context = {0};
    const Problem *problem = open_problem(&context, args, error);
    Hardening hardening;
    if (!problem || !propose_tests(&context, problem, args, &hardening, error))
        return (int)error->kind;
    /* The proposals are printed even if they cannot be written. */
    const bool writing = args->write && hardening.proposals.count;
    if (writing)
        hardening_write(&context, problem, &hardening, error);

    const Terminal term = standard_output(args);
    (streq(args->format, "json") ? write_hardening_json : print_hardening)(&term, &hardening);
    if (writing && !hardening.written)
        return (int)error->kind;
    return hardening.faulty.count && !hardening.written ? EXIT_UNWANTED : EXIT_FINE;
}
