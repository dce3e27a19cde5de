/* judge export */
#include "formats/export.h"

#include "cli/command.h"
#include "cli/print.h"
#include "testgen/suite.h"

int export_main(const Args *args, Error *error) {
    AUTO(context_close) Context context = {0};
    Arena *arena = &context.results.arena;
    const Problem *problem = open_problem(&context, args, error);
    const ExportOptions options = {args->format, args->out, &context.languages, args->lang};
    Suite suite = {0};
    FormatNotes notes = {0};
    if (!problem || !suite_prepare(context.engine, problem, arena, &suite, error) ||
        !export_problem(problem, &suite, &options, arena, &notes, error))
        return (int)error->kind;
    const char *tests = arena_printf(
        arena, tr_plural(args->lang, "%zu test", "%zu tests", suite.count), suite.count);
    print_with_notes(arena_printf(arena, "%s: %s (%s)", args->out, problem->name, tests), notes,
                     args->lang);
    return EXIT_FINE;
}
