/* Code that works only on Windows or in old textbooks, with what to write instead. */
#include <strings.h>

#include "base/path.h"
#include "diagnose/checks/checks.h"

static const NoteText windows_header = {"windows-header",
                                        N_("`%1$s` exists only on Windows. Delete this line, and "
                                           "use only standard headers such as `stdio.h`.")};
static const NoteText project_header = {
    "windows-header", N_("`%1$s` belongs to a Visual Studio project, and the judge does not have "
                         "it. Delete this line, and include `stdio.h` or `iostream` yourself.")};
static const NoteText header_spelling = {
    "header-name", N_("There is no header `%1$s`. Write `%2$s`: here capital letters count, and "
                      "folders are separated by `/`.")};
static const NoteText header_mistyped = {"header-name",
                                         N_("There is no header `%1$s`. Did you mean `%2$s`?")};
static const NoteText checked_function = {"scanf-s",
                                          N_("`%1$s` exists only in Microsoft's library. Write "
                                             "`%2$s`, without the extra size arguments.")};
static const NoteText key_press = {
    "getch", N_("`%1$s()` waits for a key on Windows, and nobody presses keys on a judge. Delete "
                "it, or use `getchar()` to read a character.")};
static const NoteText sized_integer = {"int64", N_("`%1$s` exists only on Windows. Write `%2$s`.")};
static const NoteText not_standard = {
    "not-standard",
    N_("`%1$s` is not part of the standard language that the judge compiles. Use `%2$s`.")};
static const NoteText windows_format = {"i64d",
                                        N_("`%%I64%1$s` works only on Windows; here it means a "
                                           "32-bit number in a field 64 wide. Write `%%ll%1$s`.")};
static const NoteText void_main = {
    "void-main",
    N_("`void main` is not standard: as C++ it does not compile, and many judges count its exit "
       "status as a Runtime Error. Write `int main` and end with `return 0;`.")};
static const NoteText console_command = {
    "system-pause", N_("`system(%1$s)` starts a Windows command, and SHUOJ ends a program that "
                       "does so with a Runtime Error. Delete it.")};

static const struct {
    const char *name;
    const NoteText *wording;
} missing_headers[] = {
    {"conio.h", &windows_header}, {"windows.h", &windows_header},   {"tchar.h", &windows_header},
    {"io.h", &windows_header},    {"process.h", &windows_header},   {"direct.h", &windows_header},
    {"dos.h", &windows_header},   {"corecrt.h", &windows_header},   {"stdafx.h", &project_header},
    {"pch.h", &project_header},   {"targetver.h", &project_header},
};

typedef struct {
    const char *names; /* a pattern */
    const NoteText *wording;
    const char *instead;
    bool only_if_refused; /* some rule sets have it, so the compiler must have complained */
} MissingName;

static const MissingName missing_names[] = {
    {"scanf_s", &checked_function, "scanf", false},
    {"sscanf_s", &checked_function, "sscanf", false},
    {"fscanf_s", &checked_function, "fscanf", false},
    {"printf_s", &checked_function, "printf", false},
    {"sprintf_s", &checked_function, "sprintf", false},
    {"strcpy_s", &checked_function, "strcpy", false},
    {"strcat_s", &checked_function, "strcat", false},
    {"getch`_getch`getche`_getche", &key_press, NULL, false},
    {"__int64`_int64", &sized_integer, "long long", false},
    {"__int32", &sized_integer, "int", false},
    {"_tmain", &not_standard, "int main()", false},
    {"gets_s`gets", &not_standard, "fgets(s, sizeof s, stdin)", true},
    {"itoa`_itoa", &not_standard, "sprintf(s, \"%d\", n)", true},
    {"strlwr`_strlwr", &not_standard, "tolower", true},
    {"strupr`_strupr", &not_standard, "toupper", true},
    {"M_PI", &not_standard, "acos(-1.0)", true},
    {"M_E", &not_standard, "exp(1.0)", true},
};

static bool is_own_file(const Code *code, const char *name) {
    for (size_t i = 0; i < code->file_count; i++)
        if (strcasecmp(path_base(code->files[i].name), name) == 0)
            return true;
    return false;
}

static void note_misspelt_header(Diagnosis *diagnosis, const Lexeme *at, const char *name) {
    Arena *arena = &diagnosis->arena;
    const char *messages = diagnosis->result->messages;
    if (diagnosis_noted_at(diagnosis, location_of(at)) ||
        (!strstr(messages, arena_printf(arena, " %s: No such file", name)) &&
         !strstr(messages, arena_printf(arena, "'%s' file not found", name))))
        return;
    Words known = words_split(
        arena,
        "stdio.h stdlib.h string.h math.h ctype.h stdbool.h stdint.h limits.h float.h time.h "
        "assert.h bits/stdc++.h iostream iomanip fstream sstream algorithm string vector map "
        "set queue stack deque list numeric utility cstdio cstdlib cstring cmath cctype climits");
    AUTO(buf_free) Buf plain = {0};
    buf_add_replacing(&plain, str_trim(str_of(name)), "\\", "/");
    buf_replace(&plain, "//", "/");
    const char *meant = NULL;
    for (size_t i = 0; i < known.count; i++)
        if (strcasecmp(buf_str(&plain).data, known.items[i]) == 0)
            meant = known.items[i];
    const NoteText *wording = meant ? &header_spelling : &header_mistyped;
    if (!meant && at->text.data[0] == '<')
        meant = nearest_word(buf_str(&plain).data, known.items, known.count);
    if (meant && !streq(meant, name))
        diagnosis_note(diagnosis, wording,
                       (NoteDetails){.location = location_of(at), .words = {name, meant}});
}

