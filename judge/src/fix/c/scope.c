#include "fix/c/scope.h"

#include "fix/literal.h"

bool scope_number(const VariableScope *scope, const Lexeme *at, int32_t *value) {
    if (at->kind == TOKEN_CHARACTER) {
        const Str text = literal_value(scope->arena, at->text);
        *value = text.len == 1 ? (uint8_t)text.data[0] : 0;
        return text.len == 1;
    }
    if (at->kind == TOKEN_NUMBER) {
        char *end;
        const long long number = strtoll(at->text.data, &end, 0);
        *value = (int32_t)number;
        return end == at->text.data + at->text.len && number < INT32_MAX;
    }
    for (size_t i = 0; at->kind == TOKEN_WORD && i < scope->numbers.count; i++)
        if (str_equal(scope->numbers.items[i].name, at->text)) {
            *value = scope->numbers.items[i].value;
            return true;
        }
    return false;
}

static void add_enumerators(VariableScope *scope, const Lexeme *brace) {
    int32_t value = 0;
    TokenRange rest = inside_of(brace), part;
    while (range_next(&rest, &part) &&
           (range_length(part) == 1 ||
            (range_length(part) == 3 && scope_number(scope, part.first + 2, &value))))
        ARENA_PUSH(scope->arena, &scope->numbers, (NamedNumber){part.first->text, value++});
}

VariableScope scope_open(Arena *arena, const Code *code) {
    VariableScope scope = {.arena = arena, .code = code};
    ARENA_PUSH(arena, &scope.numbers, (NamedNumber){STR("EOF"), -1});
    for (const Lexeme *at = code->first; at->text.len; at++) {
        int32_t value;
        if (code_matches(at, "enum {") && at[1].closer)
            add_enumerators(&scope, at + 1);
        if (!code_matches(at, "# define @"))
            continue;
        if (at[3].in_directive && scope_number(&scope, at + 3, &value) &&
            (!at[4].in_directive || str_is(at[4].text, "#")))
            ARENA_PUSH(arena, &scope.numbers, (NamedNumber){at[2].text, value});
        else
            ARENA_PUSH(arena, &scope.macros, str_copy(arena, at[2].text).data);
    }
    return scope;
}

Declarator declarator_of(TokenRange part) {
    const Lexeme *name = part.first, *equals = range_find(part, "=");
    while (name < part.end && is_among(name, "* & const"))
        name++;
    return (Declarator){name < part.end && name->kind == TOKEN_WORD ? name : NULL,
                        {MIN(equals + 1, part.end), part.end},
                        part.end};
}

static Scalar scalar_of(const VariableScope *scope, TokenRange type) {
    if (range_has(type, "< short register") ||
        (range_has(type, "long") && range_has(type, "double")))
        return SCALAR_NONE;
    if (range_has(type, "long ll LL int64_t size_t") ||
        (range_has(type, "int") && words_contain(scope->macros, "int")))
        return SCALAR_LONG;
    return range_has(type, "char")           ? SCALAR_CHAR
           : range_has(type, "int unsigned") ? SCALAR_INT
           : range_has(type, "float")        ? SCALAR_FLOAT
           : range_has(type, "double")       ? SCALAR_DOUBLE
                                             : SCALAR_NONE;
}

void scope_declare(VariableScope *scope, TokenRange type, TokenRange part) {
    const Lexeme *name = declarator_of(part).name;
    if (!name || range_has(type, "typedef extern") ||
        (str_is(name[1].text, "(") && !range_has(type, "vector string")))
        return;
    Buf text = {0};
    for (const Lexeme *at = type.first; at < name; at++)
        if (at < type.end ? !str_is(at->text, "static") : at >= part.first && str_is(at->text, "*"))
            buf_printf(&text, at < type.end ? "%.*s " : "%.*s", (int)at->text.len, at->text.data);
    for (const Lexeme *at = name + 1; str_is(at->text, "["); at = skip_token(at))
        buf_putc(&text, '*');
    const bool plain = !str_find(buf_str(&text), "*");
    ARENA_PUSH(scope->arena, &scope->variables,
               (Variable){name->text, arena_take(scope->arena, buf_take(&text)),
                          plain ? scalar_of(scope, type) : SCALAR_NONE, str_is(name[1].text, "["),
                          range_has(type, "const constexpr")});
}

const Variable *scope_find(const VariableScope *scope, Str name) {
    for (size_t i = scope->variables.count; i > 0; i--)
        if (str_equal(scope->variables.items[i - 1].name, name))
            return &scope->variables.items[i - 1];
    return NULL;
}

bool scope_offers(const VariableScope *scope, const Variable *variable) {
    return variable->scalar && variable - scope->variables.items < MOST_SLOTS &&
           scope_find(scope, variable->name) == variable;
}
