#include "fix/python/python_edits.h"

#include "fix/literal.h"
#include "source/lexer.h"

enum { MOST_NAMES = 16, MOST_FOUND = 20000 };

typedef struct {
    EditSpace *space;
    VEC(Token) tokens; /* with an empty one before the first and after the last */
    Words variables;
    /* The logical line at hand. */
    const Token *first, *end;
} PythonWalk;

static const struct {
    const char *from, *to; /* `to` has one or more, with commas between */
    EditKind kind;
} exchanges[] = {
    {"<", "<=", EDIT_BOUNDARY},          {"<=", "<", EDIT_BOUNDARY},
    {">", ">=", EDIT_BOUNDARY},          {">=", ">", EDIT_BOUNDARY},
    {"<", ">,>=,!=", EDIT_RELATION},     {"<=", ">=,>,==", EDIT_RELATION},
    {">", "<,<=,!=", EDIT_RELATION},     {">=", "<=,<,==", EDIT_RELATION},
    {"==", "!=,<=,>=", EDIT_RELATION},   {"!=", "==,<,>", EDIT_RELATION},
    {"==", "=", EDIT_EQUALITY},          {"is", "==", EDIT_EQUALITY},
    {"and", "or", EDIT_RELATION},        {"or", "and", EDIT_RELATION},
    {"/", "//", EDIT_BOUNDARY},          {"//", "/,%", EDIT_OPERATOR},
    {"/", "%,*", EDIT_OPERATOR},         {"%", "//", EDIT_OPERATOR},
    {"+", "-,*", EDIT_OPERATOR},         {"-", "+", EDIT_OPERATOR},
    {"*", "+,//,**", EDIT_OPERATOR},     {"^", "**", EDIT_OPERATOR},
    {"&", "and", EDIT_OPERATOR},         {"^=", "&=,|=", EDIT_OPERATOR},
    {"|", "or", EDIT_OPERATOR},          {"=", "+=", EDIT_OPERATOR},
    {"+=", "=,-=", EDIT_OPERATOR},       {"-=", "+=", EDIT_OPERATOR},
    {"*=", "+=,=", EDIT_OPERATOR},       {"/=", "//=", EDIT_BOUNDARY},
    {"//=", "%=", EDIT_OPERATOR},        {"True", "False", EDIT_KEYWORD},
    {"False", "True", EDIT_KEYWORD},     {"min", "max", EDIT_KEYWORD},
    {"max", "min", EDIT_KEYWORD},        {"int", "float,round", EDIT_KEYWORD},
    {"float", "int", EDIT_KEYWORD},      {"round", "int", EDIT_KEYWORD},
    {"floor", "ceil", EDIT_KEYWORD},     {"ceil", "floor", EDIT_KEYWORD},
    {"upper", "lower", EDIT_KEYWORD},    {"lower", "upper", EDIT_KEYWORD},
    {"any", "all", EDIT_KEYWORD},        {"all", "any", EDIT_KEYWORD},
    {"break", "continue", EDIT_KEYWORD}, {"continue", "break", EDIT_KEYWORD},
    {"if", "elif,while", EDIT_KEYWORD},  {"elif", "if", EDIT_KEYWORD},
    {"while", "if", EDIT_KEYWORD},       {"in", "not in", EDIT_NEGATION},
    {"not", " ", EDIT_NEGATION},
};

static bool token_is(const Token *token, const char *words) {
    return token->text.len && str_among(token->text, words);
}

/* The lexer gives each byte of an operator, and the parts of a decimal, apart. */
static bool continues(const Token *last, const Token *token) {
    if (end_of(last->text).data != token->text.data)
        return false;
    if (last->kind == TOKEN_NUMBER)
        return token->kind == TOKEN_NUMBER || str_is(token->text, ".");
    return last->kind == TOKEN_PUNCTUATION && token->kind == TOKEN_PUNCTUATION &&
           str_among((Str){last->text.data, last->text.len + 1},
                     "<= >= == != += -= *= /= %= ^= // //= ** **= << >> -> :=");
}

static void read_tokens(PythonWalk *walk) {
    Arena *arena = walk->space->arena;
    Tokenizer tokenizer = {.source = walk->space->source};
    const Token edge = {.kind = TOKEN_PUNCTUATION, .text = STR("")};
    ARENA_PUSH(arena, &walk->tokens, edge);
    for (Token token; lexer_next(&tokenizer, SYNTAX_PYTHON, &token);) {
        Token *last = &walk->tokens.items[walk->tokens.count - 1];
        if (continues(last, &token))
            last->text.len += token.text.len;
        else if (token.kind != TOKEN_COMMENT)
            ARENA_PUSH(arena, &walk->tokens, token);
    }
    ARENA_PUSH(arena, &walk->tokens, edge);
}

