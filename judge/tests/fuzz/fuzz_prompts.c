/* Byte 0 picks the syntax; the rest is a source, `|`, an answer, `|`, and an output. */
#include "compare/prompts.h"

/* Setting wording aside only ever takes bytes away, but for blanks. */
static bool is_taken_from(Str left, Str whole) {
    size_t at = 0;
    for (size_t i = 0; i < left.len; i++) {
        if (is_space(left.data[i]))
            continue;
        while (at < whole.len && whole.data[at] != left.data[i])
            at++;
        if (at++ == whole.len)
            return false;
    }
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Str output = str_slice((Str){(const char *)data, size}, 1, SIZE_MAX), source, answer;
    if (!str_next(&output, '|', &source) || !str_next(&output, '|', &answer))
        return 0;
    AUTO(arena_free) Arena arena = {0};
    Wording wording = {0};
    wording_add(&arena, &wording, source, (Syntax)(data[0] % SYNTAX_COUNT));
    const AnswerWords *words = answer_words_new(&arena, &answer, 1, wording);
    for (unsigned mode = 0; mode < STRIP_MODES; mode++) {
        AUTO(buf_free) Buf left = {0};
        output_without_prompts(words, answer, wording, mode, output, &left);
        if (!is_taken_from(buf_str(&left), output))
            abort();
    }
    return 0;
}
