#include "formats/export_folder.h"

#include <errno.h>

#include "base/file.h"
#include "formats/same_files.h"

static bool put_in_place(const char *written, const char *path, Error *error) {
    if (rename(written, path) == 0)
        return true;
    if (errno != ENOTEMPTY && errno != EEXIST && errno != ENOTDIR && errno != EBUSY)
        return fail_errno(error, "cannot make %s", path);
    return (folder_is_within(written, path) && folder_is_within(path, written)) ||
           fail_user(error, "%s exists, with other content; remove it, or give --out a new folder",
                     path);
}

bool export_folder(const char *out, FolderWriter *write, void *context, Error *error) {
    AUTO_FREE char *path = xstrdup(out);
    for (size_t length = strlen(path); length > 1 && path[length - 1] == '/';)
        path[--length] = '\0';
    AUTO_FREE char *parent = path_folder(path);
    AUTO_FREE char *scratch = path_join(parent, ".export-XXXXXX");
    if (!folder_make(parent, error))
        return false;
    if (!mkdtemp(scratch))
        return fail_errno(error, "cannot write in %s", parent);
    AUTO_FREE char *folder = path_join(scratch, "data");
    const bool written = folder_make(folder, error) && write(folder, context, error) &&
                         put_in_place(folder, path, error);
    tree_remove(scratch);
    return written;
}
