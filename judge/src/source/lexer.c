#include "source/lexer.h"

#include <strings.h>

/* Text between two marks. Of two openers that start alike, the longer comes first. */
typedef struct {
    const char *open, *close;
    TokenKind kind;
    bool escapes; /* a backslash protects the next byte */
} Enclosure;

static const Enclosure python_enclosures[] = {
    {"#", "\n", TOKEN_COMMENT, false},
    /* Nearly always documentation. */
    {"\"\"\"", "\"\"\"", TOKEN_COMMENT, true},
    {"'''", "'''", TOKEN_COMMENT, true},
    {"\"", "\"", TOKEN_STRING, true},
    {"'", "'", TOKEN_STRING, true},
    {0},
};

static const Enclosure pascal_enclosures[] = {
    {"//", "\n", TOKEN_COMMENT, false},
    {"{", "}", TOKEN_COMMENT, false},
    {"(*", "*)", TOKEN_COMMENT, false},
    {"'", "'", TOKEN_STRING, false},
    {0},
};

static const Enclosure java_enclosures[] = {
    {"//", "\n", TOKEN_COMMENT, false},       {"/*", "*/", TOKEN_COMMENT, false},
    {"\"\"\"", "\"\"\"", TOKEN_STRING, true}, {"\"", "\"", TOKEN_STRING, true},
    {"'", "'", TOKEN_CHARACTER, true},        {0},
};

Syntax syntax_of(const char *language) {
    if (language && strcasecmp(language, "java") == 0)
        return SYNTAX_JAVA;
    if (language && strncasecmp(language, "py", 2) == 0)
        return SYNTAX_PYTHON;
    return language && strcasestr(language, "pascal") ? SYNTAX_PASCAL : SYNTAX_C;
}

void add_plain_lines(Buf *out, Str source) {
    AUTO(buf_free) Buf joined = {0};
    buf_add_replacing(&joined, source, "\r\n", "\n");
    buf_add_replacing(out, buf_str(&joined), "\r", "\n");
}

static bool is_name_byte(char byte) {
    return is_digit(byte) || byte == '_' || byte == '$' || (uint8_t)byte >= 0x80 || is_letter(byte);
}

static size_t enclosed_length(Str text, const Enclosure *enclosure) {
    size_t at = strlen(enclosure->open);
    while (at < text.len && !str_starts(str_slice(text, at, SIZE_MAX), enclosure->close))
        at += enclosure->escapes && text.data[at] == '\\' ? 2 : 1;
    return at + strlen(enclosure->close);
}

static size_t measure(Str text, const Enclosure *enclosure, TokenKind *kind) {
    for (; enclosure->open; enclosure++) {
        *kind = enclosure->kind;
        if (str_starts(text, enclosure->open))
            return enclosed_length(text, enclosure);
    }
    size_t length = 0;
    while (length < text.len && is_name_byte(text.data[length]))
        length++;
    *kind = !length ? TOKEN_PUNCTUATION : is_digit(text.data[0]) ? TOKEN_NUMBER : TOKEN_WORD;
    return MAX(length, 1);
}

bool lexer_next(Tokenizer *tokenizer, Syntax syntax, Token *token) {
    if (syntax == SYNTAX_C)
        return token_next(tokenizer, token);
    const Str source = tokenizer->source;
    while (tokenizer->at < source.len && is_space(source.data[tokenizer->at]))
        tokenizer->newlines += source.data[tokenizer->at++] == '\n';
    const Str rest = str_slice(source, tokenizer->at, SIZE_MAX);
    if (!rest.len)
        return false;
    const Enclosure *enclosures = syntax == SYNTAX_PYTHON ? python_enclosures
                                  : syntax == SYNTAX_JAVA ? java_enclosures
                                                          : pascal_enclosures;
    token->in_directive = false;
    tokenizer_take(tokenizer, measure(rest, enclosures, &token->kind), token);
    return true;
}
