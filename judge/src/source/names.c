#include "source/names.h"

#include "source/code.h"

enum { MOST_HEAD_TOKENS = 200, MOST_NESTING = 100 };

#define C_KEYWORDS                                                                                 \
    "auto break case char const continue default do double else enum extern float for goto if "    \
    "inline int long register return short signed sizeof static struct switch typedef union "      \
    "unsigned void volatile while asm __asm __asm__ __attribute__"
#define CXX_KEYWORDS                                                                               \
    "bool catch class decltype delete friend namespace new noexcept operator template throw try "  \
    "using virtual"
#define PYTHON_KEYWORDS                                                                            \
    "and assert break class continue def del elif else except finally for from global if import "  \
    "in is lambda nonlocal not or pass raise return try while with yield"
#define PASCAL_KEYWORDS "case downto for goto if label repeat until while with"

/* The brace that opens the body, if `name` starts a function's definition; else NULL. */
static const Lexeme *body_of(const Lexeme *name) {
    if (!code_matches(name + 1, "(") || !name[1].closer)
        return NULL;
    const Lexeme *at = name[1].closer + 1;
    /* The oldest style declares the parameters between the bracket and the brace. */
    const bool lists =
        code_matches(at, ":`throws`int`char`long`short`unsigned`float`double`struct");
    const bool old_style = lists && !code_matches(at, ":`throws");
    for (int seen = 0; at->text.len && seen < MOST_HEAD_TOKENS; seen++) {
        if (code_matches(at, "{"))
            return at;
        if (code_matches(at, "=`)`}") || (!lists && code_matches(at, ",")) ||
            (!old_style && code_matches(at, ";")))
            return NULL;
        at = (at->closer ?: at) + 1;
    }
    return NULL;
}

static bool is_static(const Lexeme *name) {
    for (const Lexeme *at = name - 1; code_matches(at, "@`*`&") && name - at < MOST_HEAD_TOKENS;
         at--)
        if (code_matches(at, "static"))
            return true;
    return false;
}

static bool follows_type(const Lexeme *at) {
    return code_matches(at - 1, "@") && !code_matches(at - 1, "return`else`do`case`new`throw");
}

static bool is_variable(const Lexeme *at) {
    const bool listed = !at->inside || code_matches(at->inside, "{");
    return code_matches(at + 1, "=`[`++`--`+=`-=`*=`/=`->`:") ||
           (follows_type(at) && code_matches(at + 1, ";`,`)")) ||
           (code_matches(at - 1, "*") && code_matches(at + 1, ";`,`)")) ||
           (code_matches(at - 1, "&`>") && follows_type(at - 1) && code_matches(at + 1, ";`,`)")) ||
           (code_matches(at - 1, ",") && (code_matches(at + 1, ";") || listed) &&
            code_matches(at + 1, ";`,") && !(at->inside && code_matches(at->inside - 1, "=")));
}

static NameRole c_role(const Lexeme *at, bool plain_c, bool in_function) {
    if (str_among(at->text, C_KEYWORDS) || (!plain_c && str_among(at->text, CXX_KEYWORDS)))
        return NAME_KEYWORD;
    if (code_matches(at - 1, "::") && code_matches(at - 2, "std`ranges"))
        return NAME_LIBRARY;
    if ((!in_function && body_of(at)) || code_matches(at - 1, "struct`class`union`enum @ {`:") ||
        code_matches(at - 1, "using @ =") ||
        (!in_function && code_matches(at - 1, "} @ ;")) || /* typedef struct {...} name; */
        code_matches(at - 1, "typename`class @ >`,"))
        return NAME_DEFINED;
    if (!code_matches(at + 1, "("))
        return is_variable(at) ? NAME_VARIABLE : NAME_OTHER;
    /* A prototype is no use, and `int pow(2);` declares a variable. */
    return follows_type(at) || (!in_function && code_matches(at - 1, "*`&")) ? NAME_VARIABLE
                                                                             : NAME_CALLED;
}

