/* FPS files, from bytes to the text of problem.yaml, which must always parse. */
#include "base/file.h"
#include "formats/readers.h"
#include "imported.h"

static void read_item(FpsFile *file, const char *folder, const Languages *languages) {
    AUTO(import_free) ImportProblem incoming = {.languages = languages, .format = "FPS"};
    AUTO_FREE char *spool = path_join(folder, "item");
    FpsFields fields = {0};
    Error error;
    if (!folder_make(spool, &error))
        abort();
    const bool parsed = fps_read_item(file, spool, &incoming.arena, &fields, &error);
    read_fps_title(fields, &incoming);
    if (parsed && read_fps(fields, file->version, &incoming, &error))
        check_imported(&incoming);
    tree_remove(spool);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    AUTO(fuzz_bench_close) FuzzBench bench = fuzz_bench_open();
    FpsFile file = {.source = XML_SOURCE_NONE};
    Error error;
    const char *path = fuzz_bench_file(&bench, (Str){(const char *)data, size});
    is_fps_file(path);
    for (bool more = xml_source_open(&file.source, path, &error); more;) {
        if (!fps_seek_item(&file, &more, &error))
            more = true;
        else if (more)
            read_item(&file, bench.folder, &bench.languages);
    }
    xml_source_close(&file.source);
    return 0;
}
