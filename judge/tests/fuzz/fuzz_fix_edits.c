/* Finding the edits of any bytes as C, C++ and Python, and those read off any output. */
#include "fix/c/statements.h"
#include "fix/difference.h"
#include "fix/output_edits.h"
#include "fix/python/python_edits.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static size_t count_lines(Str text) {
    size_t count = 0;
    for (size_t i = 0; i < text.len; i++)
        count += text.data[i] == '\n';
    return count;
}

/* An edit keeps the source's lines, which is what lets a note name one. */
static void apply_all(const EditSpace *space, Edits edits) {
    for (size_t i = 0; i < MIN(edits.count, 200); i++) {
        AUTO(buf_free) Buf text = {0};
        variant_apply(&(SourceVariant){{&edits.items[i]}, 1}, space->source, &text);
        if (count_lines(buf_str(&text)) < count_lines(space->source))
            abort();
    }
}

/* The source, then a form feed and an output, then another and the answer. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    AUTO(arena_free) Arena arena = {0};
    Str answer = str_copy(&arena, (Str){(const char *)data, size}), source = answer,
        output = answer;
    str_next(&answer, '\f', &source);
    str_next(&answer, '\f', &output);
    const SourceRecord file = {.text = str_copy(&arena, source)};
    FixCase test = {.test.answer.bytes = answer.data ? answer : STR("")};
    if (text_distance(output, answer) < -1e-9)
        abort();
    for (int syntax = 0; syntax < 3; syntax++) {
        EditSpace space = {.arena = &arena, .source = file.text};
        const Code code = code_scan(&arena, &file, 1, syntax == 1, "");
        Schema schema = {.space = &space, .code = &code};
        AUTO(buf_free) Buf text = {0};
        if (syntax == 2) {
            find_python_edits(&space);
        } else {
            find_c_edits(&schema, syntax == 1);
            schema_write(&schema, &(Problem){0}, syntax == 1, &text);
        }
        apply_all(&space, space.edits);
        apply_all(&space, output_edits(&(WrongOutput){&space, &(SourceVariant){0}, output, &test,
                                                      &(FixCases){&test, 1, 1}}));
    }
    return 0;
}