/* The token after this one, or after the bracket that closes it. */
static const Token *after(const Token *at) {
    int depth = 0;
    do
        depth += token_is(at, "( [ {") - token_is(at, ") ] }");
    while ((++at)->text.len && depth > 0);
    return at;
}

static Str between(const Token *first, const Token *end) {
    return (Str){first->text.data, (size_t)(end_of(end[-1].text).data - first->text.data)};
}

static const char *copy(const PythonWalk *walk, Str text) {
    return str_copy(walk->space->arena, text).data;
}

static Edit *offer(PythonWalk *walk, EditKind kind, Str old, const char *text) {
    Edits *edits = &walk->space->edits;
    edits->count -= edits->count == MOST_FOUND;
    const bool branches = token_is(walk->first, "else");
    ARENA_PUSH(walk->space->arena, edits,
               (Edit){.kind = kind,
                      .splices = {{old, text}},
                      .gate = branches ? NO_SITE : walk->first->line});
    return &edits->items[edits->count - 1];
}

static void offer_around(PythonWalk *walk, EditKind kind, Str text, const char *open,
                         const char *close) {
    offer(walk, kind, start_of(text), open)->splices[1] = (Splice){end_of(text), close};
}

static void offer_by_one(PythonWalk *walk, const Token *first, const Token *end) {
    const bool tight = token_is(first - 1, "* / // % ** -") || token_is(end, "* / // % **");
    offer_around(walk, EDIT_BY_ONE, between(first, end), tight ? "(" : "",
                 tight ? " + 1)" : " + 1");
    offer_around(walk, EDIT_BY_ONE, between(first, end), tight ? "(" : "",
                 tight ? " - 1)" : " - 1");
}

static void edit_variable(PythonWalk *walk, const Token *at) {
    for (size_t i = 0; i < walk->variables.count; i++)
        if (!str_is(at->text, walk->variables.items[i]))
            offer(walk, EDIT_VARIABLE, at->text, walk->variables.items[i]);
    if (at == walk->first || token_is(at + 1, "[ . = in"))
        return;
    if (!token_is(at + 1, "< <= > >= == !="))
        offer_by_one(walk, at, at + 1);
    offer_around(walk, EDIT_CAST, at->text, "int(", ")");
    if (token_is(at - 1, "+") || token_is(at + 1, "+"))
        offer_around(walk, EDIT_CAST, at->text, "str(", ")");
}

static void edit_number(PythonWalk *walk, const Token *at) {
    char *end;
    const long number = strtol(copy(walk, at->text), &end, 10);
    if (*end || number > INT32_MAX)
        return;
    const long others[] = {number + 1, number - 1, 0, 1, 2, 10, -1, number * 10, number / 10};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        bool repeated = others[i] == number;
        for (size_t k = 0; k < i; k++)
            repeated |= others[k] == others[i];
        if (!repeated)
            offer(walk, i < 2 ? EDIT_BY_ONE : EDIT_CONSTANT, at->text,
                  arena_printf(walk->space->arena, "%ld", others[i]))
                ->surcharge = token_is(at - 1, "=")                 ? 3
                              : !others[i] && token_is(at + 1, "+") ? 8
                                                                    : 0;
    }
    if (token_is(at - 1, "=") && at + 1 == walk->end) {
        offer(walk, EDIT_CONSTANT, at->text, "float(\"inf\")");
        offer(walk, EDIT_CONSTANT, at->text, "-float(\"inf\")");
    }
    for (size_t i = 0; i < walk->variables.count; i++)
        offer(walk, EDIT_VARIABLE, at->text, walk->variables.items[i])->surcharge = 4;
}

static void edit_string(PythonWalk *walk, const Token *at) {
    const bool prefixed = at[-1].kind == TOKEN_WORD && end_of(at[-1].text).data == at->text.data;
    const bool braces = (prefixed && token_is(at - 1, "f F")) ||
                        (token_is(at + 1, ".") && token_is(at + 2, "format"));
    const LiteralUse use = braces || token_is(at + 1, "%")  ? LITERAL_PRINT_FORMAT
                           : token_is(walk->first, "print") ? LITERAL_PRINTED
                                                            : LITERAL_OTHER;
    const Str value = literal_value(walk->space->arena, at->text);
    if (value.data && (!prefixed || braces) && !memchr(value.data, 0, value.len))
        ARENA_PUSH(walk->space->arena, &walk->space->literals,
                   (Literal){at->text, value, use, .braces = braces, .site = walk->first->line});
    if (!prefixed && !braces && str_find(at->text, "{"))
        offer(walk, EDIT_FORMAT, start_of(at->text), "f");
}