static NameUses c_names(Arena *arena, Str text, bool plain_c) {
    NameUses names = {0};
    const SourceRecord file = {.text = text};
    const Lexeme *function = NULL, *end = NULL;
    for (const Lexeme *at = code_scan(arena, &file, 1, !plain_c, "").first; at->text.len; at++) {
        if (at == end)
            function = NULL;
        /* `asm("strlen")` after a declaration gives the library's function another name. */
        if (at->kind == TOKEN_STRING && at->text.len > 2 && code_matches(at - 1, "(") &&
            code_matches(at - 2, "asm`__asm`__asm__"))
            ARENA_PUSH(arena, &names,
                       (NameUse){str_slice(at->text, 1, at->text.len - 2), NAME_LIBRARY,
                                 .line = at->line});
        if (at->kind != TOKEN_WORD || at->in_directive || (plain_c && code_matches(at - 1, ".`->")))
            continue;
        NameUse name = {at->text, c_role(at, plain_c, function), at->line,
                        .function = function ? function->text : STR("")};
        if (str_starts(name.text, "__builtin_")) {
            ARENA_PUSH(arena, &names, name);
            str_take(&name.text, strlen("__builtin_"));
            name.role = NAME_LIBRARY;
        }
        if (name.role == NAME_DEFINED && !function && body_of(at)) {
            function = at;
            end = body_of(at)->closer;
            name.is_private = !at->inside && is_static(at);
        }
        ARENA_PUSH(arena, &names, name);
    }
    return names;
}

typedef VEC(Token) TokenRow;

/* The code between the braces of a Python f-string, with blanks for all the rest. */
static Str formatted_code(Arena *arena, Str string) {
    char *code = arena_copy(arena, string.data, string.len);
    for (size_t i = 0, depth = 0; i < string.len; i++) {
        const char byte = code[i];
        if (!depth && byte == '{' && code[i + 1] == '{')
            code[i++] = ' ';
        else if (byte == '{')
            depth++;
        else if (byte == '}' && depth)
            depth--;
        if ((!depth || byte == '{' || byte == '}' || byte == '#') && byte != '\n')
            code[i] = ' ';
    }
    return (Str){code, string.len};
}

static bool is_formatted(const TokenRow *row, Token string) {
    const Str before = row->items[row->count - 1].text;
    const bool touches = before.len && before.data + before.len == string.text.data;
    return touches ? str_among(before, "f F rf fr")
                   : str_starts(string.text, "f") || str_starts(string.text, "F") ||
                         str_starts(string.text, "rf");
}

/* With an empty token at each end. Those from inside a string have `in_directive` set. */
static TokenRow tokens_in(Arena *arena, Str text, Syntax syntax) {
    TokenRow row = {0};
    ARENA_PUSH(arena, &row, (Token){.kind = TOKEN_PUNCTUATION});
    Tokenizer tokenizer = {.source = text};
    for (Token token; lexer_next(&tokenizer, syntax, &token);) {
        const bool formatted =
            syntax == SYNTAX_PYTHON && token.kind == TOKEN_STRING && is_formatted(&row, token);
        if (token.kind != TOKEN_COMMENT)
            ARENA_PUSH(arena, &row, token);
        Tokenizer inner = {.source = formatted ? formatted_code(arena, token.text) : STR("")};
        for (Token part; lexer_next(&inner, syntax, &part);)
            ARENA_PUSH(arena, &row,
                       (Token){part.kind, part.text, token.line + part.line - 1, true});
    }
    ARENA_PUSH(arena, &row, (Token){.kind = TOKEN_PUNCTUATION});
    return row;
}

/* How far the token is indented, if it starts a line; else SIZE_MAX. */
static size_t indent_of(Str text, const Token *token) {
    if (token->in_directive)
        return SIZE_MAX;
    const char *start = token->text.data;
    while (start > text.data && (start[-1] == ' ' || start[-1] == '\t'))
        start--;
    return start == text.data || start[-1] == '\n' ? (size_t)(token->text.data - start) : SIZE_MAX;
}

