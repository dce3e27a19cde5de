#include "compare/wording.h"

enum { MOST_PHRASES = 2000 };

static const char reading[] =
    "scanf scanf_s fscanf gets gets_s fgets getline getchar getc fgetc "
    "cin input raw_input read readln Read ReadLn Readln readline readLine "
    "get_int get_long get_float get_double get_char get_string "
    "next nextInt nextLong nextFloat nextDouble nextLine";

/* The length of the `%5d` or `{x}` at the start of `text`, or 0. */
static size_t conversion_length(Str text, Syntax syntax) {
    if (text.data[0] == '{' && syntax == SYNTAX_PYTHON) {
        const char *end = memchr(text.data, '}', text.len);
        return end ? (size_t)(end - text.data) + 1 : 0;
    }
    if (text.data[0] != '%')
        return 0;
    size_t end = 1;
    while (end < text.len && text.data[end] && strchr("-+#0123456789.*hlLzI", text.data[end]))
        end++;
    return end < text.len && is_letter(text.data[end]) ? end + 1 : 0;
}

static void end_phrase(Arena *arena, Wording *wording, Buf *text) {
    const Str whole = buf_str(text), trimmed = str_trim(whole);
    if (trimmed.len && wording->count < MOST_PHRASES)
        ARENA_PUSH(
            arena, wording,
            (Phrase){str_copy(arena, trimmed),
                     .blanks = (size_t)(whole.data + whole.len - trimmed.data) - trimmed.len});
    buf_truncate(text, 0);
}

typedef struct {
    bool converts, ends_in_value;
} LiteralShape;

static LiteralShape add_literal(Arena *arena, Wording *wording, Str literal, Syntax syntax) {
    AUTO(buf_free) Buf text = {0};
    LiteralShape shape = {0};
    bool has_words = false;
    const size_t first = wording->count;
    while (literal.len && literal.data[0] != '"' && literal.data[0] != '\'') /* a prefix, as u8 */
        str_take(&literal, 1);
    for (Str rest = str_slice(literal, 1, MAX(literal.len, 2) - 2); rest.len;) {
        const size_t conversion = conversion_length(rest, syntax);
        const bool escape = rest.data[0] == '\\' && rest.len > 1 && syntax != SYNTAX_PASCAL;
        const Str taken = str_take(&rest, conversion ?: escape || str_starts(rest, "%%") ? 2 : 1);
        const char last = taken.data[taken.len - 1];
        shape.converts |= conversion > 0;
        shape.ends_in_value = conversion || (shape.ends_in_value && (escape || is_space(last)));
        if (conversion || (escape && !strchr("t\"'\\?", last))) {
            end_phrase(arena, wording, &text);
            continue;
        }
        buf_putc(&text, (char)(escape && last == 't' ? '\t' : last));
        has_words |= (!escape && is_letter(last)) || (uint8_t)last >= 0x80;
    }
    end_phrase(arena, wording, &text);
    if (wording->count > first)
        wording->items[wording->count - 1].ends_words = has_words;
    return shape;
}

/* As a statement of its own, getchar() only keeps a window open. */
static bool reads_input(const Token *token, Str before) {
    return token->kind == TOKEN_WORD && str_among(token->text, reading) &&
           !(str_is(token->text, "getchar") && str_among(before, "; }"));
}

/* The last statement that had a literal. */
typedef struct {
    size_t first; /* its first phrase */
    bool open, ends_in_value;
    bool converts; /* so the words after it are the values for its conversions */
} PrintStatement;

/* Whether the token is a value that is joined to the text before it. */
static bool is_joined_value(const Token *token, Str before) {
    return token->kind != TOKEN_STRING && str_among(before, "<< + ,") &&
           !str_among(token->text, "std endl flush end");
}

static void mark_prompt(Wording *wording, const PrintStatement *statement) {
    for (size_t i = statement->first; i < wording->count; i++) {
        wording->items[i].until_read = wording->count - i;
        wording->items[i].value_ends = statement->ends_in_value;
    }
}

void wording_add(Arena *arena, Wording *wording, Str source, Syntax syntax) {
    Tokenizer tokenizer = {.source = source};
    size_t waiting = wording->count; /* the phrases from here on ask, if a read comes next */
    unsigned reading_line = 0;       /* literals there are the read's own, as in input("n? ") */
    PrintStatement statement = {.first = wording->count};
    int depth = 0;
    for (Token token, before = {0}; lexer_next(&tokenizer, syntax, &token); before = token) {
        depth += str_is(token.text, "{") - str_is(token.text, "}");
        if (str_is(token.text, ";") || (syntax == SYNTAX_PYTHON && token.line != before.line))
            statement.open = false;
        LiteralShape literal = {0};
        if (token.kind == TOKEN_STRING) {
            const size_t first = statement.open ? statement.first : wording->count;
            literal = add_literal(arena, wording, token.text, syntax);
            statement = (PrintStatement){first, true, literal.ends_in_value, literal.converts};
        }
        statement.ends_in_value |=
            statement.open && !statement.converts && is_joined_value(&token, before.text);
        const bool leaves = str_is(token.text, "return") ||
                            (syntax == SYNTAX_C && !depth && str_is(token.text, "}"));
        if (leaves)
            statement = (PrintStatement){.first = wording->count};
        if (leaves || (literal.converts && token.line != reading_line))
            waiting = wording->count;
        else if (reads_input(&token, before.text))
            reading_line = token.line;
        else if (str_is(token.text, ";"))
            reading_line = 0;
        if (token.line != reading_line)
            continue;
        for (; waiting < wording->count; waiting++)
            wording->items[waiting].asks = true;
        if (token.kind == TOKEN_STRING || reads_input(&token, before.text))
            mark_prompt(wording, &statement);
    }
}
