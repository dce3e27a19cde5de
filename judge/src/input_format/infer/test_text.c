#include "input_format/infer/test_text.h"

static bool separates_words(char byte) {
    return byte == ' ' || byte == '\t' || byte == '\r';
}

static void add_line(TestText *text, Str line) {
    const uint32_t start = (uint32_t)text->text.len;
    line.len -= line.len && line.data[line.len - 1] == '\r';
    buf_add(&text->text, line);
    buf_putc(&text->text, '\n');
    const size_t first_word = text->words.count;
    for (uint32_t at = 0; at < line.len; at++) {
        const uint32_t word = at;
        while (at < line.len && !separates_words(line.data[at]))
            at++;
        if (at > word)
            VEC_PUSH(&text->words, (TextRange){start + word, at - word});
    }
    VEC_PUSH(&text->lines, (TextLine){{start, (uint32_t)line.len},
                                      (uint32_t)first_word,
                                      (uint32_t)(text->words.count - first_word),
                                      1});
}

static void add_test(TestText *text, Str input) {
    const size_t first = text->lines.count;
    for (Str rest = input, line; str_next(&rest, '\n', &line);)
        add_line(text, line);
    while (text->lines.count > first && !text->lines.items[text->lines.count - 1].width)
        text->lines.count--;
    TextLine *lines = text->lines.items;
    for (size_t i = text->lines.count; i-- > first + 1;)
        lines[i - 1].alike += lines[i - 1].width == lines[i].width ? lines[i].alike : 0;
    VEC_PUSH(&text->tests, (TextTest){first, text->lines.count, input});
}

static int compare_inputs(const void *a, const void *b) {
    const Str *x = a, *y = b;
    return x->len != y->len || !x->len ? ORDER(x->len, y->len) : memcmp(x->data, y->data, x->len);
}

TestText test_text_of(const Str *inputs, size_t count) {
    TestText text = {0};
    AUTO_FREE Str *sorted = xcalloc(count + 1, sizeof *sorted);
    for (size_t i = 0; i < count; i++)
        sorted[i] = inputs[i];
    qsort(sorted, count, sizeof *sorted, compare_inputs);
    buf_putc(&text.text, '\n');
    for (size_t i = 0; i < count; i++)
        if (!i || !str_equal(sorted[i], sorted[i - 1]))
            add_test(&text, sorted[i]);
    return text;
}

void test_text_free(TestText *text) {
    buf_free(&text->text);
    free(text->words.items);
    free(text->lines.items);
    free(text->tests.items);
}
