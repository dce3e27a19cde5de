/* judge export */
#include "formats/export.h"

#include "cli/command.h"
#include "cli/print.h"
#include "testgen/suite.h"
#include "workflow/export_kit.h"

static int export_for_students(const Args *args, Error *error) {
    AUTO(context_close) Context context = {0};
    KitSummary kit = {0};
    if (!export_kit(&context, args->judging, args->operands.items[0], args->out, &kit, error))
        return (int)error->kind;
    AUTO_FREE char *line =
        xasprintf(tr(args->lang, "%s: %zu of %zu tests, with no reference and no solutions"),
                  args->out, kit.visible, kit.tests);
    print_with_notes(line, kit.notes, args->lang);
    return EXIT_FINE;
}

int export_main(const Args *args, Error *error) {
    if (streq(args->format, "student"))
        return export_for_students(args, error);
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