static NameRole python_role(const Token *at, bool in_parameters) {
    if (str_among(at->text, PYTHON_KEYWORDS))
        return NAME_KEYWORD;
    if (str_among(at[-1].text, "def class"))
        return NAME_DEFINED;
    if (str_among(at[-1].text, "import from"))
        return NAME_LIBRARY;
    if (str_is(at[1].text, "("))
        return NAME_CALLED;
    const bool assigned = str_is(at[1].text, "=") && !str_is(at[2].text, "=");
    const bool unpacked = str_is(at[1].text, ",") && at[-1].line != at->line;
    return assigned || unpacked || str_among(at[-1].text, "for as") ||
                   (in_parameters && str_among(at[-1].text, "( , *"))
               ? NAME_VARIABLE
               : NAME_OTHER;
}

static NameUses python_names(Arena *arena, Str text) {
    NameUses names = {0};
    struct {
        Str name;
        size_t indent;
    } open[MOST_NESTING] = {0};
    size_t depth = 0, brackets = 0, indent = 0;
    bool in_head = false;
    for (const Token *at = tokens_in(arena, text, SYNTAX_PYTHON).items + 1; at->text.len; at++) {
        if (!brackets && indent_of(text, at) != SIZE_MAX && !str_is(at[-1].text, "\\")) {
            indent = indent_of(text, at);
            in_head = str_is(at->text, "def");
            while (depth && open[depth].indent >= indent)
                depth--;
        }
        brackets += str_among(at->text, "( [ {");
        brackets -= brackets && str_among(at->text, ") ] }");
        in_head &= brackets || !str_is(at->text, ":");
        if (at->kind != TOKEN_WORD)
            continue;
        ARENA_PUSH(
            arena, &names,
            (NameUse){at->text, python_role(at, in_head), at->line, .function = open[depth].name});
        if (str_is(at[-1].text, "def") && depth + 1 < MOST_NESTING) {
            open[++depth].name = at->text;
            open[depth].indent = indent;
        }
    }
    return names;
}

static NameRole pascal_role(const Token *at) {
    if (str_among(at->text, PASCAL_KEYWORDS))
        return NAME_KEYWORD;
    if (str_among(at[-1].text, "function procedure"))
        return NAME_DEFINED;
    if (str_is(at[1].text, "(") ||
        (str_is(at[1].text, ";") && str_among(at[-1].text, "; begin then else do")))
        return NAME_CALLED;
    return str_among(at[1].text, ": ,") ? NAME_VARIABLE : NAME_OTHER;
}

static NameUses pascal_names(Arena *arena, Str text) {
    NameUses names = {0};
    Str open[MOST_NESTING] = {0};
    size_t depth = 0, blocks = 0;
    const Str lower = str_of(lower_case(arena, str_copy(arena, text).data));
    for (const Token *at = tokens_in(arena, lower, SYNTAX_PASCAL).items + 1; at->text.len; at++) {
        if (at->kind != TOKEN_WORD)
            continue;
        const NameRole role = pascal_role(at);
        ARENA_PUSH(arena, &names, (NameUse){at->text, role, at->line, .function = open[depth]});
        if (role == NAME_DEFINED && depth + 1 < MOST_NESTING)
            open[++depth] = at->text;
        else if (str_is(at->text, "begin") || (blocks && str_among(at->text, "case try")))
            blocks++;
        else if (str_is(at->text, "forward") || (blocks && str_is(at->text, "end") && !--blocks))
            depth -= depth > 0;
    }
    return names;
}

NameUses names_in(Arena *arena, Str text, Syntax syntax, bool plain_c) {
    return syntax == SYNTAX_PYTHON   ? python_names(arena, text)
           : syntax == SYNTAX_PASCAL ? pascal_names(arena, text)
                                     : c_names(arena, text, plain_c);
}
