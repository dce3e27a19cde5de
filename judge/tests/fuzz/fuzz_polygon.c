/* The problem.xml of a Polygon package, beside a few files for it to name. */
#include "formats/readers.h"
#include "imported.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const names[] = {"tests/01", "tests/01.a", "files/a.cpp",
                                        "statement-sections/english/legend.tex"};
    AUTO(fuzz_bench_close) FuzzBench bench = fuzz_bench_open();
    const char *xml = fuzz_bench_file(&bench, (Str){(const char *)data, size});
    const char *other = fuzz_bench_file(&bench, STR("quitp(1); tout;\n"));
    PackageFiles files = {0};
    ARENA_PUSH(&bench.arena, &files, (PackageFile){"problem.xml", .path = xml});
    for (size_t i = 0; i < COUNT_OF(names); i++)
        ARENA_PUSH(&bench.arena, &files, (PackageFile){names[i], .path = other});
    AUTO(import_free) ImportProblem incoming = {.languages = &bench.languages, .format = "Polygon"};
    Error error;
    if (read_polygon(package_of(files), &incoming, &error))
        check_imported(&incoming);
    return 0;
}
