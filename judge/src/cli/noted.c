#include "cli/noted.h"

#include <stdio.h>

#include "base/text.h"

void print_with_notes(const char *line, FormatNotes notes, Lang lang) {
    AUTO(buf_free) Buf text = {0};
    text_add_printable(&text, str_of(line), ONE_LINE);
    for (size_t i = 0; i < notes.count; i++) {
        buf_puts(&text, "\n  - ");
        AUTO_FREE char *note = message_text(NULL, notes.items[i], lang);
        text_add_printable(&text, str_of(note), ONE_LINE);
    }
    puts(buf_str(&text).data);
}
