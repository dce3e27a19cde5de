#include "explain/branches.h"

/* A longer condition is unknown. This also bounds the parser's recursion. */
enum { MOST_CONDITION_TOKENS = 100 };

static Truth opposite(Truth truth) {
    return (Truth)(TRUTH_YES - truth);
}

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
    bool lost; /* it met something other than names, numbers, `defined`, !, && and || */
} Condition;

static bool take(Condition *condition, const char *text) {
    const bool found = condition->at < condition->end && str_is(condition->at->text, text);
    condition->at += found;
    return found;
}

static Truth either(Condition *condition);

static Truth operand(Condition *condition, bool asks_defined) {
    if (take(condition, "!"))
        return opposite(operand(condition, false));
    if (take(condition, "defined"))
        return operand(condition, true);
    if (take(condition, "(")) {
        const Truth truth = asks_defined ? operand(condition, true) : either(condition);
        condition->lost |= !take(condition, ")");
        return truth;
    }
    if (take(condition, "0") || take(condition, "false"))
        return TRUTH_NO;
    if (take(condition, "1") || take(condition, "ONLINE_JUDGE"))
        return TRUTH_YES;
    if (condition->at == condition->end || condition->at->kind != TOKEN_WORD) {
        condition->lost = true;
        return TRUTH_UNKNOWN;
    }
    const Truth defined = is_defined(condition->branches, condition->at++->text);
    return asks_defined ? defined : MIN(defined, TRUTH_UNKNOWN);
}

static Truth both(Condition *condition) {
    Truth truth = operand(condition, false);
    while (take(condition, "&&")) {
        const Truth next = operand(condition, false);
        truth = MIN(truth, next);
    }
    return truth;
}

static Truth either(Condition *condition) {
    Truth truth = both(condition);
    while (take(condition, "||")) {
        const Truth next = both(condition);
        truth = MAX(truth, next);
    }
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
        return opposite(is_defined(branches, tokens[1].text));
    Condition condition = {.branches = branches, .at = tokens + 1, .end = tokens + count};
    const Truth truth = either(&condition);
    return condition.lost || condition.at != condition.end ? TRUTH_UNKNOWN : truth;
}

Truth branches_compiled(const Branches *branches) {
    if (!branches->open.count)
        return TRUTH_YES;
    const Conditional *inner = &branches->open.items[branches->open.count - 1];
    return MIN(inner->around, inner->current);
}

static void follow_definition(Branches *branches, const Token *tokens, size_t count) {
    const bool defines = str_is(tokens[0].text, "define");
    const Truth compiled = branches_compiled(branches);
    if (count > 1 && compiled != TRUTH_NO && (defines || str_is(tokens[0].text, "undef")))
        branches_set(branches, tokens[1].text, defines ? compiled : opposite(compiled));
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
    inner->current = MIN(opposite(inner->taken), holds);
    inner->taken = MAX(inner->taken, holds);
    return true;
}
