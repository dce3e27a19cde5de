#include "engine/verdict/command_check.h"

#include <inttypes.h>

#include "base/file.h"
#include "base/index.h"
#include "base/pack.h"
#include "compare/files.h"
#include "engine/verdict/evidence.h"

ExitVerdict command_ending(Arena *arena, const TestSettings *settings, const Execution *execution,
                           bool exit_status_is_error) {
    const ExitVerdict ending =
        execution_verdict(arena, execution, exit_status_is_error || settings->checks_exit);
    const Outcome *outcome = &execution->outcome;
    /* An uncaught exception also ends in a status, but is never the right way to get it. */
    if (!settings->checks_exit ||
        (ending.verdict != VERDICT_AC && ending.cause != CAUSE_EXIT_STATUS))
        return ending;
    if (outcome->code == settings->exit_status)
        return (ExitVerdict){.verdict = VERDICT_AC};
    return (ExitVerdict){VERDICT_WA, CAUSE_WRONG_EXIT,
                         arena_printf(arena, "%d, %d", outcome->code, settings->exit_status)};
}

/* All of an expected file, read into `buffer` if it is stored. */
static bool read_expected(const NamedFile *file, Buf *buffer, Str *bytes, Error *error) {
    if (file->path && !file_read(file->path, MOST_FOLDER_BYTES, buffer, error)) {
        error->kind = ERROR_JUDGE;
        return false;
    }
    *bytes = file->path ? buf_str(buffer) : file->bytes;
    return true;
}

bool command_mark_binary(Arena *arena, TestCase *tests, size_t count, Error *error) {
    AUTO(arena_free) Arena scratch = {0};
    Index binary_names = {0};
    for (size_t i = 0; i < count; i++) {
        const NamedFiles *writes = tests[i].settings.writes;
        for (size_t k = 0; writes && k < writes->count; k++) {
            AUTO(buf_free) Buf stored = {0};
            Str bytes;
            if (!read_expected(&writes->items[k], &stored, &bytes, error))
                return false;
            if (text_has_binary_bytes(bytes))
                index_add(&scratch, &binary_names, writes->items[k].name, 0);
        }
    }
    index_sort(&binary_names);
    for (size_t i = 0; i < count && binary_names.count; i++) {
        const NamedFiles *writes = tests[i].settings.writes;
        if (!writes)
            continue;
        NamedFiles *marked = ARENA_NEW(arena, NamedFiles, 1);
        for (size_t k = 0; k < writes->count; k++) {
            ARENA_PUSH(arena, marked, writes->items[k]);
            marked->items[k].binary = index_has(binary_names, writes->items[k].name);
        }
        tests[i].settings.writes = marked;
    }
    return true;
}

bool command_check_files(Arena *arena, const Problem *problem, const TestSettings *settings,
                         const Execution *execution, FileCheck *check, Error *error) {
    *check = (FileCheck){.ending.verdict = VERDICT_AC};
    for (size_t i = 0; settings->writes && i < settings->writes->count; i++) {
        const NamedFile *wanted = &settings->writes->items[i];
        const NamedFile *written = named_files_find(&execution->files, wanted->name);
        if (!written) {
            *check = (FileCheck){
                .ending = {VERDICT_WA, CAUSE_FILE_MISSING, arena_strdup(arena, wanted->name)}};
            return true;
        }
        if (!named_file_is_known(wanted) || hash_equal(wanted->hash, written->hash))
            continue;
        AUTO(buf_free) Buf stored = {0};
        Str expected;
        if (!read_expected(wanted, &stored, &expected, error))
            return false;
        const bool binary = wanted->binary || file_is_binary(expected);
        const Comparison found = compare_files(problem->rules.comparer, problem->tolerance,
                                               expected, written->bytes, binary);
        if (found.verdict <= check->ending.verdict)
            continue;
        const char *where = arena_printf(arena, "%s, %" PRIu64, wanted->name, found.output_offset);
        *check = (FileCheck){{found.verdict, CAUSE_FILE_DIFFERS, where},
                             str_copy(arena, expected),
                             written->bytes,
                             found,
                             binary};
        if (found.verdict == VERDICT_WA)
            break;
    }
    return true;
}

static Excerpt hex_excerpt(Arena *arena, Str bytes, uint64_t offset) {
    AUTO(buf_free) Buf rows = {0};
    add_hex_rows(&rows, bytes, offset);
    return excerpt_of(arena, buf_str(&rows), rows.len);
}

void command_quote_file(Arena *arena, const FileCheck *check, Evidence *evidence) {
    if (!check->binary) {
        evidence_quote(arena, text_in_memory(check->expected), text_in_memory(check->written),
                       &check->comparison, evidence);
        return;
    }
    evidence->answer = hex_excerpt(arena, check->expected, check->comparison.answer_offset);
    evidence->output = hex_excerpt(arena, check->written, check->comparison.output_offset);
}

bool command_is_open(const Problem *problem, const TestSettings *settings) {
    if (!test_settings_for_command(settings) || settings->supplied || !problem->reference ||
        problem->interactor.source)
        return false;
    bool open = !settings->checks_exit || !settings->writes;
    for (size_t i = 0; settings->writes && i < settings->writes->count; i++)
        open |= !named_file_is_known(&settings->writes->items[i]);
    return open;
}

bool command_check_reference(const Problem *problem, const TestSettings *settings,
                             const Execution *execution, Error *error) {
    AUTO(arena_free) Arena arena = {0};
    TestSettings expected = *settings;
    if (test_settings_for_command(settings) && !settings->checks_exit) {
        expected.checks_exit = true;
        expected.exit_status = execution->outcome.code;
    }
    FileCheck check = {.ending = command_ending(&arena, &expected, execution, true)};
    if (check.ending.verdict > VERDICT_WA) {
        const Message failure = execution_failure(&arena, execution);
        return fail_user(error, "the reference %s failed: %p", problem->reference, &failure);
    }
    if (check.ending.verdict == VERDICT_AC &&
        !command_check_files(&arena, problem, settings, execution, &check, error))
        return false;
    const Message how = cause_message(&arena, check.ending.cause, check.ending.detail);
    return check.ending.verdict != VERDICT_WA ||
           fail_user(error, "the reference %s does not do what the test states: %p",
                     problem->reference, &how);
}

void command_pack(const TestSettings *settings, const Execution *execution, Buf *out) {
    pack_number(out, (uint64_t)execution->outcome.code);
    for (size_t i = 0; i < execution->files.count; i++) {
        const NamedFile *file = &execution->files.items[i];
        const NamedFile *given = named_files_find(settings->given, file->name);
        if (!settings->writes && given && hash_equal(given->hash, file->hash))
            continue;
        pack_text(out, file->name);
        pack_bytes(out, file->bytes);
    }
}

void command_supply(Arena *arena, Str packed, TestSettings *settings) {
    settings->exit_status = (int)unpack_number(&packed);
    settings->checks_exit = settings->supplied = true;
    NamedFiles *writes = ARENA_NEW(arena, NamedFiles, 1);
    while (packed.len) {
        const char *name = unpack_text(arena, &packed);
        const Str bytes = unpack_bytes(&packed);
        const NamedFile *stated = named_files_find(settings->writes, name);
        ARENA_PUSH(arena, writes,
                   stated && named_file_is_known(stated)
                       ? *stated
                       : named_file_of(name, str_copy(arena, bytes)));
    }
    settings->writes = writes;
}
