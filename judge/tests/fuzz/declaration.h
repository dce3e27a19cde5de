/* For the fuzzers of format/, whose data is a declaration, a line `---`, and something else. */
#pragma once

#include <assert.h>

#include "input_format/input_format.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* NULL if the declaration is refused. `rest` gets what follows it. */
static inline const InputFormat *take_declaration(Arena *arena, Str data, Str *rest) {
    static const char rule[] = "\n---\n";
    const char *end = str_find(data, rule);
    const size_t length = end ? (size_t)(end - data.data) : data.len;
    *rest = str_slice(data, length + strlen(rule), SIZE_MAX);
    Error error;
    const Yaml *node = yaml_parse(arena, "p.yaml", str_slice(data, 0, length), &error);
    const InputFormat *format = node ? input_format_parse(arena, node, &error) : NULL;
    assert(format || error.kind == ERROR_USER);
    return format;
}
