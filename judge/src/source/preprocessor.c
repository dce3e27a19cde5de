#include "source/preprocessor.h"

/* A longer condition is unknown. This also bounds the parser's recursion. */
enum { MOST_CONDITION_TOKENS = 100 };

void branches_set(Branches *branches, Str macro, Truth defined) {
    VEC_PUSH(&branches->macros, (Macro){macro, defined});
}

Branches branches_start(bool cplusplus, const char *flags) {
    static const char *const present[] = {"ONLINE_JUDGE", "__linux__", "__linux", "__unix__",
                                          "__GNUC__"};
    static const char *const absent[] = {"_WIN32",      "_WIN64",      "__WIN32",    "__WIN32__",
                                         "__WINDOWS__", "_WINDOWS",    "_MSC_VER",   "_DEBUG",
                                         "__MINGW32__", "__MINGW64__", "__CYGWIN__", "__APPLE__"};
    Branches branches = {.flags = flags};
    for (size_t i = 0; i < COUNT_OF(present); i++)
        branches_set(&branches, str_of(present[i]), TRUTH_YES);
    for (size_t i = 0; i < COUNT_OF(absent); i++)
        branches_set(&branches, str_of(absent[i]), TRUTH_NO);
    branches_set(&branches, STR("__cplusplus"), cplusplus ? TRUTH_YES : TRUTH_NO);
    branches_set(&branches, STR("linux"), TRUTH_UNKNOWN);
    branches_set(&branches, STR("unix"), TRUTH_UNKNOWN);
    return branches;
}

void branches_free(Branches *branches) {
    free(branches->macros.items);
    free(branches->open.items);
}

/* A name that nobody here defines is the student's own switch, such as LOCAL, unless it is
 * reserved to the system or the flags mention it. */
static Truth is_defined(const Branches *branches, Str name) {
    for (size_t i = branches->macros.count; i--;)
        if (str_equal(branches->macros.items[i].name, name))
            return branches->macros.items[i].defined;
    const bool flagged = memmem(branches->flags, strlen(branches->flags), name.data, name.len);
    return flagged || name.data[0] == '_' ? TRUTH_UNKNOWN : TRUTH_NO;
}

typedef struct {
    const Branches *branches;
    const Token *at, *end;
    bool unreadable; /* it met something other than names, numbers, `defined`, !, && and || */
} DirectiveParser;

static bool take(DirectiveParser *parser, const char *text) {
    const bool found = parser->at < parser->end && str_is(parser->at->text, text);
    parser->at += found;
    return found;
}

static Truth parse_or(DirectiveParser *parser);

static Truth parse_operand(DirectiveParser *parser, bool asks_defined) {
    if (take(parser, "!"))
        return truth_not(parse_operand(parser, false));
    if (take(parser, "defined"))
        return parse_operand(parser, true);
    if (take(parser, "(")) {
        const Truth truth = asks_defined ? parse_operand(parser, true) : parse_or(parser);
        parser->unreadable |= !take(parser, ")");
        return truth;
    }
    if (take(parser, "0") || take(parser, "false"))
        return TRUTH_NO;
    if (take(parser, "1") || take(parser, "ONLINE_JUDGE"))
        return TRUTH_YES;
    if (parser->at == parser->end || parser->at->kind != TOKEN_WORD) {
        parser->unreadable = true;
        return TRUTH_UNKNOWN;
    }
    const Truth defined = is_defined(parser->branches, parser->at++->text);
    return asks_defined ? defined : truth_and(defined, TRUTH_UNKNOWN);
}

static Truth parse_and(DirectiveParser *parser) {
    Truth truth = parse_operand(parser, false);
    while (take(parser, "&&"))
        truth = truth_and(truth, parse_operand(parser, false));
    return truth;
}

static Truth parse_or(DirectiveParser *parser) {
    Truth truth = parse_and(parser);
    while (take(parser, "||"))
        truth = truth_or(truth, parse_and(parser));
    return truth;
}

static Truth condition_of(const Branches *branches, const Token *tokens, size_t count) {
    const Str directive = tokens[0].text;
    if (str_is(directive, "else"))
        return TRUTH_YES;
    if (count < 2 || count > MOST_CONDITION_TOKENS)
        return TRUTH_UNKNOWN;
    if (str_find(directive, "ifdef"))
        return is_defined(branches, tokens[1].text);
    if (str_find(directive, "ifndef"))
        return truth_not(is_defined(branches, tokens[1].text));
    DirectiveParser parser = {.branches = branches, .at = tokens + 1, .end = tokens + count};
    const Truth truth = parse_or(&parser);
    return parser.unreadable || parser.at != parser.end ? TRUTH_UNKNOWN : truth;
}

Truth branches_compiled(const Branches *branches) {
    if (!branches->open.count)
        return TRUTH_YES;
    const Conditional *inner = &branches->open.items[branches->open.count - 1];
    return truth_and(inner->around, inner->current);
}

static void follow_definition(Branches *branches, const Token *tokens, size_t count) {
    const bool defines = str_is(tokens[0].text, "define");
    const Truth compiled = branches_compiled(branches);
    if (count > 1 && compiled != TRUTH_NO && (defines || str_is(tokens[0].text, "undef")))
        branches_set(branches, tokens[1].text, defines ? compiled : truth_not(compiled));
}

bool branches_follow(Branches *branches, const Token *tokens, size_t count) {
    const Str directive = tokens[0].text;
    const bool opens = str_starts(directive, "if"), closes = str_is(directive, "endif");
    if (!opens && !closes && !str_starts(directive, "el")) {
        follow_definition(branches, tokens, count);
        return false;
    }
    if (opens)
        VEC_PUSH(&branches->open, (Conditional){.around = branches_compiled(branches)});
    if (!branches->open.count)
        return true;
    if (closes) {
        branches->open.count--;
        return true;
    }
    Conditional *inner = &branches->open.items[branches->open.count - 1];
    const Truth holds = condition_of(branches, tokens, count);
    inner->current = truth_and(truth_not(inner->taken), holds);
    inner->taken = truth_or(inner->taken, holds);
    return true;
}
