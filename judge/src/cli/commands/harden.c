/* `judge harden`: new tests for the wrong programs that a problem accepts. */
#include "hunt/harden/harden.h"
#include "cli/command.h"
#include "report/terminal/hunting.h"

int harden_main(const Args *args, Error *error) {
    AUTO(context_close) Context context = {0};
    const Problem *problem = open_problem(&context, args, error);
    Hardening hardening;
    if (!problem || !context_require_confinement(&context, error) ||
        !harden_sources(&context, problem, source_paths(args), &args->search, &hardening, error))
        return (int)error->kind;
    /* The proposals are printed even if they cannot be written. */
    const bool writing = args->write && hardening.proposals.count;
    if (writing && harden_write(context.engine, problem, &hardening, error))
        hardening.written = problem->file;

    const Terminal term = standard_output(args);
    (streq(args->format, "json") ? write_hardening_json : print_hardening)(&term, &hardening);
    if (writing && !hardening.written)
        return (int)error->kind;
    return hardening.faulty.count && !hardening.written ? EXIT_UNWANTED : EXIT_FINE;
}
