/* The names that source rules are checked on, and the preprocessor's output that they come from. */
#include <assert.h>

#include "compile/preprocessed.h"
#include "source/names.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    AUTO(arena_free) Arena arena = {0};
    const Str text = {(const char *)data, size};
    for (Syntax syntax = 0; syntax < SYNTAX_COUNT; syntax++) {
        const NameUses names = names_in(&arena, text, syntax, size % 2);
        for (size_t i = 0; i < names.count; i++)
            assert(names.items[i].line >= 1 && names.items[i].line <= size + 1);
    }
    BundleFile file = {.name = "main.c"};
    const Preprocessed unit = preprocessed_parse(&arena, &(Bundle){.files = {&file, 1, 1}}, text);
    assert(unit.text.len <= size + 1 && unit.origins.count <= unit.text.len);
    return 0;
}
