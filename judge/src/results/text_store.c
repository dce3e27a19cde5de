#include "results/text_store.h"

#include "base/file.h"
#include "base/interrupt.h"

#define MOST_TEXT_BYTES (64 * MIB)

static char *text_path(const char *folder, Hash hash) {
    return xasprintf("%s/" TEXTS_NAME "/%s", folder, hash_hex(hash).text);
}

static bool read_text(const char *folder, Hash hash, Buf *out) {
    AUTO_FREE char *path = text_path(folder, hash);
    Error ignored;
    return file_read(path, MOST_TEXT_BYTES, out, &ignored);
}

static bool save_text(const char *folder, Hash hash, Str text, Error *error) {
    AUTO(buf_free) Buf stored = {0};
    if (!text.len || (read_text(folder, hash, &stored) && str_equal(buf_str(&stored), text)))
        return true;
    AUTO_FREE char *path = text_path(folder, hash);
    return keep_going(error) && file_write(path, text, error);
}

static bool save_statement(const char *folder, const char *statement, Error *error) {
    return !statement || save_text(folder, hash_bytes(str_of(statement)), str_of(statement), error);
}

static bool save_whole(const char *folder, Hash hash, WholeText whole, Error *error) {
    if (!whole.path)
        return save_text(folder, hash, whole.bytes, error);
    AUTO_FREE char *path = text_path(folder, hash);
    return is_file(path) || (keep_going(error) && file_copy(whole.path, path, error));
}

static bool save_tests(const char *folder, const ProblemRecord *problem, Error *error) {
    for (size_t i = 0; i < problem->tests.count; i++) {
        const TestRecord *test = &problem->tests.items[i];
        if (!save_whole(folder, test->input_hash, test->whole_input, error) ||
            !save_whole(folder, test->answer_hash, test->whole_answer, error))
            return false;
    }
    return true;
}

bool texts_save(const char *folder, const Results *results, Error *error) {
    AUTO_FREE char *texts = path_join(folder, TEXTS_NAME);
    if (!folder_make(texts, error))
        return false;
    for (size_t i = 0; i < results->problems.count; i++) {
        const Bilingual statement = results->problems.items[i]->statement;
        if (!save_statement(folder, statement.en, error) ||
            !save_statement(folder, statement.zh, error) ||
            !save_tests(folder, results->problems.items[i], error))
            return false;
    }
    for (size_t i = 0; i < results->submissions.count; i++) {
        const Result *result = &results->submissions.items[i];
        for (size_t k = 0; k < result->files.count; k++)
            if (!save_text(folder, result->files.items[k].hash, result->files.items[k].text, error))
                return false;
    }
    return true;
}

WholeText text_find(const char *folder, Hash hash, Arena *arena) {
    AUTO_FREE char *path = text_path(folder, hash);
    return (WholeText){.path = is_file(path) ? arena_strdup(arena, path) : NULL};
}

Str text_load(const char *folder, Hash hash, Arena *arena) {
    AUTO(buf_free) Buf text = {0};
    return read_text(folder, hash, &text) ? str_copy(arena, buf_str(&text)) : (Str){0};
}
