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

/* True if the literal has a conversion. */
static bool add_literal(Arena *arena, Wording *wording, Str literal, Syntax syntax) {
    AUTO(buf_free) Buf text = {0};
    bool converts = false, has_words = false;
    const size_t first = wording->count;
    while (literal.len && literal.data[0] != '"' && literal.data[0] != '\'') /* a prefix, as u8 */
        str_take(&literal, 1);
    for (Str rest = str_slice(literal, 1, MAX(literal.len, 2) - 2); rest.len;) {
        const size_t conversion = conversion_length(rest, syntax);
        const bool escape = rest.data[0] == '\\' && rest.len > 1 && syntax != SYNTAX_PASCAL;
        const Str taken = str_take(&rest, conversion ?: escape || str_starts(rest, "%%") ? 2 : 1);
        const char last = taken.data[taken.len - 1];
        converts |= conversion > 0;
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
    return converts;
}

/* As a statement of its own, getchar() only keeps a window open. */
static bool reads_input(const Token *token, Str before) {
    return token->kind == TOKEN_WORD && str_among(token->text, reading) &&
           !(str_is(token->text, "getchar") && str_among(before, "; }"));
}

void wording_add(Arena *arena, Wording *wording, Str source, Syntax syntax) {
    Tokenizer tokenizer = {.source = source};
    size_t waiting = wording->count; /* the phrases from here on ask, if a read comes next */
    unsigned reading_line = 0;       /* literals there are the read's own, as in input("n? ") */
    int depth = 0;
    Str before = {0};
    for (Token token; lexer_next(&tokenizer, syntax, &token); before = token.text) {
        depth += str_is(token.text, "{") - str_is(token.text, "}");
        const bool prints_value = token.kind == TOKEN_STRING &&
                                  add_literal(arena, wording, token.text, syntax) &&
                                  token.line != reading_line;
        const bool leaves = str_is(token.text, "return") ||
                            (syntax == SYNTAX_C && !depth && str_is(token.text, "}"));
        if (prints_value || leaves)
            waiting = wording->count;
        else if (reads_input(&token, before))
            reading_line = token.line;
        else if (str_is(token.text, ";"))
            reading_line = 0;
        for (; token.line == reading_line && waiting < wording->count; waiting++)
            wording->items[waiting].asks = true;
    }
}
