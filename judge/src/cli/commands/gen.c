/* `judge gen`: writes a problem's test data, or with --check compares it. */
#include "cli/command.h"
#include "report/terminal/terminal.h"
#include "results/json.h"
#include "testgen/testdata.h"

static void print_json(const Problem *problem, const DataReport *report, bool mended) {
    json_t *files = json_array();
    for (size_t i = 0; i < report->drifts.count; i++) {
        const Drift *drift = &report->drifts.items[i];
        json_array_append_new(files, json_pack("{so ss}", "path", json_of_text(drift->path), "was",
                                               drift_names[drift->kind]));
    }
    json_print(stdout,
               json_pack("{si so so sI sI sb so so}", "format", 1, "problem",
                         json_of_text(problem->name), "testdata", json_of_text(problem->testdata),
                         "made", (json_int_t)report->made, "stored", (json_int_t)report->stored,
                         "current", mended || !report->drifts.count, "files", files, "edited",
                         json_of_words(report->edited)));
    putchar('\n');
}

static void print_drifts(const Terminal *term, const DataReport *report) {
    static const char *const labels[] = {NC_("as wide as stale and extra", "missing"),
                                         N_("stale  "), N_("extra  ")};
    for (size_t i = 0; i < report->drifts.count; i++) {
        const Drift *drift = &report->drifts.items[i];
        term_print(term, STYLE_BAD, "%s", TR(term, labels[drift->kind]));
        term_line(term, STYLE_PLAIN, " %s", drift->path);
    }
}

static void print_table(const Args *args, const Problem *problem, const DataReport *report) {
    const Terminal terminal = standard_output(args), *term = &terminal;
    const size_t tests = report->made + report->stored;
    size_t removed = 0;
    for (size_t i = 0; i < report->drifts.count; i++)
        removed += report->drifts.items[i].kind == DRIFT_EXTRA;
    for (size_t i = 0; i < report->edited.count; i++)
        term_line(term, STYLE_PLAIN,
                  TR(term, "%s was edited, so it is kept; remove it to have it made again."),
                  report->edited.items[i]);
    if (!report->drifts.count) {
        term_line(term, STYLE_GOOD, TR(term, "%s is current (tests: %zu)."), problem->testdata,
                  tests);
    } else if (args->check) {
        print_drifts(term, report);
        term_line(term, STYLE_PLAIN, TR(term, "The data is not current: run `judge gen %s`."),
                  args->operands.items[0]);
    } else {
        term_line(term, STYLE_GOOD,
                  TR(term, "%s is now current (tests: %zu, files written: %zu, removed: %zu)."),
                  problem->testdata, tests, report->drifts.count - removed, removed);
    }
}

int gen_main(const Args *args, Error *error) {
    AUTO(context_close) Context context = {0};
    const Problem *problem = open_problem(&context, args, error);
    AUTO(arena_free) Arena arena = {0};
    DataReport report = {0};
    if (!problem ||
        !(args->check ? testdata_compare : testdata_write)(context.engine, problem, &arena, &report,
                                                           error) ||
        !testdata_had_means(problem, &report, error))
        return (int)error->kind;
    if (streq(args->format, "json"))
        print_json(problem, &report, !args->check);
    else
        print_table(args, problem, &report);
    return args->check && report.drifts.count ? EXIT_UNWANTED : EXIT_FINE;
}
