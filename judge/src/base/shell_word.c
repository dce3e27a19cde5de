#include "base/shell_word.h"

void add_shell_word(Buf *out, const char *word) {
    bool plain = word[0];
    for (const char *at = word; *at; at++)
        plain &= is_letter(*at) || is_digit(*at) || strchr("-_./=:,+@", *at);
    buf_puts(out, plain ? "" : "'");
    buf_add_replacing(out, str_of(word), "'", "'\\''");
    buf_puts(out, plain ? "" : "'");
}
