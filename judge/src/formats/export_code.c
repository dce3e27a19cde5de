/* A problem's programs as HUSTOJ takes them: each in one file, and checkers in its convention. */
#include <ctype.h>

#include "base/embed.h"
#include "base/file.h"
#include "compare/checker_conventions.h"
#include "config/expected.h"
#include "formats/comparison.h"
#include "formats/export_problem.h"
#include "formats/same_files.h"
#include "handins/programs/local_programs.h"
#include "model/expectation.h"
#include "source/c_tokens.h"
#include "source/java_classes.h"

EMBED(adapter, "formats/embedded/adapter.c")

enum { MOST_SOURCE_BYTES = 16 << 20, MOST_HEADERS = 100 };

/* Appends a source with the text of each header that lies beside it in place of its first
 * #include. Later ones are dropped, since `#pragma once` means nothing in a single file. */
static bool add_whole(const ExportProblem *exported, const char *path, bool c_family, Words *seen,
                      Buf *out, Error *error) {
    AUTO(buf_free) Buf text = {0};
    AUTO_FREE char *folder = path_folder(path);
    if (!file_read_text(path, MOST_SOURCE_BYTES, &text, error))
        return false;
    Tokenizer tokenizer = {.source = buf_str(&text)};
    const char *copied = tokenizer.source.data, *directive = copied;
    for (Token token; c_family && token_next(&tokenizer, &token);) {
        directive = str_is(token.text, "#") ? token.text.data : directive;
        const Str name = code_header_name(token);
        if (!name.len)
            continue;
        const char *header =
            arena_printf(exported->arena, "%s/%.*s", folder, (int)name.len, name.data);
        if (!path_extension(header)[0] || !is_file(header) || seen->count == MOST_HEADERS)
            continue;
        buf_add(out, (Str){copied, (size_t)(directive - copied)});
        copied = token.text.data + token.text.len;
        if (words_contain(*seen, header))
            continue;
        ARENA_PUSH(exported->arena, seen, header);
        if (!add_whole(exported, header, true, seen, out, error))
            return false;
        buf_putc(out, '\n');
    }
    buf_add(out, str_slice(tokenizer.source, (size_t)(copied - tokenizer.source.data), SIZE_MAX));
    return true;
}

static void add_text(ExportProblem *exported, HustojRole role, const char *language, Str text) {
    const char *extension = hustoj_extension(language);
    if (!extension)
        export_note(exported, "left out: code in %s, which HUSTOJ lacks", language);
    else if (text.len)
        ARENA_PUSH(exported->arena, &exported->code,
                   (ExportCode){role, language, extension, str_copy(exported->arena, text)});
}

static bool add_file(ExportProblem *exported, HustojRole role, const char *path, Error *error) {
    const Language *language = language_of_file(exported->options->languages, path);
    AUTO(buf_free) Buf text = {0};
    if (language && !add_whole(exported, path, language->c_family, &(Words){0}, &text, error))
        return false;
    if (language && language->jvm && role == ROLE_SOLUTION &&
        !streq(java_classes(exported->arena, buf_str(&text)).main_class ?: "Main", "Main"))
        export_note(exported, "left out: the Java solutions whose `main` is not in the class "
                              "`Main` outside any package, as HUSTOJ needs");
    else if (language)
        add_text(exported, role, language->name, buf_str(&text));
    return true;
}

static void add_adapter(Buf *out, const CheckerSpec *checker, bool interactive) {
    static const char *const orders[] = {[CONVENTION_TESTLIB] = "output, expected",
                                         [CONVENTION_HUSTOJ] = "expected, output",
                                         [CONVENTION_KATTIS] = "expected, \"./\"",
                                         [CONVENTION_UPJ] = "expected, output",
                                         [CONVENTION_LEMON] = "output, expected"};
    buf_printf(out,
               "\n#undef main\n#define ADAPTER_KATTIS %d\n#define ADAPTER_INTERACTIVE %d\n#define "
               "ADAPTER_ARGUMENTS %s",
               checker->convention == CONVENTION_KATTIS, interactive, orders[checker->convention]);
    const bool lemon = checker->convention == CONVENTION_LEMON;
    const double full_points = !lemon                     ? 0
                               : checker->full_points > 0 ? checker->full_points
                                                          : LEMON_FULL_POINTS;
    if (lemon)
        buf_printf(out, ", \"%.10g\", ADAPTER_SCORE_FILE, \"/dev/null\"", full_points);
    for (size_t i = 0; i < checker->arguments.count; i++) {
        buf_puts(out, ", \"");
        for (const char *at = checker->arguments.items[i]; *at; at++)
            buf_printf(out, isalnum((uint8_t)*at) || strchr("_-+.= ", *at) ? "%c" : "\\%03o",
                       (uint8_t)*at);
        buf_putc(out, '"');
    }
    static const int accepting[] = {
        [CONVENTION_KATTIS] = 42, [CONVENTION_UPJ] = 100, [CONVENTION_LEMON] = 0};
    buf_printf(out, "\n#define ADAPTER_ACCEPTS %d\n#define ADAPTER_FULL_POINTS %.10g\n\n",
               accepting[checker->convention], full_points);
    buf_add(out, adapter());
}

