#include "diagnose/diagnosis.h"

#include "base/interrupt.h"
#include "compile/bundle.h"
#include "diagnose/message_text.h"
#include "source/lexer.h"

enum {
    MOST_SCANNED_BYTES = 256 * KIB, /* of all files; a larger submission gets no notes on tokens */
    MOST_NOTES_OF_A_KIND = 3,
    MOST_QUOTED_BYTES = 60,
    MOST_CODE_BYTES = 200,
};

static bool read_code(Diagnosis *diagnosis) {
    const Submission *submission = &diagnosis->job->submission;
    const Result *result = diagnosis->result;
    const BundleOptions options = {.most_bytes = diagnosis->problem->rules.most_source_bytes,
                                   .provided = diagnosis->problem->provided};
    Bundle bundle;
    Error ignored = {0};
    if (!bundle_gather(&diagnosis->arena, submission, options, &bundle, &ignored) ||
        bundle.files.count != result->files.count)
        return false;
    SourceRecord *files = ARENA_NEW(&diagnosis->arena, SourceRecord, result->files.count);
    size_t bytes = 0;
    for (size_t i = 0; i < result->files.count; i++) {
        files[i] = result->files.items[i];
        AUTO(buf_free) Buf lines = {0};
        add_plain_lines(&lines, bundle.files.items[i].record.text);
        files[i].text = str_copy(&diagnosis->arena, buf_str(&lines));
        if (!hash_equal(files[i].hash, bundle.files.items[i].record.hash))
            return false;
        bytes += files[i].text.len;
    }
    const bool scanned = submission->language->c_family && bytes <= MOST_SCANNED_BYTES;
    diagnosis->code = code_scan(&diagnosis->arena, files, scanned ? result->files.count : 0,
                                diagnosis->cplusplus, result->flags ?: "");
    diagnosis->code.file_count = result->files.count;
    return true;
}

static void gather_failed_tests(Diagnosis *diagnosis, bool hidden) {
    const Result *result = diagnosis->result;
    const ProblemRecord *record = result->problem;
    for (size_t i = 0; result->tests && i < record->tests.count; i++) {
        const Evidence *evidence = result->tests[i].evidence;
        const TestRecord *test = &record->tests.items[i];
        if (evidence && record->groups.items[test->group].hidden == hidden)
            ARENA_PUSH(&diagnosis->arena, &diagnosis->failures,
                       (Failure){.verdict = result->tests[i].verdict,
                                 .cause = evidence->cause,
                                 .test_case = diagnosis->job->loaded->tests[i],
                                 .detail = evidence->detail,
                                 .input = test->input,
                                 .errors = evidence->errors,
                                 .output = evidence->output,
                                 .answer = evidence->answer,
                                 .from_start = !evidence->skipped,
                                 .test = test->name});
    }
}

/* A short hunt runs its inputs as the deciding test is run. */
static TestSettings deciding_settings(const Diagnosis *diagnosis) {
    const Result *result = diagnosis->result;
    return result->tests && result->deciding != NO_TEST
               ? diagnosis->job->loaded->tests[result->deciding].settings
               : (TestSettings){0};
}

static void gather_failures(Diagnosis *diagnosis) {
    const Counterexample *smallest = diagnosis->result->smallest;
    Arena *arena = &diagnosis->arena;
    if (smallest)
        ARENA_PUSH(
            arena, &diagnosis->failures,
            (Failure){.verdict = smallest->verdict,
                      .cause = smallest->cause,
                      .detail = smallest->detail,
                      .input = excerpt_of(arena, smallest->input, smallest->input.len),
                      .test_case = {.input.bytes = smallest->input,
                                    .answer.bytes = smallest->expected,
                                    .settings = deciding_settings(diagnosis)},
                      .output = excerpt_of(arena, smallest->output, smallest->output.len),
                      .answer = excerpt_of(arena, smallest->expected, smallest->expected.len),
                      .from_start = true});
    gather_failed_tests(diagnosis, false);
    gather_failed_tests(diagnosis, true);
}

bool diagnosis_open(Diagnosis *diagnosis, Worker *worker, const Job *job, bool thorough) {
    *diagnosis =
        (Diagnosis){.worker = worker,
                    .thorough = thorough,
                    .job = job,
                    .problem = job->loaded->problem,
                    .result = job->result,
                    .cplusplus = words_contain(job->submission.language->extensions, ".cpp")};
    gather_failures(diagnosis);
    return read_code(diagnosis);
}

void diagnosis_close(Diagnosis *diagnosis) {
    arena_free(&diagnosis->arena);
}

bool diagnosis_each(const Diagnosis *diagnosis, size_t count, Task *task, void *context,
                    Error *error) {
    if (diagnosis->thorough)
        return engine_each(worker_engine(diagnosis->worker), count, task, context, error);
    for (size_t i = 0; i < count; i++)
        if (!keep_going(error) || !task(diagnosis->worker, i, context, error))
            return false;
    return true;
}

static bool path_ends_in(Str path, const char *name) {
    const size_t length = strlen(name);
    return text_ends_in(path, name) &&
           (path.len == length || path.data[path.len - length - 1] == '/');
}

Location diagnosis_locate(const Diagnosis *diagnosis, Str path, unsigned line) {
    const Code *code = &diagnosis->code;
    const Submission *submission = &diagnosis->job->submission;
    const SourceRecord *best = NULL;
    const bool provided = diagnosis->problem->provided.count && str_find(path, PROVIDED_FOLDER) &&
                          !str_find(path, PROVIDED_FOLDER "../");
    if (!line || provided || str_find(path, "/include/c++/") || str_starts(path, "/usr/include/"))
        return (Location){0};
    for (const SourceRecord *file = code->files; file < code->files + code->file_count; file++)
        if (path_ends_in(path, file->name) && (!best || strlen(file->name) > strlen(best->name)))
            best = file;
    AUTO_FREE char *lone = xasprintf("main%s", submission->language->extensions.items[0]);
    /* A report may follow the program's own words on the same line. */
    if (!best && !submission->others.count && text_ends_in(path, lone))
        best = code->files;
    return best ? (Location){best, line} : (Location){0};
}

