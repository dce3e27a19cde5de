/* `judge help`, --help and --version. */
#include "cli/command.h"
#include "cli/manual.h"
#include "cli/usage.h"
#include "report/terminal/table.h"

enum { WIDEST_HELP = 100 };

static const Column two_columns[2] = {0};

static void print_title(const Terminal *term, const char *title) {
    term_newline(term);
    term_line(term, STYLE_BOLD, "%s", title);
}

static void print_list(const Terminal *term, const char *title, Table *table) {
    print_title(term, title);
    table->indent = 2;
    table_print(term, table);
}

static void print_terms(const Terminal *term, const char *title, const Term *terms) {
    AUTO(table_free) Table table = TABLE_OF(two_columns);
    for (; terms->name; terms++) {
        table_add(&table, STYLE_PLAIN, "%s", terms->name);
        table_add(&table, STYLE_PLAIN, "%s", TR(term, terms->meaning));
    }
    print_list(term, title, &table);
}

static void print_options(const Terminal *term, OptionSet options, const Command *command) {
    AUTO(arena_free) Arena arena = {0};
    print_terms(term, TR(term, "Options:"), option_terms(&arena, options, command, term->lang));
}

static void print_example(const Terminal *term, const Example *example) {
    term_line(term, STYLE_DIM, "  # %s", TR(term, example->purpose));
    term_line(term, STYLE_PLAIN, "  judge %s", example->line);
}

static void print_paragraph(const Terminal *term, const char *text) {
    term_newline(term);
    term_wrap(term, 0, STYLE_PLAIN, TR(term, text));
}

static void print_command_help(const Terminal *term, const Command *command) {
    AUTO(buf_free) Buf usage = {0};
    add_command_usage(&usage, command);
    term_line(term, STYLE_PLAIN, "judge %s - %s", command->name, TR(term, command->summary));
    term_newline(term);
    term_print(term, STYLE_BOLD, "%s", TR(term, "Usage: "));
    term_line(term, STYLE_PLAIN, "%s", usage.data);
    print_paragraph(term, command->description);
    if (strstr(command->operands, "PROBLEM"))
        print_paragraph(term, problem_operand_help);
    print_options(term, command_options(command), command);
    print_title(term, TR(term, "Examples:"));
    for (const Example *example = command->examples; example->line; example++)
        print_example(term, example);
}

static void print_overview(const Terminal *term) {
    term_line(term, STYLE_PLAIN, "judge - %s", TR(term, judge_summary));
    term_newline(term);
    term_print(term, STYLE_BOLD, "%s", TR(term, "Usage: "));
    term_line(term, STYLE_PLAIN, "judge COMMAND [ARGUMENT...] [OPTION...]");
    AUTO(table_free) Table commands = TABLE_OF(two_columns);
    for (const Command *command = command_table; command->name; command++) {
        table_add(&commands, STYLE_PLAIN, "%s", command->name);
        table_add(&commands, STYLE_PLAIN, "%s", TR(term, command->summary));
    }
    print_list(term, TR(term, "Commands:"), &commands);
    print_options(term, universal_options(), NULL);
    print_title(term, TR(term, "Examples:"));
    for (size_t i = 0; i < 3; i++)
        print_example(term, command_table[i].examples);
    print_terms(term, TR(term, "Exit status:"), exit_statuses);
    print_paragraph(term, N_("`judge COMMAND --help` shows a command's options and examples."));
}

int help_main(const Args *args, Error *error) {
    Terminal term = standard_output(args);
    term.width = MIN(term.width, WIDEST_HELP);
    if (args->version) {
        puts("judge " JUDGE_VERSION);
    } else if (streq(args->format, "man")) {
        print_man_page(stdout, args->lang);
    } else if (streq(args->format, "bash")) {
        print_bash_completions(stdout);
    } else if (streq(args->format, "zsh")) {
        print_zsh_completions(stdout, args->lang);
    } else if (args->operands.count) {
        const Command *command = command_named(args->operands.items[0], error);
        if (!command)
            return (int)error->kind;
        print_command_help(&term, command);
    } else {
        print_overview(&term);
    }
    return EXIT_FINE;
}