static void note_missing_headers(Diagnosis *diagnosis) {
    for (const Lexeme *at = diagnosis->code.first; at->text.len; at++) {
        if (at->kind != TOKEN_HEADER || !at->certain || at->text.len < 2)
            continue;
        const char *name = diagnosis_quote(diagnosis, str_slice(at->text, 1, at->text.len - 2));
        for (size_t i = 0; i < COUNT_OF(missing_headers); i++)
            if (strcasecmp(name, missing_headers[i].name) == 0 &&
                !is_own_file(&diagnosis->code, name))
                diagnosis_note(diagnosis, missing_headers[i].wording,
                               (NoteDetails){.location = location_of(at), .words = {name}});
        note_misspelt_header(diagnosis, at, name);
    }
}

/* Whether a line of the compiler's quotes `name` in an error. */
static bool is_refused(const char *messages, Str name) {
    AUTO_FREE char *quoted = xasprintf("%.*s'", (int)name.len, name.data);
    AUTO_FREE char *curly = xasprintf("%.*s’", (int)name.len, name.data);
    Str rest = str_of(messages);
    for (Str line; str_next(&rest, '\n', &line);) {
        const char *error = str_find(line, "undefined") ?: str_find(line, "error: ");
        const Str said = str_slice(line, error ? (size_t)(error - line.data) : line.len, SIZE_MAX);
        const Str subject = str_slice(said, 0, name.len + strlen("undefined reference to `’"));
        if (str_find(subject, quoted) || str_find(subject, curly))
            return true;
    }
    return false;
}

/* A missing header stops the compiler before it can refuse the names that the header has. */
static void note_missing_name(Diagnosis *diagnosis, const MissingName *row) {
    const Code *code = &diagnosis->code;
    const Lexeme *at = code_find(code->first, row->names);
    if (!at || code_matches(at - 1, ".`->") || code_defines(code, at->text))
        return;
    const bool used =
        !at->in_directive && (row->wording == &sized_integer || code_matches(at + 1, "("));
    if ((used && !row->only_if_refused) || is_refused(diagnosis->result->messages, at->text))
        diagnosis_note(
            diagnosis, row->wording,
            (NoteDetails){.location = location_of(at),
                          .words = {diagnosis_quote(diagnosis, at->text), row->instead}});
}

/* The letter of the first `%I64d` or the like in a format, or NULL. */
static const char *windows_conversion(Str format) {
    for (size_t i = 0; i < format.len; i++) {
        if (format.data[i] != '%')
            continue;
        for (i++; i < format.len && strchr("-+ #0123456789.*", format.data[i]);)
            i++;
        const Str rest = str_slice(format, i, 4);
        if (rest.len == 4 && str_starts(rest, "I64") && strchr("diuxXo", rest.data[3]))
            return format.data + i + 3;
    }
    return NULL;
}

static void note_windows_formats(Diagnosis *diagnosis) {
    const bool failed = diagnosis->result->verdict != VERDICT_AC;
    for (const Lexeme *at = diagnosis->code.first; at->text.len; at++) {
        const char *letter = at->kind == TOKEN_STRING ? windows_conversion(at->text) : NULL;
        if (!letter || !at->certain)
            continue;
        const bool is_format =
            at->inside && code_matches(at->inside - 1, "printf`scanf`fprintf`fscanf`sprintf`sscanf`"
                                                       "snprintf`scanf_s`printf_s");
        if (is_format || (at->in_directive && failed))
            diagnosis_note_token(diagnosis, &windows_format, at, (Str){letter, 1});
    }
}

static bool is_console_command(Str literal) {
    static const char *const commands[] = {"pause", "cls", "color", "title", "chcp", "mode"};
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (literal.len > strlen(commands[i]) &&
            strncasecmp(literal.data + 1, commands[i], strlen(commands[i])) == 0)
            return true;
    return false;
}

/* Many put the call after `return 0;`, where it does no harm. */
static bool follows_return(const Code *code, const Lexeme *call) {
    return call - code->first >= 4 && code_matches(call - 4, ";`} return 0 ;");
}

static void note_console_commands(Diagnosis *diagnosis) {
    const Code *code = &diagnosis->code;
    const bool would_show = diagnosis->problem->rules.process_is_error && diagnosis->result->tests;
    if (would_show && !failure_with_cause(diagnosis, CAUSE_STARTS_PROCESS))
        return;
    const Lexeme *at = code->first;
    for (int seen = 0; seen < MOST_MATCHES && (at = code_find_call(code, at, "system"));
         seen++, at++)
        if (at[2].kind == TOKEN_STRING && is_console_command(at[2].text) &&
            !follows_return(code, at))
            diagnosis_note_token(diagnosis, &console_command, at, at[2].text);
}

void note_nonportable_code(Diagnosis *diagnosis) {
    if (diagnosis->result->verdict == VERDICT_CE) {
        note_missing_headers(diagnosis);
        for (size_t i = 0; i < COUNT_OF(missing_names); i++)
            note_missing_name(diagnosis, &missing_names[i]);
    }
    note_windows_formats(diagnosis);
    note_console_commands(diagnosis);
    const Lexeme *at = code_find(diagnosis->code.first, "void main (");
    if (at && !at->inside && !at->in_directive)
        diagnosis_note(diagnosis, &void_main, (NoteDetails){.location = location_of(at)});
}
