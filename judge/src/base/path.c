#include "base/path.h"

#include <strings.h>

char *path_join(const char *folder, const char *name) {
    if (name[0] == '/' || !folder[0] || streq(folder, "."))
        return xstrdup(name);
    return xasprintf("%s%s%s", folder, ends_with(folder, "/") ? "" : "/", name);
}

const char *path_in(Arena *arena, const char *folder, const char *name) {
    return arena_take(arena, path_join(folder, name));
}

char *path_folder(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? xstrndup(path, MAX((size_t)(slash - path), 1)) : xstrdup(".");
}

const char *path_base(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_extension(const char *path) {
    const char *dot = strrchr(path_base(path), '.');
    return dot ? dot : "";
}

Str path_stem(const char *path) {
    return (Str){path, strlen(path) - strlen(path_extension(path))};
}

char *path_without_txt(const char *path) {
    const bool txt = strcasecmp(path_extension(path), ".txt") == 0;
    return xstrndup(path, txt ? path_stem(path).len : strlen(path));
}

bool path_stays_inside(const char *path) {
    Str rest = str_of(path), part;
    while (str_next(&rest, '/', &part))
        if (!part.len || str_is(part, ".") || str_is(part, ".."))
            return false;
    return path[0] && !ends_with(path, "/");
}

bool path_is_under(const char *path, const char *folder) {
    const size_t length = strlen(folder);
    return starts_with(path, folder) &&
           (!path[length] || path[length] == '/' || ends_with(folder, "/"));
}

char *path_in_xdg(const char *variable, const char *fallback, const char *name) {
    const char *folder = getenv(variable), *home = getenv("HOME");
    if (folder && folder[0] == '/')
        return path_join(folder, name);
    return home && home[0] ? xasprintf("%s/%s/%s", home, fallback, name) : NULL;
}
