#include "hunt/sweep/imports.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *start = (const char *)data;
    const Str unsafe = imports_of((Str){start, size}).unsafe;
    if (unsafe.len && (unsafe.data < start || unsafe.data + unsafe.len > start + size))
        abort();
    return 0;
}
