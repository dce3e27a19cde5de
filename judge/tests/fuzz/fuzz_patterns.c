/* Neighbours of a valid input are valid, and a pattern among them has counts that add up. */
#include "declaration.h"
#include "input_format/pattern/pattern.h"

enum { NEIGHBOURS = 48, LONGEST_INPUT = 4096 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    AUTO(arena_free) Arena arena = {0};
    Str input;
    const InputFormat *format = take_declaration(&arena, (Str){(const char *)data, size}, &input);
    Observation seen[NEIGHBOURS];
    size_t count = 0;
    for (uint64_t seed = 0; format && seed < NEIGHBOURS; seed++) {
        AUTO(buf_free) Buf varied = {0};
        if (!input_format_vary(format, input, seed, &varied) || varied.len > LONGEST_INPUT)
            continue;
        assert(input_format_validate(format, "in", buf_str(&varied), &(Error){0}));
        seen[count++] = (Observation){str_copy(&arena, buf_str(&varied)), input, varied.len % 2};
    }
    if (!count)
        return 0;
    const FailurePattern pattern = input_format_find_pattern(&arena, format, seen, count);
    assert(pattern.failing + pattern.passing <= count && pattern.passing_met <= pattern.passing);
    return 0;
}
