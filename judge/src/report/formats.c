#include "report/formats.h"

#include "results/results_json.h"

static void print_table(const Terminal *term, const Results *results) {
    (results->findings ? print_check_report : print_run_report)(term, results);
}

static void print_json(const Terminal *term, const Results *results) {
    results_write(term->out, results, term->lang);
}

void results_print(const Terminal *term, const char *format, const Results *results) {
    static const struct {
        const char *name;
        Format *print;
    } formats[] = {
        {"table", print_table},           {"json", print_json},
        {"junit", print_junit},           {"markdown", print_markdown},
        {"gradescope", print_gradescope},
    };
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (streq(formats[i].name, format))
            formats[i].print(term, results);
}
