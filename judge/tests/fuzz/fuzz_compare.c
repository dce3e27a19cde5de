/* Byte 0 picks the comparer and the tolerance; the rest is an answer, `|`, and an output. */
#include "compare/compare.h"

static Comparison compare(uint8_t choice, Str answer, Str output) {
    const Tolerance tolerance = {choice & 4 ? 1e-6 : 0, 0, choice & 8};
    Comparison found;
    if (!compare_texts((Comparer)(choice & 3), tolerance, text_in_memory(answer),
                       text_in_memory(output), &found))
        abort();
    return found;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Str output = str_slice((Str){(const char *)data, size}, 1, SIZE_MAX), answer;
    if (!str_next(&output, '|', &answer))
        return 0;
    const Comparison found = compare(data[0], answer, output);
    if (found.answer_offset > answer.len || found.output_offset > output.len ||
        compare(data[0], output, output).verdict != VERDICT_AC ||
        compare(data[0], output, answer).verdict != found.verdict)
        abort();
    return 0;
}
