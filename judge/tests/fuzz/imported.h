/* What the harnesses of the importers share. */
#pragma once

#include "base/file.h"
#include "config/languages.h"
#include "formats/import_problem.h"

typedef struct {
    Arena arena;
    Languages languages;
    char *folder;
    size_t files;
} FuzzBench;

static inline FuzzBench fuzz_bench_open(void) {
    FuzzBench bench = {0};
    Error error;
    bench.folder =
        arena_printf(&bench.arena, "%s/fuzz-XXXXXX", is_folder("/dev/shm") ? "/dev/shm" : "/tmp");
    if (!mkdtemp(bench.folder) || !languages_load(&bench.arena, &bench.languages, &error))
        abort();
    return bench;
}

static inline const char *fuzz_bench_file(FuzzBench *bench, Str content) {
    const char *path = arena_printf(&bench->arena, "%s/%zu", bench->folder, bench->files++);
    Error error;
    if (!file_create(path, content, &error))
        abort();
    return path;
}

static inline void fuzz_bench_close(FuzzBench *bench) {
    tree_remove(bench->folder);
    arena_free(&bench->arena);
}

/* Whatever was read, problem.yaml is UTF-8 that parses, and every file stays inside the folder. */
static inline void check_imported(ImportProblem *incoming) {
    AUTO(buf_free) Buf yaml = {0};
    Error error;
    if (!import_finish(incoming, &error))
        return;
    import_add_yaml(&yaml, incoming);
    if (!text_is_utf8(buf_str(&yaml)) ||
        !yaml_parse(&incoming->arena, "problem.yaml", buf_str(&yaml), &error))
        abort();
    for (size_t i = 0; i < incoming->files.count; i++)
        if (!path_stays_inside(incoming->files.items[i].path))
            abort();
}
