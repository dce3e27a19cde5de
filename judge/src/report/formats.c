#include "report/formats.h"

#include "report/visibility.h"
#include "results/results_json.h"

void results_print(const Terminal *term, const char *format, const Results *results) {
    AUTO(arena_free) Arena arena = {0};
    const Results shown = results_for_students(&arena, results);
    if (streq(format, "json"))
        results_write(term->out, results, term->lang);
    else if (streq(format, "junit"))
        print_junit(term, &shown);
    else if (streq(format, "markdown"))
        print_markdown(term, &shown);
    else if (streq(format, "gradescope"))
        print_gradescope(term, results);
    else if (results->findings)
        print_check_report(term, results);
    else
        print_run_report(term, results);
}