static void edit_call(PythonWalk *walk, const Token *name) {
    const Token *end = after(name + 1);
    const Str call = between(name, end), closer = start_of(end[-1].text);
    const bool empty = end == name + 3;
    if (token_is(name, "len") && !token_is(end, "< <= > >= == !="))
        offer_by_one(walk, name, end);
    if (token_is(name, "input") && !empty)
        offer(walk, EDIT_DROP_OUTPUT, between(name + 2, end - 1), "");
    if (token_is(name, "input") && !token_is(end, ".")) {
        offer_around(walk, EDIT_CAST, call, "int(", ")");
        offer_around(walk, EDIT_CAST, call, "float(", ")");
        offer(walk, EDIT_CAST, end_of(call), ".split()");
        offer(walk, EDIT_CAST, end_of(call), ".strip()");
    }
    if (token_is(name, "split") && name - walk->first > 4 && token_is(name - 4, "input") &&
        !token_is(name - 5, ","))
        offer_around(walk, EDIT_CAST, between(name - 4, end), "list(map(int, ", "))");
    if (token_is(name, "sort sorted"))
        offer(walk, EDIT_KEYWORD, closer, empty ? "reverse=True" : ", reverse=True");
    if (token_is(name, "range") && !empty && !memchr(call.data, ',', call.len))
        offer_around(walk, EDIT_BY_ONE, between(name + 2, end - 1), "1, ", " + 1");
    if (token_is(name, "print") && !empty) {
        offer(walk, EDIT_SPACING, closer, ", end=\" \"");
        offer(walk, EDIT_SPACING, closer, ", end=\"\"");
        offer(walk, EDIT_SPACING, closer, ", sep=\"\"");
        offer(walk, EDIT_SPACING, closer, ", sep=\"\\n\"");
        offer(walk, EDIT_CAST, end_of(name[1].text), "*");
        offer_around(walk, EDIT_CAST, between(name + 2, end - 1), "int(", ")");
        offer_around(walk, EDIT_CAST, between(name + 2, end - 1), "\"%.2f\" % (", ")");
    }
}

/* Whether an operand of `mark` ends at `at`. Those of a comma may hold arithmetic. */
static bool ends_operand(const Token *at, const Token *mark) {
    return token_is(
               at,
               ", : = += -= ) ] } == != < > <= >= return yield in for if else and or not while") ||
           (!token_is(mark, ",") && token_is(at, "+ - * / // % **"));
}

static void offer_swap(PythonWalk *walk, const Token *mark) {
    const Token *first = mark, *end = mark + 1;
    for (int depth = 0; first > walk->first; first--) {
        depth += token_is(first - 1, ") ] }") - token_is(first - 1, "( [ {");
        if (depth < 0 || (!depth && ends_operand(first - 1, mark)))
            break;
    }
    while (end < walk->end && !ends_operand(end, mark))
        end = after(end);
    if (first < mark && end > mark + 1 && first->line == end[-1].line)
        offer(walk, EDIT_SWAP, between(first, mark), copy(walk, between(mark + 1, end)))
            ->splices[1] = (Splice){between(mark + 1, end), copy(walk, between(first, mark))};
}

static void edit_token(PythonWalk *walk, const Token *at) {
    for (size_t i = 0; i < COUNT_OF(exchanges); i++) {
        Str rest = str_of(exchanges[i].to), to;
        while (str_is(at->text, exchanges[i].from) && !token_is(walk->first, "import from") &&
               str_next(&rest, ',', &to))
            offer(walk, exchanges[i].kind, at->text, copy(walk, str_trim(to)));
    }
    const bool plain = at[-1].kind != TOKEN_PUNCTUATION && at[1].kind != TOKEN_PUNCTUATION;
    if (at->kind == TOKEN_STRING)
        edit_string(walk, at);
    else if (at->kind == TOKEN_NUMBER)
        edit_number(walk, at);
    else if (at->kind == TOKEN_WORD && token_is(at + 1, "(") && at + 2 < walk->end)
        edit_call(walk, at);
    else if (at->kind == TOKEN_WORD && !token_is(at - 1, ".") &&
             words_contain(walk->variables, copy(walk, at->text)))
        edit_variable(walk, at);
    else if (token_is(at, ", + - / // %"))
        offer_swap(walk, at);
    if (token_is(at, "+") && at[-1].kind == TOKEN_NUMBER && token_is(at - 2, "return = ( ,") &&
        at + 1 < walk->end)
        offer(walk, EDIT_DROP_PART,
              (Str){at[-1].text.data, (size_t)(at[1].text.data - at[-1].text.data)}, "");
    if (plain && token_is(at, "+ -") && at[1].kind == TOKEN_NUMBER)
        offer(walk, EDIT_DROP_PART,
              (Str){end_of(at[-1].text).data, between(at - 1, at + 2).len - at[-1].text.len}, "");
    if (plain && token_is(at, "+ - *") &&
        (token_is(at + 2, "* / // %") || token_is(at - 2, "- / //")))
        offer_around(walk, EDIT_BRACKETS, between(at - 1, at + 2), "(", ")");
}

