#include "fix/literal.h"

static const char escape_letters[] = "ntr\\\"'0", escaped_bytes[] = "\n\t\r\\\"'\0";

Str literal_value(Arena *arena, Str token) {
    if (token.len < 2 || (token.data[0] != '"' && token.data[0] != '\'') ||
        token.data[token.len - 1] != token.data[0])
        return (Str){0};
    char *value = arena_alloc(arena, token.len, 1);
    size_t length = 0;
    for (size_t i = 1; i + 1 < token.len; i++) {
        const bool escape = token.data[i] == '\\';
        const char *letter =
            escape ? memchr(escape_letters, token.data[++i], sizeof escape_letters - 1) : NULL;
        if (escape && (!letter || (*letter == '0' && is_digit(token.data[i + 1]))))
            return (Str){0};
        value[length++] = *(letter ? &escaped_bytes[letter - escape_letters] : &token.data[i]);
    }
    return (Str){value, length};
}

const char *literal_token(Arena *arena, Str value, char quote) {
    Buf token = {0};
    buf_putc(&token, quote);
    for (size_t i = 0; i < value.len; i++) {
        const char byte = value.data[i];
        const char *special = memchr(escaped_bytes, byte, sizeof escaped_bytes - 1);
        if (special && (byte == quote || (byte != '"' && byte != '\'')))
            buf_printf(&token, "\\%c", escape_letters[special - escaped_bytes]);
        else if ((uint8_t)byte < ' ')
            buf_printf(&token, "\\%03o", (unsigned)byte);
        else
            buf_putc(&token, byte);
    }
    buf_putc(&token, quote);
    return arena_take(arena, buf_take(&token));
}

size_t conversion_length(const Literal *literal, Str rest) {
    if (literal->use < LITERAL_PRINT_FORMAT || !rest.len ||
        rest.data[0] != (literal->braces ? '{' : '%'))
        return 0;
    size_t length = 1;
    while (!literal->braces && length < rest.len &&
           strchr("-+ #*.0123456789lhLz", rest.data[length]))
        length++;
    const char *closer = literal->braces                               ? "}"
                         : str_starts(str_slice(rest, length, 1), "[") ? "]"
                                                                       : NULL;
    while (closer && length < rest.len && rest.data[length] != *closer)
        length++;
    return MIN(length + 1, rest.len);
}

Edit literal_edit(Arena *arena, const Literal *literal, EditKind kind, Str value) {
    Edit edit = {.kind = kind,
                 .splices = {{literal->token, literal_token(arena, value, literal->token.data[0])}},
                 .settings = {{.site = (uint16_t)literal->site, .action = ACTION_TEXT}},
                 .gate = literal->site};
    if (literal->single) {
        edit.settings[0].action = ACTION_VALUE;
        edit.settings[0].a = (SlotValue){NO_SLOT, SCALAR_NONE, value.data[0]};
    } else {
        edit.setting_text = str_copy(arena, value).data;
    }
    return edit;
}
