#include "report/terminal/missed_report.h"

#include "report/missed_wording.h"
#include "report/terminal/table.h"

enum { MOST_SHOWN = 5, WIDEST_CELL = 40 };

static void print_inputs(const Terminal *term, MissedInputs missed) {
    static const Column columns[] = {{N_("Programs"), ALIGN_RIGHT},
                                     {N_("Input"), ALIGN_LEFT},
                                     {N_("Expected output"), ALIGN_LEFT}};
    AUTO(table_free) Table table = TABLE_OF(columns);
    table.indent = 2;
    for (size_t i = 0; i < MIN(missed.inputs.count, MOST_SHOWN); i++) {
        const MissedInput *input = &missed.inputs.items[i];
        table_add(&table, STYLE_PLAIN, "%zu", input->programs.count);
        table_add_start(&table, input->example->input, WIDEST_CELL);
        table_add_start(&table, input->example->expected, WIDEST_CELL);
    }
    table_print(term, &table);
    if (missed.inputs.count > MOST_SHOWN)
        term_line(term, STYLE_DIM, TR(term, "  index.html has %zu more."),
                  missed.inputs.count - MOST_SHOWN);
}

void print_missed_inputs(const Terminal *term, const Results *results, const char *folder) {
    AUTO(arena_free) Arena arena = {0};
    for (size_t p = 0; p < results->problems.count; p++) {
        const ProblemRecord *problem = results->problems.items[p];
        const MissedInputs missed = missed_inputs(&arena, results, problem);
        if (!missed.programs)
            continue;
        term_newline(term);
        if (results->problems.count > 1)
            term_print(term, STYLE_BOLD, "%s: ", problem->name);
        term_line(term, STYLE_WARNING, "%s",
                  message_text(&arena, missed_headline(&arena, missed), term->lang));
        print_inputs(term, missed);
        term_paragraph(term, 2, STYLE_DIM, basis_remark(missed.inputs.items[0].example));
        term_paragraph(term, 2, STYLE_DIM, missed.inputs.items[0].example->assumed);
        const char *command = missed_command(&arena, missed, folder);
        term_paragraph(term, 2, STYLE_DIM,
                       command ? MSG("No score has changed. If the statement allows these inputs, "
                                     "add them as tests and grade again:")
                               : MSG("No score has changed."));
        if (command)
            term_line(term, STYLE_BOLD, "    %s", command);
    }
}
