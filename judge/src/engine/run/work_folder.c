#include "engine/run/work_folder.h"

#include <unistd.h>

#include "base/file.h"

/* No folder is the user's, so no failure here is. */
static bool ours(Error *error) {
    error->kind = ERROR_JUDGE;
    return false;
}

static bool place(const char *folder, const NamedFile *file, bool given, Error *error) {
    AUTO_FREE char *path = path_join(folder, file->name);
    AUTO_FREE char *parent = path_folder(path);
    if (strchr(file->name, '/') && !folder_make(parent, error))
        return false;
    return !given || (file->path ? file_copy(file->path, path, error)
                                 : file_create(path, file->bytes, error));
}

bool work_folder_fill(const char *folder, const NamedFiles *given, const NamedFiles *writes,
                      Error *error) {
    for (size_t i = 0; given && i < given->count; i++)
        if (!place(folder, &given->items[i], true, error))
            return ours(error);
    for (size_t i = 0; writes && i < writes->count; i++)
        if (!place(folder, &writes->items[i], false, error))
            return ours(error);
    return true;
}

typedef struct {
    const NamedFiles *wanted;
    Arena *arena;
    NamedFiles *files;
} FolderReader;

static Visit read_entry(const FolderEntry *entry, void *context, Error *error) {
    const FolderReader *reader = context;
    if (!entry_is_known(entry, error))
        return VISIT_FAILED;
    if (!S_ISREG(entry->status.st_mode) ||
        (reader->wanted && !named_files_find(reader->wanted, entry->name)))
        return VISIT_ENTER;
    /* A program that calls open() without a mode gets any. */
    chmod(entry->path, 0600);
    AUTO(buf_free) Buf bytes = {0};
    if (!file_read(entry->path, (size_t)entry->status.st_size, &bytes, error))
        return VISIT_FAILED;
    ARENA_PUSH(reader->arena, reader->files,
               named_file_of(arena_strdup(reader->arena, entry->name),
                             str_copy(reader->arena, buf_str(&bytes))));
    return VISIT_ENTER;
}

bool work_folder_read(const char *folder, const NamedFiles *wanted, Arena *arena, NamedFiles *files,
                      Error *error) {
    return folder_visit(folder, read_entry, &(FolderReader){wanted, arena, files}, error) ||
           ours(error);
}

bool work_folder_empty(const char *folder, Error *error) {
    AUTO(arena_free) Arena arena = {0};
    Words names = {0};
    if (!folder_list(folder, &arena, &names, error))
        return ours(error);
    for (size_t i = 0; i < names.count; i++) {
        AUTO_FREE char *path = path_join(folder, names.items[i]);
        tree_remove(path);
        if (access(path, F_OK) == 0)
            return fail_judge(error, "cannot remove %s", path);
    }
    return true;
}
