/* The metadata of a Gradescope export. */
#include "handins/match/gradescope_export.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    FILE *in = size ? fmemopen((void *)data, size, "r") : NULL;
    if (!in)
        return 0;
    AUTO(arena_free) Arena arena = {0};
    gradescope_read_metadata(&arena, "metadata", in, &(GradescopeEntries){0}, &(Error){0});
    fclose(in);
    return 0;
}
