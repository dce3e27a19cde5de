#include "report/formats.h"

#include "results/results_json.h"

void results_print(const Terminal *term, const char *format, const Results *results) {
    if (streq(format, "json"))
        results_write(term->out, results, term->lang);
    else if (streq(format, "junit"))
        print_junit(term, results);
    else if (streq(format, "markdown"))
        print_markdown(term, results);
    else if (streq(format, "gradescope"))
        print_gradescope(term, results);
    else if (results->findings)
        print_check_report(term, results);
    else
        print_run_report(term, results);
}
