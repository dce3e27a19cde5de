/* A problem's programs as HUSTOJ takes them: each in one file, and checkers in its convention. */
#include <ctype.h>

#include "source/c_tokens.h"
#include "base/embed.h"
#include "base/file.h"
#include "compare/checker_conventions.h"
#include "formats/export_problem.h"
#include "formats/same_files.h"
#include "handins/layout/local_programs.h"
#include "model/expectation.h"
#include "config/expected.h"

EMBED(adapter, "formats/embedded/adapter.c")

enum { MOST_SOURCE_BYTES = 16 << 20, MOST_HEADERS = 100 };

/* Appends a source with the text of each header that lies beside it in place of its first
 * #include. Later ones are dropped, since `#pragma once` means nothing in a single file. */
static bool add_whole(const Parcel *parcel, const char *path, bool c_family, Words *seen, Buf *out,
                      Error *error) {
    AUTO(buf_free) Buf raw = {0}, text = {0};
    AUTO_FREE char *folder = path_folder(path);
    if (!file_read(path, MOST_SOURCE_BYTES, &raw, error))
        return false;
    text_decode(&text, buf_str(&raw));
    Tokenizer tokenizer = {.source = buf_str(&text)};
    const char *copied = tokenizer.source.data, *directive = copied;
    for (Token token; c_family && token_next(&tokenizer, &token);) {
        directive = str_is(token.text, "#") ? token.text.data : directive;
        const Str name = code_header_name(token);
        if (!name.len)
            continue;
        const char *header =
            arena_printf(parcel->arena, "%s/%.*s", folder, (int)name.len, name.data);
        if (!path_extension(header)[0] || !is_file(header) || seen->count == MOST_HEADERS)
            continue;
        buf_add(out, (Str){copied, (size_t)(directive - copied)});
        copied = token.text.data + token.text.len;
        if (words_contain(*seen, header))
            continue;
        ARENA_PUSH(parcel->arena, seen, header);
        if (!add_whole(parcel, header, true, seen, out, error))
            return false;
        buf_putc(out, '\n');
    }
    buf_add(out, str_slice(tokenizer.source, (size_t)(copied - tokenizer.source.data), SIZE_MAX));
    return true;
}

static void add_text(Parcel *parcel, Role role, const char *language, Str text) {
    const char *extension = hustoj_extension(language);
    if (!extension)
        parcel_note(parcel, "left out: code in %s, which HUSTOJ lacks", language);
    else if (text.len)
        ARENA_PUSH(parcel->arena, &parcel->code,
                   (ParcelCode){role, language, extension, str_copy(parcel->arena, text)});
}

static bool add_file(Parcel *parcel, Role role, const char *path, Error *error) {
    const Language *language = language_of_file(parcel->options->languages, path);
    AUTO(buf_free) Buf text = {0};
    if (language && !add_whole(parcel, path, language->c_family, &(Words){0}, &text, error))
        return false;
    if (language)
        add_text(parcel, role, language->name, buf_str(&text));
    return true;
}

static void add_adapter(Buf *out, const Arbiter *arbiter, bool interactive) {
    static const char *const orders[] = {[CONVENTION_TESTLIB] = "output, expected",
                                         [CONVENTION_HUSTOJ] = "expected, output",
                                         [CONVENTION_KATTIS] = "expected, \"./\"",
                                         [CONVENTION_UPJ] = "expected, output",
                                         [CONVENTION_LEMON] = "output, expected"};
    buf_printf(out,
               "\n#undef main\n#define ADAPTER_KATTIS %d\n#define ADAPTER_INTERACTIVE %d\n#define "
               "ADAPTER_ARGUMENTS %s",
               arbiter->convention == CONVENTION_KATTIS, interactive, orders[arbiter->convention]);
    const bool lemon = arbiter->convention == CONVENTION_LEMON;
    const double full_points = !lemon                     ? 0
                               : arbiter->full_points > 0 ? arbiter->full_points
                                                          : LEMON_FULL_POINTS;
    if (lemon)
        buf_printf(out, ", \"%.10g\", ADAPTER_SCORE_FILE, \"/dev/null\"", full_points);
    for (size_t i = 0; i < arbiter->arguments.count; i++) {
        buf_puts(out, ", \"");
        for (const char *at = arbiter->arguments.items[i]; *at; at++)
            buf_printf(out, isalnum((uint8_t)*at) || strchr("_-+.= ", *at) ? "%c" : "\\%03o",
                       (uint8_t)*at);
        buf_putc(out, '"');
    }
    static const int accepting[] = {
        [CONVENTION_KATTIS] = 42, [CONVENTION_UPJ] = 100, [CONVENTION_LEMON] = 0};
    buf_printf(out, "\n#define ADAPTER_ACCEPTS %d\n#define ADAPTER_FULL_POINTS %.10g\n\n",
               accepting[arbiter->convention], full_points);
    buf_add(out, adapter());
}

