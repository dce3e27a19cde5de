#include "results/text_store.h"

#include <unistd.h>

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

static bool save_text(const char *folder, const char *earlier, Hash hash, WholeText text,
                      Error *error) {
    if (!whole_text_is_known(text))
        return true;
    AUTO_FREE char *path = text_path(folder, hash), *old = text_path(earlier, hash);
    AUTO(buf_free) Buf stored = {0};
    const bool is_there = is_file(path) || link(old, path) == 0;
    if (is_there &&
        (text.path ? is_file(path)
                   : read_text(folder, hash, &stored) && str_equal(buf_str(&stored), text.bytes)))
        return true;
    return keep_going(error) &&
           (text.path ? file_copy(text.path, path, error) : file_write(path, text.bytes, error));
}

static bool save_problem(const char *folder, const char *earlier, const ProblemRecord *problem,
                         Error *error) {
    const Str statements[] = {str_of(problem->statement.en), str_of(problem->statement.zh)};
    for (size_t i = 0; i < COUNT_OF(statements); i++)
        if (!save_text(folder, earlier, hash_bytes(statements[i]),
                       (WholeText){.bytes = statements[i]}, error))
            return false;
    for (size_t i = 0; i < problem->tests.count; i++) {
        const TestRecord *test = &problem->tests.items[i];
        if (!save_text(folder, earlier, test->input_hash, test->whole_input, error) ||
            !save_text(folder, earlier, test->answer_hash, test->whole_answer, error))
            return false;
    }
    return true;
}

bool texts_save(const char *folder, const char *earlier, const Results *results, Error *error) {
    AUTO_FREE char *texts = path_join(folder, TEXTS_NAME);
    if (!folder_make(texts, error))
        return false;
    for (size_t i = 0; i < results->problems.count; i++)
        if (!save_problem(folder, earlier, results->problems.items[i], error))
            return false;
    for (size_t i = 0; i < results->submissions.count; i++) {
        const Result *result = &results->submissions.items[i];
        for (size_t k = 0; k < result->files.count; k++) {
            const SourceRecord *file = &result->files.items[k];
            if (!save_text(folder, earlier, file->hash, (WholeText){.bytes = file->text}, error))
                return false;
        }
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
