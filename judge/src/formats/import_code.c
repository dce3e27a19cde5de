#include "formats/import_code.h"

#include <ctype.h>

#include "base/embed.h"
#include "base/file.h"

EMBED(token_checker, "formats/embedded/tokens.c")

enum { MOST_HEADERS = 100 };

bool code_take(Draft *draft, Package package, const char *name, const Yaml *constants, Code *code,
               Error *error) {
    AUTO_FREE char *folder = path_folder(name);
    *code = (Code){path_base(name), {0}, package_under(package, folder), constants};
    if (!package_find(package, name))
        return fail_user(error, "%s is not in the package", name);
    if (!package_text(&draft->arena, package, name, &code->text, error))
        return false;
    code->text = fill_constants(&draft->arena, code->text, constants);
    return true;
}

/* NULL if this judge does not have its language. */
static const Language *code_language(const Draft *draft, Code code) {
    Str rest = code.text, first_line = {0};
    str_next(&rest, '\n', &first_line);
    if (str_starts(first_line, "#!") && str_find(first_line, "python2"))
        return NULL;
    return language_of_name(draft->languages, code.name);
}

Str code_header_name(Token token) {
    const bool whole = token.kind == TOKEN_HEADER && token.text.len > 2;
    return whole ? str_slice(token.text, 1, token.text.len - 2) : STR("");
}

/* Old programs write `#include "stdio.h"`, and checkers `#include <testlib.h>`. */
static bool is_own_header(Token token, Package beside) {
    static const char standard[] = "assert.h ctype.h float.h limits.h math.h stdarg.h stdint.h "
                                   "stdio.h stdlib.h string.h time.h unistd.h bits/stdc++.h";
    const Str name = code_header_name(token);
    AUTO_FREE char *text = xstrndup(name.data, name.len);
    if (!strchr(text, '.') || str_among(name, standard))
        return false;
    return token.text.data[0] == '"' || streq(text, "testlib.h") || package_find(beside, text);
}

static void add_header_names(Arena *arena, Words *names, Code code) {
    Tokenizer tokenizer = {.source = code.text};
    for (Token token; names->count < MOST_HEADERS && token_next(&tokenizer, &token);)
        if (token.kind == TOKEN_HEADER && is_own_header(token, code.beside))
            ARENA_PUSH(arena, names, str_copy(arena, code_header_name(token)).data);
}

/* Puts into `folder` the headers that `code` includes, and theirs. */
static void add_headers(Draft *draft, const char *folder, Code code, const char *path) {
    Words wanted = {0};
    add_header_names(&draft->arena, &wanted, code);
    for (size_t i = 0; i < wanted.count; i++) {
        const char *name = wanted.items[i];
        AUTO_FREE char *place = path_join(folder, name);
        Code header;
        Error absent;
        if (names_have(&draft->paths, place))
            continue;
        if (strchr(name, '/') || !starts_with(path_extension(name), ".h") ||
            !code_take(draft, code.beside, name, code.constants, &header, &absent)) {
            draft_note(draft, "%s needs %s, which is not in the package: put a copy beside it",
                       path, name);
            continue;
        }
        ARENA_PUSH(&draft->arena, &draft->files,
                   (DraftFile){names_claim(&draft->paths, place, ""), .bytes = header.text});
        add_header_names(&draft->arena, &wanted, header);
    }
}

static const char *add_source(Draft *draft, const char *folder, const char *name, Code code) {
    const Language *language = code_language(draft, code);
    const char *path =
        draft_add_file(draft, language ? folder : "other", (DraftFile){name, .bytes = code.text});
    if (!language) {
        draft_note(draft, "sources in languages that this judge lacks are only kept, in other/");
        return NULL;
    }
    if (language->c_family)
        add_headers(draft, folder, code, path);
    return path;
}

const char *draft_add_program(Draft *draft, const char *role, Code code) {
    AUTO_FREE char *name = xasprintf("%s%s", role, path_extension(code.name));
    return add_source(draft, "", name, code);
}

