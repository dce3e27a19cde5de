/* A LemonLime contest file, and its tasks as problems. An input that starts with a NUL byte is the
 * content of a binary file, and is packed first. */
#include <zlib.h>

#include "formats/lemon/task.h"
#include "imported.h"

static Str packed(Arena *arena, Str content) {
    enum { HEADER = 14 };
    uLongf size = compressBound(content.len);
    Bytef *file = ARENA_NEW(arena, Bytef, HEADER + size);
    memcpy(file, (Bytef[]){0x20, 0x11, 0x11, 0x27}, 4);
    for (size_t i = 0; i < 4; i++)
        file[HEADER - 1 - i] = (Bytef)(content.len >> (8 * i));
    if (compress(file + HEADER, &size, (const Bytef *)content.data, content.len) != Z_OK)
        abort();
    return (Str){(const char *)file, HEADER + size};
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const names[] = {"1.in", "1.ans", "spj.cpp"};
    AUTO(fuzz_bench_close) FuzzBench bench = fuzz_bench_open();
    const Str bytes = {(const char *)data, size};
    LemonContest contest;
    Error error;
    if (!cdf_parse(&bench.arena, size && !*data ? packed(&bench.arena, bytes) : bytes, &contest,
                   &error))
        return 0;
    PackageFiles files = {0};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        ARENA_PUSH(&bench.arena, &files,
                   (PackageFile){names[i], .path = fuzz_bench_file(&bench, STR("1\n"))});
    for (size_t i = 0; i < contest.tasks.count; i++) {
        AUTO(import_free) ImportProblem incoming = {.languages = &bench.languages};
        if (read_lemon_task(&contest.tasks.items[i], package_of(files), &incoming, &error))
            check_imported(&incoming);
    }
    return 0;
}
