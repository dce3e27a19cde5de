#include "cli/sources.h"

#include <search.h>
#include <strings.h>

#include "base/file.h"

typedef struct {
    const Languages *languages;
    Arena *arena;
    Sources *sources;
    void *seen; /* a search tree of paths */
} Gathering;

static int compare_paths(const void *a, const void *b) {
    return strcmp(a, b);
}

static void keep_path(void *path) {
    (void)path;
}

static void gathering_end(Gathering *gathering) {
    tdestroy(gathering->seen, keep_path);
}

static void add_once(Gathering *gathering, const char *path, const Language *language) {
    const char *plain = starts_with(path, "./") ? path + 2 : path;
    if (tfind(plain, &gathering->seen, compare_paths))
        return;
    tsearch(plain, &gathering->seen, compare_paths);
    ARENA_PUSH(gathering->arena, gathering->sources,
               (Submission){.language = language, .path = path});
}

static void add_extensions(Buf *out, const Languages *languages) {
    for (size_t i = 0; i < languages->count; i++)
        for (size_t k = 0; k < languages->items[i].extensions.count; k++)
            buf_printf(out, " %s", languages->items[i].extensions.items[k]);
}

static bool add_file(Gathering *gathering, const char *path, Error *error) {
    AUTO_CLOSE int fd = file_open(path, NULL, error);
    if (fd < 0)
        return false;
    const Language *language = language_of_file(gathering->languages, path);
    if (language) {
        add_once(gathering, path, language);
        return true;
    }
    AUTO(buf_free) Buf known = {0};
    add_extensions(&known, gathering->languages);
    return fail_user(error, "%s is not a source in a known language; those end in%s", path,
                     buf_str(&known).data);
}

static bool add_folder(Gathering *gathering, const char *path, Error *error) {
    Words files = {0};
    if (!folder_walk(path, gathering->arena, &files, error))
        return false;
    for (size_t i = 0; i < files.count; i++) {
        const Language *language = language_of_file(gathering->languages, files.items[i]);
        if (language)
            add_once(gathering, files.items[i], language);
    }
    return true;
}

bool sources_gather(const Languages *languages, Words paths, Arena *arena, Sources *sources,
                    Error *error) {
    AUTO(gathering_end) Gathering gathering = {languages, arena, sources, NULL};
    for (size_t i = 0; i < paths.count; i++)
        if (!(is_folder(paths.items[i]) ? add_folder : add_file)(&gathering, paths.items[i], error))
            return false;
    return true;
}

bool sources_require(const Languages *languages, Words paths, Arena *arena, Sources *sources,
                     Error *error) {
    if (!sources_gather(languages, paths, arena, sources, error))
        return false;
    if (sources->count)
        return true;
    AUTO(buf_free) Buf known = {0};
    add_extensions(&known, languages);
    return fail_user(error, "nothing to judge: no file under %s ends in any of%s",
                     paths.count == 1 ? paths.items[0] : "those folders", buf_str(&known).data);
}

const char *source_user(Arena *arena, const char *path) {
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
