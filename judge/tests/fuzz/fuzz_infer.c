/* Tests, which `|` separates: they are refused, or give a format whose inputs are valid. */
#include <assert.h>

#include "input_format/infer/infer.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Str inputs[16];
    size_t count = 0;
    for (Str rest = {(const char *)data, size};
         count < COUNT_OF(inputs) && str_next(&rest, '|', &inputs[count]);)
        count++;
    AUTO(arena_free) Arena arena = {0};
    InferredFormat inferred;
    Error error;
    if (!input_format_infer(&arena, inputs, count, &inferred, &error)) {
        assert(error.kind == ERROR_USER);
        return 0;
    }
    for (size_t i = 0; i < count && !inferred.partial; i++)
        assert(input_format_validate(inferred.format, "test", inputs[i], &error));
    AUTO(buf_free) Buf input = {0};
    const Draw draw = {size, .sizes.reach = 4};
    if (input_format_generate(inferred.format, &draw, &input, &error))
        assert(input_format_validate(inferred.format, "drawn", buf_str(&input), &error));
    return 0;
}
