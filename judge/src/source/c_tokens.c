#include "source/c_tokens.h"

static int byte_at(Str text, size_t at) {
    return at < text.len ? (uint8_t)text.data[at] : -1;
}

static bool is_word_byte(int byte) {
    return is_digit(byte) || byte == '_' || byte == '$' || is_letter(byte);
}

/* The length of a backslash and the line end after it, or 0. */
static size_t splice_at(Str text, size_t at) {
    if (byte_at(text, at) != '\\')
        return 0;
    const size_t carriage = byte_at(text, at + 1) == '\r';
    return byte_at(text, at + 1 + carriage) == '\n' ? 2 + carriage : 0;
}

static size_t line_comment_length(Str text) {
    size_t at = 2;
    while (at < text.len && text.data[at] != '\n')
        at += MAX(splice_at(text, at), 1);
    return at;
}

static size_t length_through(Str text, size_t from, const char *closer) {
    const char *end = str_find(str_slice(text, from, SIZE_MAX), closer);
    return end ? (size_t)(end - text.data) + strlen(closer) : text.len;
}

/* An unclosed literal ends with its line. */
static size_t quoted_length(Str text, size_t open, char closer, bool escapes) {
    size_t at = open + 1;
    while (at < text.len && text.data[at] != closer && text.data[at] != '\n')
        at += escapes && text.data[at] == '\\' ? MAX(splice_at(text, at), 2) : 1;
    return MIN(at + (byte_at(text, at) == closer), text.len);
}

static size_t raw_string_length(Str text, size_t open) {
    char closer[20] = ")";
    size_t length = 0;
    for (int byte; length < 16 && (byte = byte_at(text, open + 1 + length)) > ' ' && byte != '(';)
        closer[++length] = (char)byte;
    closer[length + 1] = '"';
    if (byte_at(text, open + 1 + length) != '(')
        return quoted_length(text, open, '"', true);
    return length_through(text, open + length + 2, closer);
}

static size_t number_length(Str text) {
    for (size_t at = 1;; at++) {
        const int byte = byte_at(text, at), before = text.data[at - 1] | 32;
        const bool exponent = (byte == '+' || byte == '-') && (before == 'e' || before == 'p');
        const bool separator = byte == '\'' && is_word_byte(byte_at(text, at + 1));
        if (!is_word_byte(byte) && byte != '.' && !exponent && !separator)
            return at;
    }
}

static size_t punctuation_length(Str text) {
    static const char *const operators[] = {"<<=", ">>=", "...", "->", "++", "--", "<<", ">>",
                                            "<=",  ">=",  "==",  "!=", "&&", "||", "+=", "-=",
                                            "*=",  "/=",  "%=",  "&=", "|=", "^=", "::", "##"};
    for (size_t i = 0; i < COUNT_OF(operators); i++)
        if (operators[i][0] == text.data[0] && str_starts(text, operators[i]))
            return strlen(operators[i]);
    return 1;
}

static size_t word_or_raw_string(Str text, TokenKind *kind) {
    size_t length = 1;
    while (is_word_byte(byte_at(text, length)))
        length++;
    const Str word = {text.data, length};
    const bool raw = byte_at(text, length) == '"' && str_among(word, "R LR uR UR u8R");
    *kind = raw ? TOKEN_STRING : TOKEN_WORD;
    return raw ? raw_string_length(text, length) : length;
}

static size_t measure(Str text, bool wants_header, TokenKind *kind) {
    const int first = byte_at(text, 0), second = byte_at(text, 1);
    if (first == '/' && (second == '/' || second == '*')) {
        *kind = TOKEN_COMMENT;
        return second == '/' ? line_comment_length(text) : length_through(text, 2, "*/");
    }
    if (wants_header && (first == '<' || first == '"')) {
        *kind = TOKEN_HEADER;
        return quoted_length(text, 0, first == '<' ? '>' : '"', false);
    }
    if (first == '"' || first == '\'') {
        *kind = first == '"' ? TOKEN_STRING : TOKEN_CHARACTER;
        return quoted_length(text, 0, (char)first, true);
    }
    if (is_digit(first) || (first == '.' && is_digit(second))) {
        *kind = TOKEN_NUMBER;
        return number_length(text);
    }
    if (is_word_byte(first))
        return word_or_raw_string(text, kind);
    size_t foreign = 0;
    while (byte_at(text, foreign) >= 0x80)
        foreign++;
    *kind = foreign ? TOKEN_FOREIGN : TOKEN_PUNCTUATION;
    return foreign ? foreign : punctuation_length(text);
}

static void skip_blanks(Tokenizer *tokenizer) {
    for (;;) {
        const int byte = byte_at(tokenizer->source, tokenizer->at);
        const size_t splice = splice_at(tokenizer->source, tokenizer->at);
        if (!splice && !is_space(byte))
            return;
        tokenizer->at += MAX(splice, 1);
        tokenizer->newlines += splice || byte == '\n';
        if (byte == '\n') {
            tokenizer->on_line = 0;
            tokenizer->in_directive = tokenizer->wants_header = false;
        }
    }
}

void tokenizer_take(Tokenizer *tokenizer, size_t length, Token *token) {
    token->text = str_slice(tokenizer->source, tokenizer->at, length);
    token->line = tokenizer->newlines + 1;
    tokenizer->at += token->text.len;
    for (size_t i = 0; i < token->text.len; i++)
        tokenizer->newlines += token->text.data[i] == '\n';
}

bool token_next(Tokenizer *tokenizer, Token *token) {
    skip_blanks(tokenizer);
    const Str rest = str_slice(tokenizer->source, tokenizer->at, SIZE_MAX);
    if (!rest.len)
        return false;
    tokenizer_take(tokenizer, measure(rest, tokenizer->wants_header, &token->kind), token);
    if (token->kind != TOKEN_COMMENT) {
        tokenizer->in_directive |= tokenizer->on_line == 0 && str_is(token->text, "#");
        tokenizer->wants_header =
            tokenizer->in_directive && tokenizer->on_line == 1 && str_is(token->text, "include");
        tokenizer->on_line++;
    }
    token->in_directive = tokenizer->in_directive;
    return true;
}
