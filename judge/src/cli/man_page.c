#include "cli/manual.h"

#include "cli/usage.h"

/* One line of text; what stands in backticks becomes bold. */
static void put_text(FILE *out, const char *text) {
    bool in_code = false;
    if (text[0] == '.' || text[0] == '\'')
        fputs("\\&", out);
    for (; *text; text++) {
        if (*text == '`')
            fputs((in_code = !in_code) ? "\\fB" : "\\fR", out);
        else if (*text == '-' || *text == '\\')
            fputs(*text == '-' ? "\\-" : "\\e", out);
        else
            fputc(*text, out);
    }
    fputc('\n', out);
}

static void put_term(FILE *out, const char *term, const char *meaning) {
    AUTO_FREE char *bold = xasprintf("`%s`", term);
    fputs(".TP\n", out);
    put_text(out, bold);
    put_text(out, meaning);
}

static void put_terms(FILE *out, const Term *terms, Lang lang) {
    for (; terms->name; terms++)
        put_term(out, terms->name, tr(lang, terms->meaning));
}

static void put_options(FILE *out, OptionSet options, const Command *command, Lang lang) {
    AUTO(arena_free) Arena arena = {0};
    put_terms(out, option_terms(&arena, options, command, lang), lang);
}

static void put_command(FILE *out, const Command *command, Lang lang) {
    AUTO(buf_free) Buf usage = {0};
    add_command_usage(&usage, command);
    fputs(".SS\n", out);
    put_text(out, usage.data);
    AUTO_FREE char *summary = xasprintf("%s%s", tr(lang, command->summary), tr(lang, "."));
    if (summary[0] >= 'a' && summary[0] <= 'z')
        summary[0] = (char)(summary[0] - 'a' + 'A');
    put_text(out, summary);
    put_text(out, tr(lang, command->description));
    put_options(out, command_options(command) & ~universal_options(), command, lang);
    fprintf(out, ".PP\n%s\n.RS\n", tr(lang, "Examples:"));
    for (const Example *example = command->examples; example->line; example++) {
        AUTO_FREE char *line = xasprintf("judge %s", example->line);
        put_term(out, line, tr(lang, example->purpose));
    }
    fputs(".RE\n", out);
}

void print_man_page(FILE *out, Lang lang) {
    fprintf(out, ".TH JUDGE 1 \"\" \"judge " JUDGE_VERSION "\"\n.nh\n.ad l\n.SH %s\njudge \\- ",
            tr(lang, "NAME"));
    put_text(out, tr(lang, judge_summary));
    fprintf(out, ".SH %s\n.B judge\n.I COMMAND\n[ARGUMENT...] [OPTION...]\n.SH %s\n",
            tr(lang, "SYNOPSIS"), tr(lang, "DESCRIPTION"));
    put_text(out, tr(lang, problem_operand_help));
    put_text(
        out,
        tr(lang, "Results go to standard output; progress and diagnostics go to standard error."));
    fprintf(out, ".SH %s\n", tr(lang, "OPTIONS"));
    put_options(out, universal_options(), NULL, lang);
    fprintf(out, ".SH %s\n", tr(lang, "COMMANDS"));
    for (const Command *command = command_table; command->name; command++)
        put_command(out, command, lang);
    fprintf(out, ".SH %s\n", tr(lang, "EXIT STATUS"));
    put_terms(out, exit_statuses, lang);
    fprintf(out, ".SH %s\n", tr(lang, "ENVIRONMENT"));
    put_terms(out, environment_variables, lang);
}
