#include "config/expected.h"

#include <ctype.h>

#include "base/file.h"
#include "model/expectation.h"
#include "source/c_tokens.h"

#define MOST_SEARCHED_BYTES (16 * MIB)

/* Besides the codes: SHUOJ's names, and those of Kattis and DOMjudge. */
static const struct {
    const char *name;
    Verdict verdict;
} long_names[] = {
    {"accepted", VERDICT_AC},
    {"correct", VERDICT_AC},
    {"presentation error", VERDICT_PE},
    {"wrong answer", VERDICT_WA},
    {"time limit exceeded", VERDICT_TLE},
    {"time limit exceed", VERDICT_TLE},
    {"timelimit", VERDICT_TLE},
    {"memory limit exceeded", VERDICT_MLE},
    {"memory limit exceed", VERDICT_MLE},
    {"output limit exceeded", VERDICT_OLE},
    {"output limit exceed", VERDICT_OLE},
    {"output limit", VERDICT_OLE},
    {"runtime error", VERDICT_RE},
    {"run time error", VERDICT_RE},
    {"run error", VERDICT_RE},
    {"compile error", VERDICT_CE},
    {"compiler error", VERDICT_CE},
};

static const char *const keywords[] = {
    "expected verdict", "expected results", "expected result", "expected",
    "expect",           "verdict",          "预期结果",        "预期"};

/* Takes whole words off the front of `text`, in any case, and with - or _ for a space. */
static bool take_words(Str *text, const char *words) {
    const size_t length = strlen(words);
    if (text->len < length || (text->len > length && isalnum((uint8_t)text->data[length])))
        return false;
    for (size_t i = 0; i < length; i++) {
        const uint8_t byte = (uint8_t)text->data[i];
        if ((byte == '-' || byte == '_' ? ' ' : tolower(byte)) != tolower((uint8_t)words[i]))
            return false;
    }
    str_take(text, length);
    return true;
}

static Verdict take_verdict(Str *text) {
    for (size_t i = 0; i < COUNT_OF(long_names); i++)
        if (take_words(text, long_names[i].name))
            return long_names[i].verdict;
    for (Verdict verdict = VERDICT_AC; verdict <= VERDICT_CE; verdict++)
        if (take_words(text, verdict_code(verdict)) ||
            take_words(text, verdict_name(verdict, LANG_ZH)))
            return verdict;
    return VERDICT_NONE;
}

/* A verdict, or a word that stands for several. */
static unsigned take_expected(Str *text) {
    if (take_words(text, "partially accepted") || take_words(text, "partial") ||
        take_words(text, "部分分"))
        return EXPECT_PARTIAL;
    if (take_words(text, "rejected"))
        return verdict_bit(VERDICT_CE) - verdict_bit(VERDICT_PE);
    const Verdict verdict = take_verdict(text);
    return verdict ? verdict_bit(verdict) : 0;
}

unsigned expected_by_name(Str name) {
    unsigned expected = take_expected(&name);
    while (expected && take_words(&name, " or") && str_take(&name, 1).len) {
        const unsigned other = take_expected(&name);
        expected = other ? expected | other : 0;
    }
    return name.len ? 0 : expected;
}

Verdict verdict_of_folder(Str name) {
    const Verdict verdict = take_verdict(&name);
    return name.len ? VERDICT_NONE : verdict;
}

unsigned expected_by_folder(const char *root, const char *path) {
    AUTO_FREE char *real_root = realpath(root, NULL);
    unsigned expected = expected_by_name(str_of(path_base(real_root ?: root)));
    const size_t skipped = starts_with(path, root) && !streq(root, ".") ? strlen(root) : 0;
    Str folders = str_slice(str_of(path), 0, (size_t)(path_base(path) - path)), folder;
    str_take(&folders, skipped);
    while (str_next(&folders, '/', &folder))
        if (expected_by_name(folder))
            expected = expected_by_name(folder);
    return expected;
}

/* Passes over any of those bytes. */
static void skip(Str *text, const char *bytes) {
    while (text->len && text->data[0] && strchr(bytes, text->data[0]))
        str_take(text, 1);
}

static bool take_mark(Str *text, const char *mark) {
    return str_starts(*text, mark) && str_take(text, strlen(mark)).len;
}

/* Where the line may be code, `expected = WA` is an assignment. */
static unsigned read_statement(Str line, bool in_comment) {
    skip(&line, " \t/*#{(@!-\"'");
    size_t keyword = 0;
    while (keyword < COUNT_OF(keywords) && !take_words(&line, keywords[keyword]))
        keyword++;
    skip(&line, " \t@");
    if (keyword == COUNT_OF(keywords) ||
        !(take_mark(&line, ":") || take_mark(&line, "：") || (in_comment && take_mark(&line, "="))))
        return 0;
    for (unsigned expected = 0;;) {
        do
            skip(&line, " \t,/|");
        while (take_words(&line, "or") || take_mark(&line, "或") || take_mark(&line, "，"));
        const unsigned more = take_expected(&line);
        if (!more)
            return expected;
        expected |= more;
    }
}

/* Of other languages only the usual signs of a comment are known, so a line that is nothing but
 * the statement counts too: it lies in a long comment or a docstring. */
static unsigned search_lines(Str text, bool in_comment) {
    static const char *const openers[] = {"#", "//", "/*", "{", "(*", "--"};
    unsigned expected = 0;
    for (Str line; !expected && str_next(&text, '\n', &line);) {
        expected = read_statement(line, in_comment);
        for (size_t i = 0; !expected && !in_comment && i < COUNT_OF(openers); i++) {
            const char *comment = str_find(line, openers[i]);
            if (comment)
                expected =
                    read_statement(str_slice(line, (size_t)(comment - line.data), SIZE_MAX), true);
        }
    }
    return expected;
}

unsigned expected_by_comment(Str source, bool c_family) {
    if (!c_family)
        return search_lines(source, false);
    Tokenizer tokenizer = {.source = source};
    unsigned expected = 0;
    for (Token token; !expected && token_next(&tokenizer, &token);)
        if (token.kind == TOKEN_COMMENT)
            expected = search_lines(token.text, true);
    return expected;
}

unsigned expected_of_solution(const char *root, const char *path, bool c_family) {
    AUTO(buf_free) Buf text = {0};
    Error unreadable; /* whoever uses the source reports it */
    file_read_text(path, MOST_SEARCHED_BYTES, &text, &unreadable);
    buf_replace(&text, "\r", "\n");
    const unsigned by_folder = expected_by_folder(root, path);
    const unsigned by_comment = expected_by_comment(buf_str(&text), c_family);
    return (by_folder && !(by_folder & by_comment) ? by_folder : by_comment)
               ?: verdict_bit(VERDICT_AC);
}