static Message sentence_of(Diagnosis *diagnosis, const NoteText *wording,
                           const NoteDetails *details) {
    Message parts[COUNT_OF(details->words) + 1] = {0};
    size_t count = COUNT_OF(details->words);
    while (count && !details->words[count - 1])
        count--;
    for (size_t i = 0; i < count; i++)
        parts[i] = message_of_text(&diagnosis->arena, details->words[i]);
    if (details->quoted.packed)
        parts[count++] = details->quoted;
    const Message text = message_of_parts(&diagnosis->arena, wording->text, parts, count);
    return details->postscript.packed
               ? message_new(&diagnosis->arena, "%p%p", &text, &details->postscript)
               : text;
}

static const char *shortened(Arena *arena, Str text, size_t most) {
    Buf out = {0};
    text_add_repaired(&out, text_prefix(text, most));
    buf_puts(&out, text.len > most ? "..." : "");
    return arena_take(arena, buf_take(&out));
}

const char *diagnosis_quote(Diagnosis *diagnosis, Str text) {
    AUTO(buf_free) Buf printable = {0};
    text_add_printable(&printable, text_prefix(text, 2 * MOST_QUOTED_BYTES), ONE_LINE);
    return shortened(&diagnosis->arena, buf_str(&printable), MOST_QUOTED_BYTES);
}

/* As Note.file has it. */
static const char *file_shown(const Diagnosis *diagnosis, Location location) {
    const bool several =
        diagnosis->job->submission.others.count || location.file != diagnosis->code.files;
    return location.file && several ? location.file->name : NULL;
}

/* NULL stands for any kind but a fix, and for any location. */
static size_t count_notes(const Diagnosis *diagnosis, const char *kind, const Location *location) {
    size_t count = 0;
    for (size_t i = 0; i < diagnosis->result->notes.count; i++) {
        const Note *note = &diagnosis->result->notes.items[i];
        const bool there =
            !location || (note->line == location->line &&
                          streq(note->file ?: "", file_shown(diagnosis, *location) ?: ""));
        count += there && (kind ? streq(note->kind, kind) : !streq(note->kind, "fix"));
    }
    return count;
}

bool diagnosis_noted(const Diagnosis *diagnosis, const char *kind) {
    return count_notes(diagnosis, kind, NULL);
}

bool diagnosis_noted_at(const Diagnosis *diagnosis, Location location) {
    return count_notes(diagnosis, NULL, &location);
}

static bool changes_only_printed_text(const Note *fix) {
    Tokenizer before = {.source = str_of(fix->before)}, after = {.source = str_of(fix->after)};
    bool prints = false;
    Token old, new;
    while (token_next(&before, &old)) {
        prints = (prints && !str_is(old.text, ";")) || str_among(old.text, "printf puts cout");
        if (!token_next(&after, &new) ||
            !(str_equal(old.text, new.text) ||
              (prints && old.kind == TOKEN_STRING && new.kind == TOKEN_STRING)))
            return false;
    }
    return !token_next(&after, &new);
}

bool diagnosis_fix_explains(const Diagnosis *diagnosis) {
    const Result *result = diagnosis->result;
    for (size_t i = 0; i < result->notes.count; i++) {
        const Note *note = &result->notes.items[i];
        if (streq(note->kind, "fix") && !changes_only_printed_text(note) &&
            !diagnosis_noted_at(diagnosis, (Location){diagnosis->code.files, note->line}))
            return false;
    }
    return diagnosis_noted(diagnosis, "fix");
}

bool diagnosis_explains_all(const Diagnosis *diagnosis) {
    static const char *const kinds[] = {"freopen",      "file-io",    "end-of-input",
                                        "input-format", "array-size", "not-a-pointer"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (diagnosis_noted(diagnosis, kinds[i]))
            return true;
    return false;
}

void diagnosis_note(Diagnosis *diagnosis, const NoteText *wording, NoteDetails details) {
    const Location location = details.location;
    if (count_notes(diagnosis, wording->kind, &location) ||
        count_notes(diagnosis, wording->kind, NULL) >= MOST_NOTES_OF_A_KIND)
        return;
    Arena *arena = &diagnosis->result->arena;
    const Str code = location.file ? str_trim(source_line(location.file, location.line)) : STR("");
    ARENA_PUSH(arena, &diagnosis->result->notes,
               (Note){.kind = wording->kind,
                      .file = file_shown(diagnosis, location),
                      .line = location.line,
                      .text = message_copy(arena, sentence_of(diagnosis, wording, &details)),
                      .code = code.len ? shortened(arena, code, MOST_CODE_BYTES) : NULL,
                      .test = arena_strdup(arena, details.test)});
}

void diagnosis_note_token(Diagnosis *diagnosis, const NoteText *wording, const Lexeme *at,
                          Str quoted) {
    diagnosis_note(
        diagnosis, wording,
        (NoteDetails){.location = location_of(at), .words = {diagnosis_quote(diagnosis, quoted)}});
}

const Failure *failure_with_cause(const Diagnosis *diagnosis, Cause cause) {
    for (size_t i = 0; i < diagnosis->failures.count; i++)
        if (diagnosis->failures.items[i].cause == cause)
            return &diagnosis->failures.items[i];
    return NULL;
}
