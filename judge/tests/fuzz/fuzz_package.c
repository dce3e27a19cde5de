/* The readers of packages. An input is files, each a form feed, a name on one line, and content. */
#include "formats/readers.h"
#include "imported.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const struct {
        Recogniser *recognises;
        PackageReader *read;
    } formats[] = {{is_kattis, read_kattis},
                   {is_hydro, read_hydro},
                   {is_luogu, read_luogu},
                   {is_hustoj, read_hustoj}};
    AUTO(fuzz_bench_close) FuzzBench bench = fuzz_bench_open();
    PackageFiles files = {0};
    Str rest = {(const char *)data, size}, content, name;
    while (files.count < 30 && str_next(&rest, '\f', &content))
        if (str_next(&content, '\n', &name) && path_stays_inside(str_copy(&bench.arena, name).data))
            ARENA_PUSH(&bench.arena, &files,
                       (PackageFile){str_copy(&bench.arena, name).data,
                                     .path = fuzz_bench_file(&bench, content)});
    const Package package = package_of(files);
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        AUTO(import_free)
        ImportProblem incoming = {.languages = &bench.languages, .format = "a package"};
        Error error;
        if (formats[i].recognises(package) && formats[i].read(package, &incoming, &error)) {
            package_list_rest(&incoming.arena, package, &incoming.notes);
            check_imported(&incoming);
        }
    }
    return 0;
}
