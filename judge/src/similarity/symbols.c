#include "similarity/symbols.h"

/* Each list has a space before and after every word. */
typedef struct {
    const char *keywords;
    const char *ignored; /* can be added, dropped or swapped without understanding the program */
    const char *ignored_marks; /* the same, a byte each */
    const char *openers;       /* start a unit */
    bool folds_case;
} Vocabulary;

static const Vocabulary vocabularies[SYNTAX_COUNT] = {
    [SYNTAX_C] =
        {
            .keywords =
                " if else for while do switch case default break continue return goto struct "
                "class union enum typedef template operator new delete sizeof ",
            .ignored = " :: std const constexpr static inline register volatile void bool char "
                       "short int long signed unsigned float double auto size_t int64_t uint64_t "
                       "__int64 ",
            .ignored_marks = "{}",
            .openers = "",
        },
    [SYNTAX_PYTHON] =
        {
            .keywords = " if elif else for while in not and or is break continue return yield def "
                        "class lambda try except with import from global range ",
            .ignored = " pass ",
            .ignored_marks = ";\\",
            .openers = " def class ",
        },
    [SYNTAX_PASCAL] =
        {
            .keywords =
                " if then else for to downto do while repeat until case of and or not div mod "
                "procedure function var const type array record exit break continue ",
            .ignored = " begin end byte word integer longint int64 qword cardinal real double "
                       "extended boolean char ",
            .ignored_marks = ";",
            .openers = " procedure function ",
            .folds_case = true,
        },
    [SYNTAX_JAVA] =
        {
            .keywords = " if else for while do switch case default break continue return class "
                        "interface enum extends implements new instanceof try catch throw null ",
            .ignored = " public private protected static final void boolean byte char short int "
                       "long float double var ",
            .ignored_marks = "{}",
            .openers = "",
        },
};

typedef struct {
    Syntax syntax;
    Symbols symbols;
    unsigned depth; /* of braces */
    bool in_directive;
    bool skips_directive;  /* it is not a #define */
    bool in_import;        /* Java: in a `package` or `import` statement */
    bool in_indented_unit; /* Python: inside a `def` or a `class` */
    bool at_boundary;      /* the next symbol opens a unit */
} SymbolReader;

enum { LONGEST_WORD = 15 };

static char folded(char byte, bool folds_case) {
    return (char)(folds_case && byte >= 'A' && byte <= 'Z' ? byte + 32 : byte);
}

/* No listed word has one byte, which spares most tokens the search. */
static bool is_listed(const char *list, Str text, bool folds_case) {
    if (text.len < 2 || text.len > LONGEST_WORD)
        return false;
    char entry[LONGEST_WORD + 2] = " ";
    for (size_t i = 0; i < text.len; i++)
        entry[i + 1] = folded(text.data[i], folds_case);
    entry[text.len + 1] = ' ';
    return memmem(list, strlen(list), entry, text.len + 2);
}

static bool is_ignored(const Vocabulary *vocabulary, Str text) {
    return text.len == 1 ? strchr(vocabulary->ignored_marks, text.data[0]) != NULL
                         : is_listed(vocabulary->ignored, text, vocabulary->folds_case);
}

/* FNV-1a. */
static uint64_t code_of(Str text, bool folds_case) {
    uint64_t code = 0xCBF29CE484222325U;
    for (size_t i = 0; i < text.len; i++)
        code = (code ^ (uint8_t)folded(text.data[i], folds_case)) * 0x100000001B3U;
    return code;
}

/* Sizes and messages are easy to change; one-digit numbers are mostly part of the logic. */
static Str normal_form(const Token *token) {
    if (token->kind == TOKEN_STRING || token->kind == TOKEN_CHARACTER)
        return STR("\"");
    if (token->kind == TOKEN_NUMBER && token->text.len > 1)
        return STR("10");
    if (str_is(token->text, "true"))
        return STR("1");
    return str_is(token->text, "false") ? STR("0") : token->text;
}

/* Each directive is a unit. False for the tokens of those that say nothing, such as #include. */
static bool follow_directives(SymbolReader *reader, const Tokenizer *tokenizer,
                              const Token *token) {
    const bool opens = token->in_directive && tokenizer->on_line == 1;
    reader->at_boundary |= opens || (reader->in_directive && !token->in_directive);
    reader->in_directive = token->in_directive;
    if (token->in_directive && tokenizer->on_line <= 2)
        reader->skips_directive = !str_is(token->text, "define");
    return !token->in_directive || !reader->skips_directive;
}

/* False for the tokens of Java's `package` and `import` statements, which an editor writes. */
static bool follow_imports(SymbolReader *reader, const Token *token) {
    const bool inside = reader->in_import ||
                        (reader->syntax == SYNTAX_JAVA && str_among(token->text, "package import"));
    reader->in_import = inside && !str_is(token->text, ";");
    return !inside;
}

/* A unit ends with a `;` or a `}` outside all braces but, in Java, those of its class. */
static void follow_braces(SymbolReader *reader, const Token *token) {
    if (token->kind != TOKEN_PUNCTUATION || token->in_directive)
        return;
    const char mark = token->text.data[0];
    reader->at_boundary |= reader->syntax == SYNTAX_JAVA && mark == '{' && !reader->depth;
    reader->depth += mark == '{';
    reader->depth -= mark == '}' && reader->depth > 0;
    reader->at_boundary |=
        reader->depth <= (reader->syntax == SYNTAX_JAVA ? 1U : 0U) && (mark == '}' || mark == ';');
}

/* In Python, a function ends before the next token in the first column. */
static void follow_indentation(SymbolReader *reader, Str source, const Token *token, bool opens) {
    const bool in_first_column = token->text.data == source.data || token->text.data[-1] == '\n';
    reader->at_boundary |= reader->in_indented_unit && in_first_column;
    reader->in_indented_unit = opens || (reader->in_indented_unit && !in_first_column);
}

static void read_token(SymbolReader *reader, const Tokenizer *tokenizer, const Token *token) {
    const Vocabulary *vocabulary = &vocabularies[reader->syntax];
    const Str text = normal_form(token);
    const bool folds_case = vocabulary->folds_case;
    const bool is_word = token->kind == TOKEN_WORD || token->kind == TOKEN_FOREIGN;
    const bool opens = is_word && is_listed(vocabulary->openers, text, folds_case);
    if (reader->syntax == SYNTAX_PYTHON)
        follow_indentation(reader, tokenizer->source, token, opens);
    if (!is_ignored(vocabulary, text)) {
        const Symbol symbol = {
            .code = code_of(text, folds_case),
            .line = token->line,
            .is_name = is_word && !is_digit(text.data[0]) &&
                       !is_listed(vocabulary->keywords, text, folds_case),
            .opens_unit = opens || reader->at_boundary,
        };
        VEC_PUSH(&reader->symbols, symbol);
        reader->at_boundary = false;
    }
    if (reader->syntax == SYNTAX_C || reader->syntax == SYNTAX_JAVA)
        follow_braces(reader, token);
}

Symbols symbols_of(Str source, Syntax syntax) {
    SymbolReader reader = {.syntax = syntax, .at_boundary = true};
    AUTO(buf_free) Buf lines = {0};
    add_plain_lines(&lines, source);
    Tokenizer tokenizer = {.source = buf_str(&lines)};
    for (Token token; lexer_next(&tokenizer, syntax, &token);)
        if (token.kind != TOKEN_COMMENT && follow_directives(&reader, &tokenizer, &token) &&
            follow_imports(&reader, &token))
            read_token(&reader, &tokenizer, &token);
    return reader.symbols;
}
