#include "source/code.h"

#include "source/preprocessor.h"

typedef VEC(Lexeme) Lexemes;
typedef VEC(Token) Tokens;

static Tokens tokens_of(Arena *arena, Str text) {
    Tokens tokens = {0};
    Tokenizer tokenizer = {.source = text};
    for (Token token; token_next(&tokenizer, &token);) {
        if (token.kind == TOKEN_COMMENT)
            continue;
        /* Only the `#` that starts a directive keeps that text, so directives stay apart. */
        if (token.in_directive && tokenizer.on_line > 1 && str_is(token.text, "#"))
            token.text = STR("##");
        ARENA_PUSH(arena, &tokens, token);
    }
    return tokens;
}

/* How many tokens the directive at `at` has; 0 if none starts there. */
static size_t directive_length(Tokens tokens, size_t at) {
    if (!tokens.items[at].in_directive || !str_is(tokens.items[at].text, "#"))
        return 0;
    size_t end = at + 1;
    while (end < tokens.count && tokens.items[end].in_directive &&
           !str_is(tokens.items[end].text, "#"))
        end++;
    return end - at;
}

static void add_file(Arena *arena, Lexemes *all, const SourceRecord *file, Tokens tokens,
                     Branches *branches) {
    for (size_t i = 0; i < tokens.count; i++) {
        const size_t length = directive_length(tokens, i);
        if (length > 1 && branches_follow(branches, &tokens.items[i + 1], length - 1)) {
            i += length - 1;
            continue;
        }
        const Token *token = &tokens.items[i];
        const Truth compiled = branches_compiled(branches);
        if (compiled != TRUTH_NO)
            ARENA_PUSH(arena, all,
                       (Lexeme){.kind = token->kind,
                                .text = token->text,
                                .file = file,
                                .line = token->line,
                                .in_directive = token->in_directive,
                                .certain = compiled == TRUTH_YES});
    }
}

static void pair_brackets(Lexeme *first) {
    Lexeme *open = NULL;
    for (Lexeme *at = first; at->text.len; at++) {
        if (at->in_directive)
            continue;
        if (open && code_matches(at, ")`]`}")) {
            open->closer = at;
            open = open->inside ? first + (open->inside - first) : NULL;
        }
        at->inside = open;
        if (code_matches(at, "(`[`{"))
            open = at;
    }
}

/* Headers may be included in any order, so what one file defines is unknown in the others. */
static void doubt_macros_of(Branches *branches, Tokens tokens) {
    for (size_t i = 0; i + 2 < tokens.count; i++)
        if (directive_length(tokens, i) > 2 && str_is(tokens.items[i + 1].text, "define"))
            branches_set(branches, tokens.items[i + 2].text, TRUTH_UNKNOWN);
}

Code code_scan(Arena *arena, const SourceRecord *files, size_t count, bool cplusplus,
               const char *flags) {
    Tokens *tokens = ARENA_NEW(arena, Tokens, count);
    for (size_t i = 0; i < count; i++)
        tokens[i] = tokens_of(arena, files[i].text);
    const Lexeme edge = {.kind = TOKEN_PUNCTUATION};
    Lexemes all = {0};
    ARENA_PUSH(arena, &all, edge);
    for (size_t i = 0; i < count; i++) {
        AUTO(branches_free) Branches branches = branches_start(cplusplus, flags);
        for (size_t other = 0; other < count; other++)
            if (other != i)
                doubt_macros_of(&branches, tokens[other]);
        add_file(arena, &all, &files[i], tokens[i], &branches);
    }
    ARENA_PUSH(arena, &all, edge);
    pair_brackets(all.items + 1);
    return (Code){files, count, all.items + 1};
}

static bool is_one_of(const Lexeme *at, Str choices) {
    for (Str choice; str_next(&choices, '`', &choice);)
        if (str_equal(at->text, choice) || (at->kind == TOKEN_WORD && str_is(choice, "@")))
            return true;
    return false;
}

bool code_matches(const Lexeme *at, const char *pattern) {
    Str rest = str_of(pattern);
    for (Str choices; str_next(&rest, ' ', &choices); at++)
        if (!at->text.len || !is_one_of(at, choices))
            return false;
    return true;
}

const Lexeme *code_find(const Lexeme *from, const char *pattern) {
    for (; from->text.len; from++)
        if (from->certain && code_matches(from, pattern))
            return from;
    return NULL;
}

const Lexeme *code_find_call(const Code *code, const Lexeme *from, const char *names) {
    for (const Lexeme *at = from; (at = code_find(at, names)); at++)
        if (at->inside && code_matches(at + 1, "(") && !code_matches(at - 1, ".`->"))
            return code_defines(code, at->text) ? NULL : at;
    return NULL;
}

bool code_has(const Lexeme *from, const Lexeme *end, const char *pattern) {
    for (; from != end && from->text.len; from++)
        if (code_matches(from, pattern))
            return true;
    return false;
}

static bool is_definition(const Lexeme *name) {
    if (code_matches(name - 1, "define`using`struct`class"))
        return true;
    if (code_matches(name + 1, "("))
        return name[1].closer && code_matches(name[1].closer + 1, "{`const");
    const bool typed = code_matches(name - 1, "@`*") && !code_matches(name - 1, "return`else");
    return !name->in_directive && typed &&
           (code_matches(name + 1, "=") || (!name->inside && code_matches(name + 1, ";`[`,")));
}

bool code_defines(const Code *code, Str name) {
    for (const Lexeme *at = code->first; at->text.len; at++)
        if (str_equal(at->text, name) && is_definition(at))
            return true;
    return false;
}

/* The name before `at` and before any subscripts that end there; NULL if there is none. */
static const Lexeme *name_before(const Lexeme *at) {
    while (code_matches(at - 1, "]") && at[-2].text.len) {
        const Lexeme *open = code_matches(at - 2, "[") ? at - 2 : at[-2].inside;
        if (!open || open->closer != at - 1)
            return NULL;
        at = open;
    }
    return code_matches(at - 1, "@") ? at - 1 : NULL;
}

const Lexeme *subscript_start(const Lexeme *open) {
    const Lexeme *start = open->closer && code_matches(open, "[") ? name_before(open) : NULL;
    while (start && code_matches(start - 1, ".`->`::"))
        start = name_before(start - 1);
    const bool on_one_line =
        start && start->file == open->closer->file && start->line == open->closer->line;
    return on_one_line ? start : NULL;
}

Str code_between(const Lexeme *first, const Lexeme *last) {
    return (Str){first->text.data, (size_t)(last->text.data + last->text.len - first->text.data)};
}

Str source_line(const SourceRecord *file, unsigned line) {
    Str rest = file->text, text;
    for (unsigned number = 1; str_next(&rest, '\n', &text); number++)
        if (number == line)
            return str_slice(text, 0, text.len - (text.len && text.data[text.len - 1] == '\r'));
    return STR("");
}
