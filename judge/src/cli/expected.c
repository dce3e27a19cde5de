#include "cli/expected.h"

#include <ctype.h>

#include "base/ctoken.h"
#include "base/path.h"
#include "model/expectation.h"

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
    *text = str_slice(*text, length, SIZE_MAX);
    return true;
}

static unsigned take_verdict(Str *text) {
    for (size_t i = 0; i < COUNT_OF(long_names); i++)
        if (take_words(text, long_names[i].name))
            return verdict_bit(long_names[i].verdict);
    for (Verdict verdict = VERDICT_AC; verdict <= VERDICT_CE; verdict++)
        if (take_words(text, verdict_code(verdict)) ||
            take_words(text, verdict_name(verdict, LANG_ZH)))
            return verdict_bit(verdict);
    return 0;
}

static unsigned verdict_of_folder(Str name) {
    const unsigned verdict = take_verdict(&name);
    return name.len ? 0 : verdict;
}

unsigned expected_by_folder(const char *root, const char *path) {
    AUTO_FREE char *real_root = realpath(root, NULL);
    unsigned expected = verdict_of_folder(str_of(path_base(real_root ?: root)));
    const size_t skipped = starts_with(path, root) && !streq(root, ".") ? strlen(root) : 0;
    Str folders = str_slice(str_of(path), 0, (size_t)(path_base(path) - path)), folder;
    str_take(&folders, skipped);
    while (str_next(&folders, '/', &folder))
        if (verdict_of_folder(folder))
            expected = verdict_of_folder(folder);
    return expected;
}

/* Passes over any of those bytes. */
static void skip(Str *text, const char *bytes) {
    while (text->len && text->data[0] && strchr(bytes, text->data[0]))
        *text = str_slice(*text, 1, SIZE_MAX);
}

static bool take_mark(Str *text, const char *mark) {
    const bool found = str_starts(*text, mark);
    if (found)
        *text = str_slice(*text, strlen(mark), SIZE_MAX);
    return found;
}

static unsigned read_statement(Str line) {
    skip(&line, " \t/*#{(@!-");
    size_t keyword = 0;
    while (keyword < COUNT_OF(keywords) && !take_words(&line, keywords[keyword]))
        keyword++;
    skip(&line, " \t@");
    if (keyword == COUNT_OF(keywords) ||
        !(take_mark(&line, ":") || take_mark(&line, "=") || take_mark(&line, "：")))
        return 0;
    unsigned expected = 0;
    for (unsigned verdict = 1; verdict; expected |= verdict) {
        do
            skip(&line, " \t,/|");
        while (take_words(&line, "or") || take_mark(&line, "或") || take_mark(&line, "，"));
        verdict = take_verdict(&line);
    }
    return expected;
}

/* With `whole`, all of the text is comment; otherwise, the lines that start like one. */
static unsigned search_lines(Str text, bool whole) {
    unsigned expected = 0;
    for (Str line; !expected && str_next(&text, '\n', &line);) {
        line = str_trim(line);
        if (whole || str_starts(line, "#") || str_starts(line, "//") || str_starts(line, "/*") ||
            str_starts(line, "{") || str_starts(line, "(*") || str_starts(line, "--"))
            expected = read_statement(line);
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