/* Always as `spj`: SHUOJ has no `tpj`, and today's HUSTOJ calls it with the arguments of `spj`. */
static bool add_checker(ExportProblem *exported, const CheckerSpec *checker, HustojRole role,
                        Error *error) {
    const Language *language = language_of_file(exported->options->languages, checker->source);
    if (!language || !language->c_family) {
        export_note(exported,
                    "left out: %s, since HUSTOJ takes only C and C++ there; right programs will "
                    "fail until you supply it",
                    path_base(checker->source));
        return true;
    }
    const bool interactive = role == ROLE_INTERACTOR;
    AUTO(buf_free) Buf source = {0}, text = {0};
    if (!add_whole(exported, checker->source, true, &(Words){0}, &source, error))
        return false;
    const bool fits =
        checker->convention == (interactive ? CONVENTION_TESTLIB : CONVENTION_HUSTOJ) &&
        !checker->arguments.count;
    buf_puts(&text, fits ? "" : "#define main " ADAPTER_MARK "\n");
    if (checker->convention == CONVENTION_TESTLIB && str_find(buf_str(&source), "_pc("))
        buf_puts(&text, "#define PC_BASE_EXIT_CODE 50 /* or _pc(0) would accept */\n");
    buf_add(&text, buf_str(&source));
    if (!fits)
        add_adapter(&text, checker, interactive);
    add_text(exported, role, interactive ? "C++" : language->name, buf_str(&text));
    if (str_find(buf_str(&source), "#include \"testlib.h\"") ||
        str_find(buf_str(&source), "#include <testlib.h>"))
        export_note(exported, "%s needs testlib.h, which is not beside it",
                    path_base(checker->source));
    if (interactive && fits)
        export_note(exported, "only recent HUSTOJ runs interactors: it builds one as C++, and does "
                              "not give it the expected output");
    else if (interactive)
        export_note(exported, "only recent HUSTOJ runs interactors: it builds one as C++, and only "
                              "AC or not comes back");
    else if (checker->convention != CONVENTION_HUSTOJ && checker->convention != CONVENTION_KATTIS)
        export_note(exported, "on HUSTOJ the checker's PE and partial scores are WA");
    return true;
}

static bool add_judging(ExportProblem *exported, Error *error) {
    const Problem *problem = exported->problem;
    if (problem->interactor.source)
        return add_checker(exported, &problem->interactor, ROLE_INTERACTOR, error);
    if (problem->checker.source)
        return add_checker(exported, &problem->checker, ROLE_SPJ, error);
    if (problem->tolerance.absolute > 0 || problem->tolerance.relative > 0) {
        AUTO(buf_free) Buf source = {0};
        comparison_add_source(&source, (ImportComparison){.tolerance = problem->tolerance});
        add_text(exported, ROLE_SPJ, "C", buf_str(&source));
    }
    return true;
}

static bool add_solutions(ExportProblem *exported, Error *error) {
    const Problem *problem = exported->problem;
    Sources programs = {0};
    Words unused = {0};
    if (problem->reference && !add_file(exported, ROLE_SOLUTION, problem->reference, error))
        return false;
    if (!problem->solutions || !is_folder(problem->solutions))
        return true;
    const char *folder = problem->solutions;
    if (!local_programs(exported->arena, exported->options->languages, problem->provided,
                        (Words){&folder, 1, 1}, &programs, &unused, error))
        return false;
    for (size_t i = 0; i < programs.count; i++) {
        const char *path = programs.items[i].path;
        const Language *language = programs.items[i].language;
        if (same_content(path, problem->reference))
            continue;
        if (expected_of_solution(problem->solutions, path, language->c_family) !=
            verdict_bit(VERDICT_AC))
            export_note(exported, "left out: the solutions that are not meant to pass");
        else if (programs.items[i].others.count)
            export_note(exported, "left out: the solutions of several sources");
        else if (!add_file(exported, ROLE_SOLUTION, path, error))
            return false;
    }
    return true;
}

bool export_add_code(ExportProblem *exported, Error *error) {
    const Problem *problem = exported->problem;
    if (!add_judging(exported, error))
        return false;
    if (exported->code.count)
        export_note(exported, "on the site, turn on the problem's special judge and compile %s%s",
                    hustoj_role_name(exported->code.items[0].role),
                    exported->code.items[0].extension);
    for (size_t i = 0; i < problem->wrappers.count; i++) {
        const Wrapper *wrapper = &problem->wrappers.items[i];
        add_text(exported, ROLE_PREPEND, wrapper->language, wrapper->before);
        add_text(exported, ROLE_APPEND, wrapper->language, wrapper->after);
        export_note(exported, "the site wraps submissions only if $OJ_APPENDCODE is on");
    }
    for (size_t i = 0; i < problem->starters.count; i++)
        if (!add_file(exported, ROLE_TEMPLATE, problem->starters.items[i], error))
            return false;
    return add_solutions(exported, error);
}
