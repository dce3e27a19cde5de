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
        put_term(out, terms->name, phrase_in(terms->meaning, lang));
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
    AUTO_FREE char *summary =
        xasprintf("%s%s", phrase_in(command->summary, lang), tr(lang, ".", "。"));
    if (summary[0] >= 'a' && summary[0] <= 'z')
        summary[0] = (char)(summary[0] - 'a' + 'A');
    put_text(out, summary);
    put_text(out, phrase_in(command->description, lang));
    put_options(out, command_options(command) & ~universal_options(), command, lang);
    fprintf(out, ".PP\n%s\n.RS\n", tr(lang, "Examples:", "示例："));
    for (const Example *example = command->examples; example->line; example++) {
        AUTO_FREE char *line = xasprintf("judge %s", example->line);
        put_term(out, line, phrase_in(example->purpose, lang));
    }
    fputs(".RE\n", out);
}

void print_man_page(FILE *out, Lang lang) {
    fprintf(out, ".TH JUDGE 1 \"\" \"judge " JUDGE_VERSION "\"\n.nh\n.ad l\n.SH %s\njudge \\- ",
            tr(lang, "NAME", "名称"));
    put_text(out, phrase_in(judge_summary, lang));
    fprintf(out, ".SH %s\n.B judge\n.I COMMAND\n[ARGUMENT...] [OPTION...]\n.SH %s\n",
            tr(lang, "SYNOPSIS", "概要"), tr(lang, "DESCRIPTION", "描述"));
    put_text(out, phrase_in(problem_operand_help, lang));
    put_text(out,
             tr(lang,
                "Results go to standard output; progress and diagnostics go to standard error.",
                "结果写到标准输出；进度和诊断信息写到标准错误。"));
    fprintf(out, ".SH %s\n", tr(lang, "OPTIONS", "选项"));
    put_options(out, universal_options(), NULL, lang);
    fprintf(out, ".SH %s\n", tr(lang, "COMMANDS", "命令"));
    for (const Command *command = command_table; command->name; command++)
        put_command(out, command, lang);
    fprintf(out, ".SH %s\n", tr(lang, "EXIT STATUS", "退出状态"));
    put_terms(out, exit_statuses, lang);
    fprintf(out, ".SH %s\n", tr(lang, "ENVIRONMENT", "环境变量"));
    put_terms(out, environment_variables, lang);
}
