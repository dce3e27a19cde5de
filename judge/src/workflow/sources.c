#include "workflow/sources.h"

#include <strings.h>

#include "base/file.h"

static void add_extensions(Buf *out, const Languages *languages) {
    for (size_t i = 0; i < languages->count; i++)
        for (size_t k = 0; k < languages->items[i].extensions.count; k++)
            buf_printf(out, " %s", languages->items[i].extensions.items[k]);
}

static bool check_file(const Languages *languages, const char *path, Error *error) {
    AUTO_CLOSE int fd = file_open(path, NULL, error);
    if (fd < 0)
        return false;
    if (language_of_name(languages, path))
        return true;
    AUTO(buf_free) Buf known = {0};
    add_extensions(&known, languages);
    return fail_user(error, "%s is not a source in a known language; those end in%s", path,
                     buf_str(&known).data);
}

bool sources_gather(const Languages *languages, ProvidedFiles provided, Words paths, Arena *arena,
                    Sources *sources, Error *error) {
    Words wanted = {0}, unused = {0};
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        /* The source that includes a header brings it along. */
        if (paths.count > 1 && is_file(path) && kind_of_name(languages, path) == KIND_HEADER)
            continue;
        if (!is_folder(path) && !check_file(languages, path, error))
            return false;
        ARENA_PUSH(arena, &wanted, path);
    }
    if (!local_programs(arena, languages, provided, wanted, sources, &unused, error))
        return false;
    for (size_t i = 0; i < unused.count; i++)
        print_diagnostic("%s is not built: it has no `main`, and the program does not use it",
                         unused.items[i]);
    return true;
}

bool sources_require(const Languages *languages, ProvidedFiles provided, Words paths, Arena *arena,
                     Sources *sources, Error *error) {
    if (!sources_gather(languages, provided, paths, arena, sources, error))
        return false;
    if (sources->count)
        return true;
    AUTO(buf_free) Buf known = {0};
    add_extensions(&known, languages);
    if (paths.count > 1)
        return fail_user(error, "nothing to judge: no file under those folders ends in any of%s",
                         buf_str(&known).data);
    return fail_user(error, "nothing to judge: no file under %s ends in any of%s", paths.items[0],
                     buf_str(&known).data);
}

/* The file's name without its folder and extension, and without a `.txt` after that. */
static const char *source_user(Arena *arena, const char *path) {
    char *name = arena_strdup(arena, path_base(path));
    char *dot = strrchr(name, '.');
    if (dot && strcasecmp(dot, ".txt") == 0) {
        *dot = '\0';
        dot = strrchr(name, '.');
    }
    if (dot && dot > name)
        *dot = '\0';
    return name;
}

Result result_for_source(Arena *arena, const char *path) {
    struct stat status;
    return (Result){.source = path,
                    .user = source_user(arena, path),
                    .submitted = stat(path, &status) == 0 ? status.st_mtime : 0,
                    .deciding = NO_TEST};
}

bool source_require_one(const Languages *languages, ProvidedFiles provided, Words paths,
                        Arena *arena, Submission *source, Error *error) {
    Sources sources = {0};
    if (!sources_require(languages, provided, paths, arena, &sources, error))
        return false;
    *source = sources.items[0];
    return sources.count == 1 ||
           fail_user(error, "expected one source, and found %zu: name one file", sources.count);
}