bool draft_set_checker(Draft *draft, Code code, Convention convention, Error *error) {
    draft->checker = (Arbiter){draft_add_program(draft, "checker", code), .convention = convention};
    return draft->checker.source || fail_user(error,
                                              "its checker, %s, is in a language that this judge "
                                              "lacks; add the language, or rewrite the checker",
                                              code.name);
}

bool draft_set_interactor(Draft *draft, Code code, Convention convention, Error *error) {
    draft->interactor =
        (Arbiter){draft_add_program(draft, "interactor", code), .convention = convention};
    return draft->interactor.source ||
           fail_user(error, "its interactor, %s, is in a language that this judge lacks",
                     code.name);
}

void draft_add_solution(Draft *draft, Verdict verdict, Code code) {
    AUTO_FREE char *folder =
        verdict ? xasprintf("solutions/%s", verdict_code(verdict)) : xstrdup("other");
    for (char *at = folder; *at; at++)
        *at = (char)tolower((uint8_t)*at);
    draft->solution_count += add_source(draft, folder, code.name, code) && verdict;
}

static DraftWrapper *wrapper_for(Draft *draft, const Language *language) {
    for (size_t i = 0; i < draft->wrappers.count; i++)
        if (streq(draft->wrappers.items[i].language, language->name))
            return &draft->wrappers.items[i];
    ARENA_PUSH(&draft->arena, &draft->wrappers, (DraftWrapper){.language = language->name});
    return &draft->wrappers.items[draft->wrappers.count - 1];
}

void draft_add_around(Draft *draft, Around around, Code code) {
    static const char *const roles[] = {"before", "after", "starter"};
    const char *path = draft_add_program(draft, roles[around], code);
    if (path && around == AROUND_STARTER) {
        ARENA_PUSH(&draft->arena, &draft->starters, path);
    } else if (path) {
        DraftWrapper *wrapper = wrapper_for(draft, code_language(draft, code));
        *(around == AROUND_BEFORE ? &wrapper->before : &wrapper->after) = path;
    }
}

void comparison_add_source(Buf *out, Comparison comparison) {
    buf_printf(out,
               "#define ABSOLUTE_ERROR %.15g\n#define RELATIVE_ERROR %.15g\n"
               "#define NEAR_INTEGERS %d\n#define IGNORE_CASE %d\n#define EXACT_BLANKS %d\n\n",
               comparison.tolerance.absolute, comparison.tolerance.relative,
               comparison.tolerance.integers, comparison.ignore_case, comparison.exact_blanks);
    buf_add(out, token_checker());
}

/* A file that cannot be read counts as having one; the writer reports it. */
static bool has_letter(const char *path) {
    Error ignored;
    AUTO_CLOSE int fd = file_open(path, NULL, &ignored);
    AUTO(buf_free) Buf block = {0};
    for (uint64_t offset = 0; fd >= 0; offset += block.len) {
        buf_truncate(&block, 0);
        if (!fd_read_at(fd, offset, MIB, &block) || !block.len)
            return false;
        for (size_t i = 0; i < block.len; i++)
            if (isalpha((uint8_t)block.data[i]))
                return true;
    }
    return true;
}

static bool answers_have_letters(const Draft *draft) {
    for (size_t i = 0; i < draft->groups.count; i++) {
        const DraftTests *tests = &draft->groups.items[i]->tests;
        for (size_t k = 0; k < tests->count; k++)
            if (tests->items[k].answer && has_letter(tests->items[k].answer))
                return true;
    }
    return false;
}

void draft_set_token_checker(Draft *draft, Comparison comparison) {
    AUTO(buf_free) Buf source = {0};
    comparison_add_source(&source, comparison);
    const DraftFile file = {"checker.c", .bytes = str_copy(&draft->arena, buf_str(&source))};
    draft->checker = (Arbiter){draft_add_file(draft, "", file), .convention = CONVENTION_HUSTOJ};
}

void draft_set_comparison(Draft *draft, Comparison comparison) {
    if (comparison.exact_blanks || (comparison.ignore_case && answers_have_letters(draft))) {
        draft_set_token_checker(draft, comparison);
    } else {
        draft->tolerance = comparison.tolerance;
        draft_set(draft, "compare", "tokens");
    }
}
