/* An input against a declaration: it is refused with its place, or else equals itself in rank. */
#include "declaration.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    AUTO(arena_free) Arena arena = {0};
    Str input;
    const InputFormat *format = take_declaration(&arena, (Str){(const char *)data, size}, &input);
    Error error;
    if (format && input_format_validate(format, "in", input, &error))
        assert(input_format_compare(format, input, input) == 0);
    else if (format)
        assert(error.kind == ERROR_USER && starts_with(error.text, "in:"));
    return 0;
}
