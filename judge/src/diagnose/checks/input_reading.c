/* Mistakes in where a program reads and writes, and in when it stops reading. */
#include "diagnose/checks/checks.h"
#include "diagnose/output_match.h"

static const NoteText redirected_input = {
    "freopen",
    N_("`freopen` makes the program read the file %1$s, so it never sees the test's input. Delete "
       "this line, or put it between `#ifndef ONLINE_JUDGE` and `#endif`.")};
static const NoteText redirected_output = {
    "freopen", N_("`freopen` sends the output to the file %1$s, so the judge sees none. Delete "
                  "this line, or put it between `#ifndef ONLINE_JUDGE` and `#endif`.")};
static const NoteText files_not_opened = {
    "file-io",
    N_("This problem takes its answer from the file `%1$s`, which the program never opens. Start "
       "with `freopen(\"%1$s\", \"w\", stdout);`, and open the input file in the same way.")};
static const NoteText file_instead_of_input = {
    "file-io", N_("The program reads the file %1$s, which the judge does not have. The test comes "
                  "on standard input: read it with `scanf` or `cin`.")};
static const NoteText other_file = {
    "file-io",
    N_("The program opens `%1$s`, but this problem's file is `%2$s`. The name must match "
       "exactly, with no folder before it.")};
static const NoteText scanf_as_condition = {
    "end-of-input", N_("At the end of the input `scanf` returns -1, which counts as true, so this "
                       "loop goes on for ever. Write `while (scanf(...) != EOF)`.")};
static const NoteText end_never_tested = {
    "end-of-input", N_("This loop goes on reading after the input has ended. Make the read its "
                       "condition: `while (scanf(...) != EOF)` or `while (cin >> x)`.")};
static const NoteText newline_awaited = {
    "end-of-input", N_("This loop waits for a line end, but the input ends without one. Also stop "
                       "when `getchar()` returns `EOF`.")};
static const NoteText early_size = {
    "array-size", N_("This array takes its size from `%1$s` before `%1$s` has been read. Read the "
                     "size first, and declare the array after that.")};

/* A statement directly in the body of `main`, or of a function that is named again. */
static bool always_runs(const Code *code, const Lexeme *call) {
    const Lexeme *body = call->inside;
    const bool starts_statement = code_matches(call - 1, ";`{`}`::") || call[-1].in_directive;
    if (!starts_statement || body->inside || !code_matches(body - 1, ")"))
        return false;
    const Lexeme *name = body;
    while (name->text.len && name[1].closer != body - 1)
        name--;
    for (const Lexeme *at = code->first; at->text.len; at++)
        if (str_equal(at->text, name->text) && (at->inside || str_is(at->text, "main")))
            return true;
    return false;
}

static void note_redirection(Diagnosis *diagnosis, const Lexeme *call, const Failure *failure) {
    const Lexeme *file = call + 2, *end = call[1].closer;
    const bool silent = !failure->output.total_bytes;
    if (!end || code_matches(file, "NULL`nullptr`0") || str_starts(file->text, "\"/dev/"))
        return;
    const bool probed = code_has(diagnosis->code.first, NULL, "fopen`ifstream`access`argc");
    if (!always_runs(&diagnosis->code, call) && (probed || !silent || !call->inside->inside))
        return;
    const NoteDetails details = {.location = location_of(call),
                                 .words = {diagnosis_quote(diagnosis, file->text)}};
    if (code_matches(end - 1, "stdin") && !diagnosis->problem->input_file)
        diagnosis_note(diagnosis, &redirected_input, details);
    else if (code_matches(end - 1, "stdout") && !diagnosis->problem->output_file && silent)
        diagnosis_note(diagnosis, &redirected_output, details);
}

