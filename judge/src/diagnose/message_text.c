#include "diagnose/message_text.h"

Str text_after(Str text, const char *mark) {
    const char *found = str_find(text, mark);
    return found ? str_slice(text, (size_t)(found - text.data) + strlen(mark), SIZE_MAX) : STR("");
}

Str text_before(Str text, const char *mark) {
    const char *found = str_find(text, mark);
    return found ? str_slice(text, 0, (size_t)(found - text.data)) : text;
}

Str text_between(Str text, const char *open, const char *close) {
    return text_before(text_after(text, open), close);
}

bool text_holds(Str text, Str part) {
    return part.len && text.len && memmem(text.data, text.len, part.data, part.len);
}

bool text_ends_in(Str text, const char *end) {
    return str_is(str_slice(text, text.len - MIN(strlen(end), text.len), SIZE_MAX), end);
}

int64_t leading_number(Str text) {
    const bool negative = str_starts(text, "-");
    int64_t number = 0;
    for (size_t i = negative; i < text.len && is_digit(text.data[i]); i++) {
        if (number >= INT64_MAX / 100)
            return 0;
        number = number * 10 + (text.data[i] - '0');
    }
    return negative ? -number : number;
}

/* Takes a final `:number` off `text`; 0 if it has none. */
static unsigned take_last_number(Str *text) {
    size_t start = text->len;
    while (start && is_digit(text->data[start - 1]))
        start--;
    if (!start || start == text->len || text->data[start - 1] != ':')
        return 0;
    const int64_t number = leading_number(str_slice(*text, start, SIZE_MAX));
    text->len = start - 1;
    return (unsigned)MIN(number, INT32_MAX);
}

Position position_parse(Str text) {
    const unsigned last = take_last_number(&text), first = take_last_number(&text);
    return (Position){text, first ?: last, first ? last : 0};
}
