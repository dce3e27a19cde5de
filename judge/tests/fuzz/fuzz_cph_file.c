/* A file of cph gives samples that are not empty, or the user's error. */
#include <assert.h>

#include "base/file.h"
#include "config/cph_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    AUTO(arena_free) Arena arena = {0};
    Error error;
    AUTO_CLOSE int fd = fd_in_memory((Str){(const char *)data, size}, &error);
    SampleList samples = {0};
    Limits limits;
    if (!cph_file_read(&arena, arena_printf(&arena, "/proc/self/fd/%d", fd), &samples, &limits,
                       &error))
        assert(error.kind == ERROR_USER);
    for (size_t i = 0; i < samples.count; i++)
        assert(samples.items[i].input.len || samples.items[i].answer.len);
    return 0;
}