/* The name of a file that is opened for reading by a program that never reads standard input. */
static const Lexeme *file_read_instead(const Code *code) {
    if (code_has(code->first, NULL, "scanf`cin`stdin`getchar`gets`read"))
        return NULL;
    const Lexeme *stream = code_find(code->first, "ifstream @ (");
    const Lexeme *call = code_find_call(code, code->first, "fopen");
    const bool reads = call && call[2].text.len && code_matches(call + 3, ", \"r\"`\"rb\"");
    const Lexeme *name = reads ? call + 2 : stream ? stream + 3 : NULL;
    return name && name->kind == TOKEN_STRING && !str_starts(name->text, "\"/dev/") ? name : NULL;
}

/* `mode` is r or w, and `stream` the C++ class for it. */
static void note_other_file(Diagnosis *diagnosis, const char *wanted, char mode,
                            const char *stream) {
    const Lexeme *opened = NULL;
    for (const Lexeme *at = diagnosis->code.first; wanted && at->text.len; at++) {
        if (at->kind != TOKEN_STRING || at->text.len < 2)
            continue;
        if (str_is(str_slice(at->text, 1, at->text.len - 2), wanted))
            return;
        const bool by_call = code_matches(at - 1, "(") && code_matches(at - 2, "freopen`fopen") &&
                             code_matches(at + 1, ",") && at[2].text.len > 2 &&
                             at[2].text.data[1] == mode;
        if (!opened && at->certain &&
            (by_call || (at - diagnosis->code.first >= 3 && code_matches(at - 3, stream))))
            opened = at;
    }
    if (!opened)
        return;
    const Str name = str_slice(opened->text, 1, opened->text.len - 2);
    if (!str_is(name, arena_printf(&diagnosis->arena, "./%s", wanted)))
        diagnosis_note(diagnosis, &other_file,
                       (NoteDetails){.location = location_of(opened),
                                     .words = {diagnosis_quote(diagnosis, name), wanted}});
}

static void note_files(Diagnosis *diagnosis, const Failure *failure) {
    const Code *code = &diagnosis->code;
    const Lexeme *at = code->first;
    for (int seen = 0; seen < MOST_MATCHES && (at = code_find_call(code, at, "freopen"));
         seen++, at++)
        note_redirection(diagnosis, at, failure);
    const Lexeme *file = diagnosis->problem->input_file ? NULL : file_read_instead(code);
    if (file)
        diagnosis_note_token(diagnosis, &file_instead_of_input, file, file->text);
    const char *wanted = diagnosis->problem->output_file;
    note_other_file(diagnosis, diagnosis->problem->input_file, 'r', "ifstream @ (");
    note_other_file(diagnosis, wanted, 'w', "ofstream @ (");
    if (wanted && !failure->output.total_bytes && !diagnosis->problem->wrappers.count &&
        !diagnosis->problem->provided.count &&
        !code_has(code->first, NULL, "freopen`fopen`open`ofstream`fstream"))
        diagnosis_note(diagnosis, &files_not_opened, (NoteDetails){.words = {wanted}});
}

/* Just past the statement that starts at `at`. */
static const Lexeme *statement_end(const Lexeme *at) {
    for (; at->text.len && !code_matches(at, ";"); at++) {
        if (at->closer && code_matches(at, "{"))
            return at->closer;
        if (at->closer)
            at = at->closer;
    }
    return at;
}

static bool may_leave(const Code *code, const Lexeme *loop) {
    const Lexeme *close = loop[1].closer;
    return code_has(close, statement_end(close + 1), "break`return`goto") ||
           code_has(code->first, NULL, "exit`_exit`throw");
}

static bool has_unchecked_read(const Lexeme *from, const Lexeme *end) {
    for (; from < end; from++)
        if (code_matches(from, "{`;`}`)`:: scanf`cin`gets`fgets`getline (`>>"))
            return true;
    return false;
}

