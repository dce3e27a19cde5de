#include "cli/usage.h"

void add_choices(Buf *out, const char *const *choices, Lang lang) {
    for (size_t i = 0; choices[i]; i++) {
        if (i)
            buf_puts(out, choices[i + 1] ? tr(lang, ", ", "、") : tr(lang, " or ", " 或 "));
        buf_puts(out, choices[i]);
    }
}

void add_option_usage(Buf *out, const Option *option) {
    if (option->letter)
        buf_printf(out, "-%c, ", option->letter);
    buf_puts(out, option->name);
    if (option->value)
        buf_printf(out, " %s", option->value);
}

void add_option_help(Buf *out, const Option *option, const Command *command, Lang lang) {
    buf_puts(out, phrase_in(option->help, lang));
    const char *const *choices = option_choices(option, command);
    if (choices) {
        buf_puts(out, tr(lang, ": ", "："));
        add_choices(out, choices, lang);
    }
}

void add_command_usage(Buf *out, const Command *command) {
    buf_printf(out, "judge %s%s%s", command->name, command->most ? " " : "", command->operands);
    for (OptionId id = 0; id < OPTION_COUNT; id++)
        if (set_has(command->needs, id))
            buf_printf(out, " %s %s", option_table[id].name, option_table[id].value);
    buf_puts(out, " [OPTION...]");
}
