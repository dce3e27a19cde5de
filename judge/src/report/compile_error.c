#include "report/compile_error.h"

/* Takes a number off the front of `text`; 0 if there is none. */
static unsigned take_number(Str *text) {
    unsigned number = 0;
    for (; text->len && is_digit(text->data[0]); *text = str_slice(*text, 1, SIZE_MAX))
        number = MIN(number, 99999999) * 10 + (unsigned)(text->data[0] - '0');
    return number;
}

/* Reads `file:3:5` or `file(3,5)`, with or without the column. */
static void read_place(Str place, CompileError *found) {
    for (size_t i = 1; i + 1 < place.len; i++) {
        if ((place.data[i] != ':' && place.data[i] != '(') || !is_digit(place.data[i + 1]))
            continue;
        Str rest = str_slice(place, i + 1, SIZE_MAX);
        const unsigned line = take_number(&rest);
        rest = str_slice(rest, 1, SIZE_MAX);
        const unsigned column = take_number(&rest);
        if (rest.len <= 1) {
            *found = (CompileError){str_slice(place, 0, i), line, column, found->text};
            return;
        }
    }
}

/* Reads `File "a.py", line 3`. */
static void read_python_place(Str line, CompileError *found) {
    const char *end = str_find(line, "\", line ");
    const size_t opening = sizeof "File \"" - 1;
    if (!end || !str_starts(line, "File \"") || end < line.data + opening)
        return;
    const size_t length = (size_t)(end - line.data);
    Str rest = str_slice(line, length + sizeof "\", line " - 1, SIZE_MAX);
    found->file = str_slice(line, opening, length - opening);
    found->line = take_number(&rest);
}

CompileError first_compile_error(const char *messages) {
    static const struct {
        const char *mark;
        bool kept; /* it is part of the message */
    } marks[] = {
        {": fatal error: ", false},
        {": error: ", false},
        {" Error: ", false},
        {" Fatal: ", false},
        {"undefined reference to", true},
    };
    CompileError found = {0};
    for (Str rest = str_of(messages), line; str_next(&rest, '\n', &line);) {
        const bool indented = line.len && is_space(line.data[0]); /* quoted source */
        for (size_t i = 0; !indented && i < COUNT_OF(marks); i++) {
            const char *at = str_find(line, marks[i].mark);
            if (!at)
                continue;
            const size_t before = (size_t)(at - line.data);
            const size_t skipped = marks[i].kept ? 0 : strlen(marks[i].mark);
            found = (CompileError){.text = str_trim(str_slice(line, before + skipped, SIZE_MAX))};
            read_place(str_slice(line, 0, before), &found);
            return found;
        }
        read_python_place(str_trim(line), &found);
        if (!indented && line.len && (!found.text.len || found.line))
            found.text = str_trim(line);
    }
    return found;
}

void add_compiler_messages(Buf *out, const Result *result, Lang lang) {
    AUTO(arena_free) Arena arena = {0};
    AUTO(buf_free) Buf messages = {0};
    buf_puts(&messages, result->messages);
    for (size_t i = 0; i < result->notes.count; i++) {
        const Note *note = &result->notes.items[i];
        if (streq(note->kind, "source-rule") && note->text.packed)
            buf_replace(&messages, message_text(&arena, note->text, LANG_EN),
                        message_text(&arena, note->text, lang));
    }
    buf_add(out, buf_str(&messages));
}
