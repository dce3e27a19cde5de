/* A condition, a line end and an answer: what is known without the answer stays so with it. */
#include "declaration.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const Str declaration = STR("lines: [n d s w, 'a[n]', {repeat: 2, index: i, lines: x}]\n"
                                "values: {n: 1..9, d: 0.0..9.9, s: {chars: a-c, length: 1..9},\n"
                                "         w: [up, down], a: -10**30..10**30, x: 0..9}");
    const Str input = STR("3 0.1 abca up\n4 -999999999999999999999999999999 4\n0\n7\n");
    AUTO(arena_free) Arena arena = {0};
    Str answer, text = {0};
    const InputFormat *format = take_declaration(&arena, declaration, &answer);
    answer = (Str){(const char *)data, size};
    str_next(&answer, '\n', &text);
    const Yaml node = {YAML_SCALAR, {"p.yaml", 1, 1}, .text = str_copy(&arena, text).data};
    Error error;
    const Condition *condition = condition_parse(&arena, format, &node, ON_ANY_REPETITION, &error);
    Truth early, late;
    if (condition && condition_test(condition, input, NULL, &early, &error) &&
        condition_test(condition, input, &answer, &late, &error))
        assert(late != TRUTH_UNKNOWN && (early == TRUTH_UNKNOWN || early == late));
    return 0;
}