/* Always as `spj`: SHUOJ's HUSTOJ has no `tpj`, and today's calls it with the arguments of `spj`.
 */
static bool add_arbiter(Parcel *parcel, const Arbiter *arbiter, Role role, Error *error) {
    const Language *language = language_of_file(parcel->options->languages, arbiter->source);
    if (!language || !language->c_family) {
        parcel_note(parcel,
                    "left out: %s, since HUSTOJ takes only C and C++ there; right programs will "
                    "fail until you supply it",
                    path_base(arbiter->source));
        return true;
    }
    const bool interactive = role == ROLE_INTERACTOR;
    AUTO(buf_free) Buf source = {0}, text = {0};
    if (!add_whole(parcel, arbiter->source, true, &(Words){0}, &source, error))
        return false;
    const bool fits =
        arbiter->convention == (interactive ? CONVENTION_TESTLIB : CONVENTION_HUSTOJ) &&
        !arbiter->arguments.count;
    buf_puts(&text, fits ? "" : "#define main " ADAPTER_MARK "\n");
    if (arbiter->convention == CONVENTION_TESTLIB && str_find(buf_str(&source), "_pc("))
        buf_puts(&text, "#define PC_BASE_EXIT_CODE 50 /* or _pc(0) would accept */\n");
    buf_add(&text, buf_str(&source));
    if (!fits)
        add_adapter(&text, arbiter, interactive);
    add_text(parcel, role, interactive ? "C++" : language->name, buf_str(&text));
    if (str_find(buf_str(&source), "#include \"testlib.h\"") ||
        str_find(buf_str(&source), "#include <testlib.h>"))
        parcel_note(parcel, "%s needs testlib.h, which is not beside it",
                    path_base(arbiter->source));
    if (interactive)
        parcel_note(parcel, "only recent HUSTOJ runs interactors: it builds one as C++, and %s",
                    fits ? "does not give it the expected output" : "only AC or not comes back");
    else if (arbiter->convention != CONVENTION_HUSTOJ && arbiter->convention != CONVENTION_KATTIS)
        parcel_note(parcel, "on HUSTOJ the checker's PE and partial scores are WA");
    return true;
}

static bool add_judging(Parcel *parcel, Error *error) {
    const Problem *problem = parcel->problem;
    if (problem->interactor.source)
        return add_arbiter(parcel, &problem->interactor, ROLE_INTERACTOR, error);
    if (problem->checker.source)
        return add_arbiter(parcel, &problem->checker, ROLE_SPJ, error);
    if (problem->tolerance.absolute > 0 || problem->tolerance.relative > 0) {
        AUTO(buf_free) Buf source = {0};
        comparison_add_source(&source, (Comparison){.tolerance = problem->tolerance});
        add_text(parcel, ROLE_SPJ, "C", buf_str(&source));
    }
    return true;
}

static bool add_solutions(Parcel *parcel, Error *error) {
    const Problem *problem = parcel->problem;
    Sources programs = {0};
    Words unused = {0};
    if (problem->reference && !add_file(parcel, ROLE_SOLUTION, problem->reference, error))
        return false;
    if (!problem->solutions || !is_folder(problem->solutions))
        return true;
    const char *folder = problem->solutions;
    if (!local_programs(parcel->arena, parcel->options->languages, (Words){&folder, 1, 1},
                        &programs, &unused, error))
        return false;
    for (size_t i = 0; i < programs.count; i++) {
        const char *path = programs.items[i].path;
        const Language *language = programs.items[i].language;
        if (same_content(path, problem->reference))
            continue;
        if (expected_of_solution(problem->solutions, path, language->c_family) !=
            verdict_bit(VERDICT_AC))
            parcel_note(parcel, "left out: the solutions that are not meant to pass");
        else if (programs.items[i].others.count)
            parcel_note(parcel, "left out: the solutions of several sources");
        else if (!add_file(parcel, ROLE_SOLUTION, path, error))
            return false;
    }
    return true;
}

bool parcel_add_code(Parcel *parcel, Error *error) {
    const Problem *problem = parcel->problem;
    if (!add_judging(parcel, error))
        return false;
    if (parcel->code.count)
        parcel_note(parcel, "on the site, turn on the problem's special judge and compile %s%s",
                    hustoj_role_name(parcel->code.items[0].role), parcel->code.items[0].extension);
    for (size_t i = 0; i < problem->wrappers.count; i++) {
        const Wrapper *wrapper = &problem->wrappers.items[i];
        add_text(parcel, ROLE_PREPEND, wrapper->language, wrapper->before);
        add_text(parcel, ROLE_APPEND, wrapper->language, wrapper->after);
        parcel_note(parcel, "the site wraps submissions only if $OJ_APPENDCODE is on");
    }
    for (size_t i = 0; i < problem->starters.count; i++)
        if (!add_file(parcel, ROLE_TEMPLATE, problem->starters.items[i], error))
            return false;
    return add_solutions(parcel, error);
}
