#include "formats/import_code.h"

#include "base/path.h"
#include "handins/layout/file_kind.h"

enum { MOST_HEADERS = 100 };

bool code_take(ImportProblem *incoming, Package package, const char *name, const Yaml *constants,
               ImportCode *code, Error *error) {
    AUTO_FREE char *folder = path_folder(name);
    *code = (ImportCode){path_base(name), {0}, package_under(package, folder), constants};
    if (!package_find(package, name))
        return fail_user(error, "%s is not in the package", name);
    if (!package_text(&incoming->arena, package, name, &code->text, error))
        return false;
    code->text = fill_constants(&incoming->arena, code->text, constants);
    return true;
}

/* NULL if this judge does not have its language. */
static const Language *code_language(const ImportProblem *incoming, ImportCode code) {
    Str rest = code.text, first_line = {0};
    str_next(&rest, '\n', &first_line);
    if (str_starts(first_line, "#!") && str_find(first_line, "python2"))
        return NULL;
    return language_of_name(incoming->languages, code.name);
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

static void add_header_names(Arena *arena, Words *names, ImportCode code) {
    Tokenizer tokenizer = {.source = code.text};
    for (Token token; names->count < MOST_HEADERS && token_next(&tokenizer, &token);)
        if (token.kind == TOKEN_HEADER && is_own_header(token, code.beside))
            ARENA_PUSH(arena, names, str_copy(arena, code_header_name(token)).data);
}

/* Puts into `folder` the headers that `code` includes, and theirs. */
static void add_headers(ImportProblem *incoming, const char *folder, ImportCode code,
                        const char *path) {
    Words wanted = {0};
    add_header_names(&incoming->arena, &wanted, code);
    for (size_t i = 0; i < wanted.count; i++) {
        const char *name = wanted.items[i];
        AUTO_FREE char *place = path_join(folder, name);
        ImportCode header;
        Error absent;
        if (names_have(&incoming->paths, place))
            continue;
        if (strchr(name, '/') || !starts_with(path_extension(name), ".h") ||
            !code_take(incoming, code.beside, name, code.constants, &header, &absent)) {
            import_note(incoming, "%s needs %s, which is not in the package: put a copy beside it",
                        path, name);
            continue;
        }
        ARENA_PUSH(&incoming->arena, &incoming->files,
                   (ImportFile){names_claim(&incoming->paths, place, ""), .bytes = header.text});
        add_header_names(&incoming->arena, &wanted, header);
    }
}

static const char *add_source(ImportProblem *incoming, const char *folder, const char *name,
                              ImportCode code) {
    const Language *language = code_language(incoming, code);
    const char *path = import_add_file(incoming, language ? folder : "other",
                                       (ImportFile){name, .bytes = code.text});
    if (!language) {
        import_note(incoming,
                    "sources in languages that this judge lacks are only kept, in other/");
        return NULL;
    }
    if (language->c_family)
        add_headers(incoming, folder, code, path);
    return path;
}

const char *import_add_program(ImportProblem *incoming, const char *role, ImportCode code) {
    AUTO_FREE char *name = xasprintf("%s%s", role, path_extension(code.name));
    return add_source(incoming, "", name, code);
}

bool import_set_checker(ImportProblem *incoming, ImportCode code, Convention convention,
                        Error *error) {
    incoming->checker =
        (CheckerSpec){import_add_program(incoming, "checker", code), .convention = convention};
    return incoming->checker.source ||
           fail_user(error,
                     "its checker, %s, is in a language that this judge "
                     "lacks; add the language, or rewrite the checker",
                     code.name);
}

bool import_set_interactor(ImportProblem *incoming, ImportCode code, Convention convention,
                           Error *error) {
    incoming->interactor =
        (CheckerSpec){import_add_program(incoming, "interactor", code), .convention = convention};
    return incoming->interactor.source ||
           fail_user(error, "its interactor, %s, is in a language that this judge lacks",
                     code.name);
}

const char *import_add_solution_under(ImportProblem *incoming, const char *name, ImportCode code) {
    const Language *language = code_language(incoming, code);
    const bool is_accepted = name && streq(name, "ac");
    if (language && is_accepted)
        ARENA_PUSH(&incoming->arena, &incoming->solution_languages, language->name);
    AUTO_FREE char *folder = name ? xasprintf("solutions/%s", name) : xstrdup("other");
    const char *path = add_source(incoming, folder, code.name, code);
    incoming->solution_count += path && name;
    /* C and C++ are the quickest to hunt with, and have sanitizers. */
    if (!path || !is_accepted || incoming->reference_is_c_family)
        return path;
    incoming->reference_is_c_family = language && language->c_family;
    if (!incoming->reference || incoming->reference_is_c_family)
        incoming->reference = path;
    return path;
}

void import_add_solution(ImportProblem *incoming, Verdict verdict, ImportCode code) {
    import_add_solution_under(incoming, lower_case(&incoming->arena, verdict_code(verdict)), code);
}

static ImportWrapper *wrapper_for(ImportProblem *incoming, const Language *language) {
    for (size_t i = 0; i < incoming->wrappers.count; i++)
        if (streq(incoming->wrappers.items[i].language, language->name))
            return &incoming->wrappers.items[i];
    ARENA_PUSH(&incoming->arena, &incoming->wrappers, (ImportWrapper){.language = language->name});
    return &incoming->wrappers.items[incoming->wrappers.count - 1];
}

void import_add_around(ImportProblem *incoming, CodeAround around, ImportCode code) {
    static const char *const roles[] = {"before", "after", "starter"};
    const char *path = import_add_program(incoming, roles[around], code);
    if (path && around == AROUND_STARTER) {
        ARENA_PUSH(&incoming->arena, &incoming->starters, path);
    } else if (path) {
        ImportWrapper *wrapper = wrapper_for(incoming, code_language(incoming, code));
        *(around == AROUND_BEFORE ? &wrapper->before : &wrapper->after) = path;
    }
}

bool import_can_provide(const ImportProblem *incoming, const char *name) {
    const FileKind kind = kind_of_name(incoming->languages, name);
    return !strchr(name, '/') && (kind == KIND_SOURCE || kind == KIND_HEADER);
}

bool import_provide(ImportProblem *incoming, ImportCode code, Error *error) {
    const char *wanted = arena_printf(&incoming->arena, "provided/%s", code.name);
    for (size_t i = 0; i < incoming->files.count; i++)
        if (streq(incoming->files.items[i].path, wanted))
            return str_equal(incoming->files.items[i].bytes, code.text) ||
                   fail_user(error,
                             "two languages each have their own %s to build with; remove the "
                             "folder of one, and import again",
                             code.name);
    ARENA_PUSH(&incoming->arena, &incoming->provided,
               import_add_file(incoming, "provided", (ImportFile){code.name, .bytes = code.text}));
    return true;
}