static Str indentation(const PythonWalk *walk, const Token *first) {
    Str indent = start_of(first->text);
    while (first->text.len && indent.data > walk->space->source.data &&
           (indent.data[-1] == ' ' || indent.data[-1] == '\t'))
        indent = (Str){indent.data - 1, indent.len + 1};
    return indent;
}

/* `outer` has the indentation of each block around the line, and `above` is the last line's. */
static void edit_statement(PythonWalk *walk, const Words *outer, Str above) {
    const Str text = between(walk->first, walk->end), own = indentation(walk, walk->first);
    const bool ends_block = indentation(walk, walk->end).len < own.len,
               alone = ends_block && above.len < own.len;
    const bool prints = token_is(walk->first, "print");
    if (token_is(walk->end - 1, ":") || token_is(walk->first, "import from global pass"))
        return;
    ARENA_PUSH(walk->space->arena, &walk->space->statements, walk->first->line);
    offer(walk, prints ? EDIT_DROP_OUTPUT : EDIT_DROP_STATEMENT, text, alone ? "pass" : "")
        ->surcharge = alone ? 4 : 0;
    if (above.len > own.len)
        offer(walk, EDIT_BRACES, own, copy(walk, above));
    for (size_t i = 0; ends_block && !alone && i + 1 < outer->count; i++)
        offer(walk, EDIT_BRACES, own, outer->items[i]);
    if (ends_block && outer->count > 2 && !token_is(walk->first, "return break continue"))
        offer(walk, EDIT_JUMP, end_of(text), "; break");
    if (ends_block && !token_is(walk->first, "return") && token_is(walk->first + 1, "(") && !prints)
        offer(walk, EDIT_JUMP, start_of(text), "return ");
}

/* The names that are assigned to, are parameters, or are the variables of loops. */
static void find_variables(PythonWalk *walk) {
    const Token *start = &walk->tokens.items[1];
    for (const Token *at = start; at->text.len && walk->variables.count < MOST_NAMES; at++) {
        start = at->line == start->line ? start : at;
        const Token *next = at + 1;
        while (token_is(next, ",") && next[1].kind == TOKEN_WORD)
            next += 2;
        const bool listed = at == start || token_is(at - 1, ", for");
        const bool bound = token_is(start, "def") ? token_is(at - 1, "( ,")
                                                  : listed && token_is(next, "= in") &&
                                                        !token_is(at, "end sep key reverse _");
        if (at->kind == TOKEN_WORD && bound &&
            !words_contain(walk->variables, copy(walk, at->text)))
            ARENA_PUSH(walk->space->arena, &walk->variables, copy(walk, at->text));
    }
}

void find_python_edits(EditSpace *space) {
    PythonWalk walk = {.space = space};
    read_tokens(&walk);
    find_variables(&walk);
    Words outer = {0};
    Str above = STR("");
    for (walk.first = &walk.tokens.items[1]; walk.first->text.len; walk.first = walk.end) {
        walk.end = after(walk.first);
        while (walk.end->text.len &&
               (walk.end->line == walk.end[-1].line || token_is(walk.end - 1, "\\")))
            walk.end = after(walk.end);
        const Str own = indentation(&walk, walk.first);
        while (outer.count && strlen(outer.items[outer.count - 1]) >= own.len)
            outer.count--;
        ARENA_PUSH(space->arena, &outer, copy(&walk, own));
        space->site_count = walk.end[-1].line;
        edit_statement(&walk, &outer, above);
        for (const Token *at = walk.first; at < walk.end && !token_is(walk.first, "def"); at++)
            edit_token(&walk, at);
        above = own;
    }
}
