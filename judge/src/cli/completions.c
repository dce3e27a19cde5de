#include "cli/manual.h"

#include "cli/options.h"

static void put_words(FILE *out, const char *const *words) {
    for (size_t i = 0; words[i]; i++)
        fprintf(out, "%s%s", i ? " " : "", words[i]);
}

static bool names_path(const Option *option) {
    return option->kind == VALUE_FILE || option->kind == VALUE_FILES ||
           option->kind == VALUE_FOLDER;
}

static bool takes_command(const Command *command) {
    return strstr(command->operands, "COMMAND");
}

/* bash. An empty reply falls back on file names, unless that is turned off. */

static void put_option_names(FILE *out, OptionSet options) {
    for (OptionId id = 0; id < OPTION_COUNT; id++)
        if (set_has(options, id))
            fprintf(out, " %s", option_table[id].name);
}

/* A `case` pattern for the options with a value. */
static void put_valued_pattern(FILE *out) {
    const char *separator = "";
    for (const Option *option = option_table; option < option_table + OPTION_COUNT; option++) {
        if (!option->value)
            continue;
        fprintf(out, "%s%s", separator, option->name);
        if (option->letter)
            fprintf(out, "|-%c", option->letter);
        separator = "|";
    }
}

static void put_bash_commands(FILE *out) {
    fputs("    local commands='", out);
    for (const Command *command = command_table; command->name; command++)
        fprintf(out, " %s", command->name);
    fputs("'\n    case $command in\n    '') words=$commands options='", out);
    put_option_names(out, universal_options());
    fputs("' ;;\n", out);
    for (const Command *command = command_table; command->name; command++) {
        fprintf(out, "    %s) %sformats='", command->name,
                takes_command(command) ? "words=$commands " : "");
        put_words(out, command->formats);
        fputs("' options='", out);
        put_option_names(out, command_options(command));
        fputs("' ;;\n", out);
    }
    fputs("    esac\n    [[ $current == -* ]] && words=$options\n", out);
}

static void put_bash_values(FILE *out) {
    fputs("    case $previous in\n", out);
    for (const Option *option = option_table; option < option_table + OPTION_COUNT; option++) {
        if (!option->value)
            continue;
        fprintf(out, "    %s", option->name);
        if (option->letter)
            fprintf(out, "|-%c", option->letter);
        if (option->choices) {
            fputs(") words='", out);
            put_words(out, option->choices);
            fputs("' ;;\n", out);
        } else {
            fprintf(out, ") words=%s ;;\n",
                    option->kind == VALUE_FORMAT ? "$formats"
                    : names_path(option)         ? "''"
                                                 : "' '");
        }
    }
    fputs("    esac\n", out);
}

void print_bash_completions(FILE *out) {
    fputs("# bash completions for judge, from `judge help --format bash`.\n"
          "_judge() {\n"
          "    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}\n"
          "    local command='' words='' options='' formats='' i\n"
          "    [[ $current == = ]] && current=''\n"
          "    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}\n"
          "    for ((i = 1; i < COMP_CWORD; i++)); do\n"
          "        case ${COMP_WORDS[i]} in\n        ",
          out);
    put_valued_pattern(out);
    fputs(")\n            [[ ${COMP_WORDS[i + 1]} == = ]] && i=$((i + 1))\n"
          "            i=$((i + 1)) ;;\n"
          "        -*) ;;\n"
          "        *) command=${COMP_WORDS[i]}; break ;;\n"
          "        esac\n"
          "    done\n",
          out);
    put_bash_commands(out);
    put_bash_values(out);
    fputs("    COMPREPLY=()\n"
          "    [[ $words ]] || return 0\n"
          "    compopt +o default 2>/dev/null\n"
          "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$current\")\n"
          "}\n"
          "complete -o default -F _judge judge\n",
          out);
}

/* zsh. */

/* For use inside single quotes, and inside a specification of _arguments. */
static void put_description(FILE *out, const char *text) {
    for (; *text; text++)
        if (*text == '\'')
            fputs("'\\''", out);
        else
            fprintf(out, "%s%c", strchr("[]:\\`$", *text) ? "\\" : "", *text);
}

static void put_zsh_option(FILE *out, const Option *option, const char *name,
                           const Command *command, Lang lang) {
    const bool repeats = option->kind == VALUE_TEXTS || option->kind == VALUE_FILES;
    const char *joint = !option->value ? "" : name[1] == '-' ? "=" : "+";
    fprintf(out, " \\\n            '%s%s%s[", repeats ? "*" : "", name, joint);
    put_description(out, tr(lang, option->help));
    fputc(']', out);
    if (option->value)
        fprintf(out, ":%s:", option->value);
    const char *const *choices = option_choices(option, command);
    if (choices) {
        fputc('(', out);
        put_words(out, choices);
        fputc(')', out);
    } else if (option->value) {
        fputs(option->kind == VALUE_FOLDER ? "_files -/"
              : names_path(option)         ? "_files"
                                           : " ",
              out);
    }
    fputc('\'', out);
}

static void put_zsh_options(FILE *out, OptionSet options, const Command *command, Lang lang) {
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        const Option *option = &option_table[id];
        if (!set_has(options, id))
            continue;
        put_zsh_option(out, option, option->name, command, lang);
        if (option->letter)
            put_zsh_option(out, option, (char[]){'-', option->letter, '\0'}, command, lang);
    }
}

void print_zsh_completions(FILE *out, Lang lang) {
    fputs("#compdef judge\n# zsh completions for judge, from `judge help --format zsh`.\n\n"
          "_judge_commands() {\n    local -a commands=(\n",
          out);
    for (const Command *command = command_table; command->name; command++) {
        fprintf(out, "        '%s:", command->name);
        put_description(out, tr(lang, command->summary));
        fputs("'\n", out);
    }
    fputs("    )\n    _describe command commands\n}\n\n"
          "_judge() {\n    local curcontext=$curcontext state state_descr line\n"
          "    local -A opt_args\n    _arguments -C -A '-*' '1: :_judge_commands' '*:: :->rest'",
          out);
    put_zsh_options(out, universal_options(), NULL, lang);
    fputs(" && return\n    [[ $state == rest ]] || return\n    case $words[1] in\n", out);
    for (const Command *command = command_table; command->name; command++) {
        const char *operands =
            takes_command(command) ? " '1: :_judge_commands'" : " '*:path:_files'";
        fprintf(out, "    %s)\n        _arguments -S%s", command->name,
                command->most ? operands : "");
        put_zsh_options(out, command_options(command), command, lang);
        fputs(" ;;\n", out);
    }
    fputs("    esac\n}\n\n"
          "if [[ $funcstack[1] == _judge ]]; then _judge \"$@\"; else compdef _judge judge; fi\n",
          out);
}
