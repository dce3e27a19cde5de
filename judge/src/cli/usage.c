#include "cli/usage.h"

void add_choices(Buf *out, const char *const *choices, Lang lang) {
    for (size_t i = 0; choices[i]; i++) {
        if (i)
            buf_puts(out, choices[i + 1] ? tr(lang, ", ") : tr(lang, " or "));
        buf_puts(out, choices[i]);
    }
}

static void add_option_usage(Buf *out, const Option *option) {
    if (option->letter)
        buf_printf(out, "-%c, ", option->letter);
    buf_puts(out, option->name);
    if (option->value)
        buf_printf(out, " %s", option->value);
}

static void add_option_help(Buf *out, const Option *option, const Command *command, Lang lang) {
    buf_puts(out, tr(lang, option->help));
    const char *const *choices = option_choices(option, command);
    if (choices) {
        buf_puts(out, tr(lang, ": "));
        add_choices(out, choices, lang);
    }
}

const Term *option_terms(Arena *arena, OptionSet options, const Command *command, Lang lang) {
    Term *terms = ARENA_NEW(arena, Term, OPTION_COUNT + 1), *next = terms;
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        if (!set_has(options, id))
            continue;
        Buf usage = {0}, help = {0};
        add_option_usage(&usage, &option_table[id]);
        add_option_help(&help, &option_table[id], command, lang);
        *next++ = (Term){arena_take(arena, buf_take(&usage)), arena_take(arena, buf_take(&help))};
    }
    return terms;
}

void add_command_usage(Buf *out, const Command *command) {
    buf_printf(out, "judge %s%s%s", command->name, command->most ? " " : "", command->operands);
    for (OptionId id = 0; id < OPTION_COUNT; id++)
        if (set_has(command->needs, id))
            buf_printf(out, " %s %s", option_table[id].name, option_table[id].value);
    buf_puts(out, " [OPTION...]");
}
