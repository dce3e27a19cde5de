#include "testgen/answer_words.h"

#include "base/file.h"

/* Where prompts count, the words only serve a hint to the instructor, so fewer are read. */
enum {
    ANSWER_BYTES = 8 * KIB,
    HINT_ANSWER_BYTES = 512,
    HINT_ANSWERS = 50,
    MOST_SOURCE_BYTES = MIB
};

/* A file that cannot be read is reported when it is needed. */
static Str start_of(Arena *arena, const char *path, size_t most) {
    AUTO(buf_free) Buf raw = {0}, text = {0};
    Error ignored;
    AUTO_CLOSE int fd = file_open(path, NULL, &ignored);
    if (fd >= 0 && fd_read_at(fd, 0, most, &raw))
        text_decode_test(&text, buf_str(&raw));
    return str_copy(arena, buf_str(&text));
}

const AnswerWords *answer_words_of_suite(Arena *arena, const Problem *problem, Suite suite) {
    AUTO(arena_free) Arena scratch = {0};
    const size_t count = problem->ignores_prompts ? suite.count : MIN(suite.count, HINT_ANSWERS);
    VEC(Str) answers = {0};
    for (size_t i = 0; i < count; i++) {
        const Test *test = &suite.items[i];
        if (!test_settings_fit_one_input(&test->settings) || !problem->reference)
            ARENA_PUSH(&scratch, &answers,
                       start_of(&scratch, test->answer_path,
                                problem->ignores_prompts ? ANSWER_BYTES : HINT_ANSWER_BYTES));
    }
    Wording wording = {0};
    if (problem->reference) {
        const char *extension = path_extension(problem->reference);
        wording_add(&scratch, &wording, start_of(&scratch, problem->reference, MOST_SOURCE_BYTES),
                    streq(extension, ".pas") ? SYNTAX_PASCAL : syntax_of(extension + !!*extension));
    }
    return answer_words_new(arena, answers.items, answers.count, wording);
}
