#include "fix/c/outline.h"

enum { DEEPEST_NESTING = 200 };

static const char type_words[] =
    "int char long short signed unsigned float double void bool _Bool auto";
static const char qualifiers[] = "const static volatile register extern inline constexpr typedef "
                                 "struct enum union class typename";
static const char statement_words[] = "return else goto case do delete new throw sizeof using "
                                      "break continue if while for switch catch";

const Lexeme *range_find(TokenRange range, const char *words) {
    for (const Lexeme *at = range.first; at < range.end; at = skip_token(at))
        if (!at->in_directive && is_among(at, words))
            return at;
    return range.end;
}

bool range_has(TokenRange range, const char *words) {
    for (const Lexeme *at = range.first; at < range.end; at++)
        if (is_among(at, words))
            return true;
    return false;
}

bool range_next(TokenRange *rest, TokenRange *part) {
    if (!range_length(*rest))
        return false;
    *part = (TokenRange){rest->first, range_find(*rest, ",")};
    rest->first = part->end + 1;
    return true;
}

const Lexeme *label_end(TokenRange rest) {
    const Lexeme *at = rest.first;
    if (!str_is(at->text, "case") && !(at->kind == TOKEN_WORD && str_is(at[1].text, ":")))
        return NULL;
    return MIN(range_find(rest, ":") + 1, rest.end);
}

bool starts_headed(const Lexeme *at) {
    if (at->kind != TOKEN_WORD || !str_is(at[1].text, "(") || !at[1].closer)
        return false;
    const Lexeme *body = at[1].closer + 1;
    return is_among(at, "if while for switch") ||
           (!str_is(at->text, "return") && (body->kind == TOKEN_WORD || str_is(body->text, "{")));
}

static const Lexeme *nested_end(const Lexeme *at, const Lexeme *end, unsigned depth) {
    while (at < end && at->in_directive)
        at++;
    if (at >= end || depth > DEEPEST_NESTING)
        return end;
    if (str_is(at->text, "{"))
        return MIN(skip_token(at), end);
    if (is_among(at, "do try"))
        return nested_end(nested_end(at + 1, end, depth + 1), end, depth + 1);
    if (!starts_headed(at))
        return MIN(range_find((TokenRange){at, end}, ";") + 1, end);
    const Lexeme *after = nested_end(at[1].closer + 1, end, depth + 1);
    const bool has_else = str_is(at->text, "if") && after < end && str_is(after->text, "else");
    return has_else ? nested_end(after + 1, end, depth + 1) : after;
}

const Lexeme *statement_end(TokenRange rest) {
    return nested_end(rest.first, rest.end, 0);
}

/* The token after a template's arguments, or NULL if `at` is a comparison. */
static const Lexeme *arguments_end(const Lexeme *at, const Lexeme *end) {
    for (int depth = 0; at < end && !is_among(at, "; && || { ="); at = skip_token(at)) {
        depth += str_is(at->text, "<") - str_is(at->text, ">") - 2 * str_is(at->text, ">>");
        if (depth <= 0)
            return at + 1;
    }
    return NULL;
}

const Lexeme *type_end(TokenRange rest) {
    const Lexeme *at = rest.first;
    bool known = false;
    for (; at < rest.end && (is_among(at, qualifiers) || is_among(at, type_words)); at++)
        known |= is_among(at, type_words);
    if (known)
        return at;
    const bool qualified = at > rest.first;
    while (at && at < rest.end && at->kind == TOKEN_WORD && !is_among(at, statement_words)) {
        at = str_is(at[1].text, "<") ? arguments_end(at + 1, rest.end) : at + 1;
        if (at && str_is(at->text, "::")) {
            at++;
            continue;
        }
        const Lexeme *name = at;
        while (name && is_among(name, "* &"))
            name++;
        const bool named = name && name < rest.end && name->kind == TOKEN_WORD &&
                           (name == at || name + 1 == rest.end || is_among(name + 1, "= ; , ["));
        return named || qualified ? at : NULL;
    }
    return qualified ? at : NULL;
}

const Lexeme *function_parameters(const Lexeme *brace) {
    const Lexeme *close = brace - 1;
    if (!str_is(brace->text, "{") || !brace->closer)
        return NULL;
    close -= str_is(close->text, "const");
    if (!str_is(close->text, ")") || !close[-1].text.len)
        return NULL;
    const Lexeme *open = close[-1].closer == close ? close - 1 : close[-1].inside;
    if (!open || open->closer != close)
        return NULL;
    for (const Lexeme *at = open - 1; at->text.len && !at->in_directive && !is_among(at, "; { }");
         at--)
        if (str_is(at->text, "constexpr"))
            return NULL;
    return open;
}

Binding binding_of(Str text) {
    static const char *const operators[] = {
        [BINDS_COMMA] = ",",        [BINDS_ASSIGNMENT] = "= += -= *= /= %= &= |= ^= <<= >>=",
        [BINDS_CHOICE] = "?",       [BINDS_OR] = "||",
        [BINDS_AND] = "&&",         [BINDS_BIT_OR] = "|",
        [BINDS_BIT_XOR] = "^",      [BINDS_BIT_AND] = "&",
        [BINDS_EQUALITY] = "== !=", [BINDS_ORDER] = "< <= > >=",
        [BINDS_SHIFT] = "<< >>",    [BINDS_SUM] = "+ -",
        [BINDS_PRODUCT] = "* / %"};
    Binding binding = BINDS_COMMA;
    while (binding < BINDS_OPERAND && !str_among(text, operators[binding]))
        binding++;
    return binding;
}

const char *relation_mark(uint8_t relation) {
    static const char *const marks[] = {[HOLDS_LESS] = "<",
                                        [HOLDS_LESS + HOLDS_EQUAL] = "<=",
                                        [HOLDS_EQUAL] = "==",
                                        [HOLDS_GREATER] = ">",
                                        [HOLDS_GREATER + HOLDS_EQUAL] = ">=",
                                        [HOLDS_LESS + HOLDS_GREATER] = "!="};
    return marks[relation];
}

uint8_t relation_of(Str mark) {
    uint8_t relation = HOLDS_GREATER + HOLDS_EQUAL;
    while (relation && !str_is(mark, relation_mark(relation)))
        relation--;
    return relation;
}

const Lexeme *last_operator(TokenRange range) {
    const Lexeme *found = NULL;
    Binding loosest = BINDS_OPERAND;
    bool after_operand = false;
    for (const Lexeme *at = range.first; at < range.end; at = skip_token(at)) {
        const bool mark = at->kind == TOKEN_PUNCTUATION;
        const Binding binding = after_operand && mark ? binding_of(at->text) : BINDS_OPERAND;
        const bool from_right = binding == BINDS_ASSIGNMENT || binding == BINDS_CHOICE;
        if (binding < loosest || (binding == loosest && binding != BINDS_OPERAND && !from_right)) {
            found = at;
            loosest = binding;
        }
        const bool cast = at->closer && is_among(at + 1, type_words);
        if (!is_among(at, "++ --"))
            after_operand = !mark || (at->closer && !cast);
    }
    return found && found + 1 < range.end ? found : NULL;
}