/* `overran`: the program printed the whole answer and then a case again, which settles it. */
static const NoteText *fault_of_loop(const Code *code, const Lexeme *loop, bool overran,
                                     bool endless) {
    const Lexeme *condition = loop + 2, *close = loop[1].closer;
    const Lexeme *end = statement_end(close + 1);
    if (code_has(condition, end, "EOF`~`good`fail"))
        return NULL;
    const bool has_exit = may_leave(code, loop);
    if (code_matches(condition, "scanf (") && condition[1].closer) {
        const Lexeme *after = condition[1].closer + 1;
        const bool bare = after == close || code_matches(after, "!= 0 )");
        const bool stuck = overran ? bare || code_matches(after, "&&`,") : bare && !has_exit;
        return endless && stuck ? &scanf_as_condition : NULL;
    }
    if (!has_unchecked_read(close, end))
        return NULL;
    if (code_matches(condition, "1`true )") || code_matches(condition, "; ; )"))
        return endless && (overran || !has_exit) ? &end_never_tested : NULL;
    const bool asks_too_early =
        code_matches(condition, "! feof") || code_matches(condition, "! cin . eof");
    return asks_too_early && overran && !has_exit ? &end_never_tested : NULL;
}

static bool awaits_newline(const Code *code, const Lexeme *loop, const Failure *failure) {
    const Lexeme *close = loop[1].closer;
    const Str input = failure->test_case.input.bytes;
    return input.len && !str_find(input, "\n") && code_matches(close - 2, "!= '\\n'") &&
           code_has(loop, close, "getchar") && !code_has(loop, close, "&&") &&
           !may_leave(code, loop);
}

static void note_loops(Diagnosis *diagnosis, const Failure *failure) {
    const bool endless = failure->verdict == VERDICT_TLE || failure->verdict == VERDICT_OLE;
    const bool overran = failure->from_start && excerpt_is_whole(failure->answer) &&
                         repeats_after(failure->output.text, failure->answer.text);
    const Code *code = &diagnosis->code;
    const Lexeme *loop = code->first;
    for (int seen = 0; seen < MOST_MATCHES && (loop = code_find(loop, "while`for ("));
         seen++, loop++) {
        if (!loop[1].closer)
            continue;
        const NoteText *fault = fault_of_loop(code, loop, overran, endless);
        if (!fault && failure->verdict > VERDICT_WA && awaits_newline(code, loop, failure))
            fault = &newline_awaited;
        if (fault) {
            diagnosis_note(diagnosis, fault,
                           (NoteDetails){.location = location_of(loop), .test = failure->test});
            return;
        }
    }
}

/* Whether the first `&name` or `>> name` in the block comes after `name`. */
static bool is_read_later(const Lexeme *name, const Lexeme *block) {
    for (const Lexeme *at = block; at->text.len && at != block->closer; at++)
        if (code_matches(at, "&`>>") && str_equal(at[1].text, name->text))
            return at > name;
    return false;
}

bool note_early_size(Diagnosis *diagnosis, Location location) {
    int seen = 0;
    for (const Lexeme *at = diagnosis->code.first; at->text.len && seen < MOST_MATCHES; at++) {
        const Lexeme *open = at->inside;
        if (!is_at(at, location) || at->kind != TOKEN_WORD || !open || !open->inside)
            continue;
        seen++;
        const Lexeme *array = subscript_start(open);
        if (array && code_matches(array - 1, "@") && !code_matches(array - 1, "return`else") &&
            is_read_later(at, open->inside)) {
            diagnosis_note(diagnosis, &early_size,
                           (NoteDetails){.location = location,
                                         .words = {diagnosis_quote(diagnosis, at->text)}});
            return true;
        }
    }
    return false;
}

void note_reading(Diagnosis *diagnosis) {
    if (!diagnosis->failures.count || !diagnosis->code.first->text.len)
        return;
    const Failure *failure = diagnosis->failures.items;
    if (failure->verdict != VERDICT_PE)
        note_files(diagnosis, failure);
    if (!diagnosis_noted(diagnosis, redirected_input.kind) &&
        !diagnosis->problem->interactor.source)
        note_loops(diagnosis, failure);
}
