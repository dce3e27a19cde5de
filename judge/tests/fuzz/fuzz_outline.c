/* What a source defines, includes and imports, in each language that is read for that. */
#include <assert.h>

#include "handins/programs/outline.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    AUTO(arena_free) Arena arena = {0};
    const Str text = {(const char *)data, size};
    const char *extensions[] = {".c", ".py", ".pas"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        const Language language = {
            .name = "C", .extensions = {extensions + i, 1, 1}, .c_family = i == 0};
        const Outline outline = outline_of(&arena, &language, "a", text);
        assert(!outline.has_main || outline.linking == LINKED_BY_SYMBOLS);
        assert(outline.imports.count + outline.includes.count <= 2 * size);
    }
    assert(!outline_of(&arena, NULL, "a.h", text).has_main);
    return 0;
}
