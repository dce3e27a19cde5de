/* `judge infer`: a declaration of the input, read off a problem's tests. */
#include "cli/command.h"
#include "results/json.h"
#include "workflow/infer_input.h"

static void print_table(const Terminal *term, const InferredFormat *inferred, const char *written) {
    /* The rest is comments, so that the output can be added to a problem file as it is. */
    term_line(term, STYLE_PLAIN, "# %s",
              TR(term, "Read off the tests, so no range is wider than they show. Check it against "
                       "the statement."));
    for (Str rest = str_of(inferred->yaml), line; str_next(&rest, '\n', &line);)
        term_line(term, STYLE_PLAIN, "%.*s", (int)line.len, line.data);
    if (written)
        term_line(term, STYLE_GOOD, TR(term, "# Added to %s."), written);
}

int infer_main(const Args *args, Error *error) {
    AUTO(context_close) Context context = {0};
    const Problem *problem = open_problem(&context, args, error);
    InferredFormat inferred;
    const char *written = NULL;
    if (!problem ||
        !infer_input(&context, problem, &inferred, args->write ? &written : NULL, error))
        return (int)error->kind;
    const Terminal term = standard_output(args);
    if (!streq(args->format, "json")) {
        print_table(&term, &inferred, written);
        return EXIT_FINE;
    }
    json_print(stdout, json_pack("{si so so so}", "format", 1, "problem",
                                 json_of_text(problem->name), "declaration",
                                 json_of_text(inferred.yaml), "written", json_of_text(written)));
    putchar('\n');
    return EXIT_FINE;
}
