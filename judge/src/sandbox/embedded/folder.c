/* The size of the folder in which a program may keep files. */
#include <dirent.h>
#include <fcntl.h>
#include <stdalign.h>
#include <string.h>
#include <sys/stat.h>

#include "sandbox/embedded/launcher.h"

typedef struct {
    uint64_t bytes, files;
} FolderSize;

/* A program can make no folder, so the depth is at most that of all the given ones together. */
static void measure(int parent, const char *name, FolderSize *size) { // NOLINT(misc-no-recursion)
    const int fd = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (fd < 0)
        return;
    alignas(struct dirent64) char entries[1024];
    for (long got; size->files <= MOST_FOLDER_FILES &&
                   (got = syscall(SYS_getdents64, fd, entries, sizeof entries)) > 0;) {
        for (long at = 0; at < got;) {
            const struct dirent64 *entry = (const void *)(entries + at);
            at += entry->d_reclen;
            struct stat status;
            if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0 ||
                fstatat(fd, entry->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0)
                continue;
            size->files++;
            if (S_ISDIR(status.st_mode))
                measure(fd, entry->d_name, size);
            else
                size->bytes += (uint64_t)status.st_size;
        }
    }
    close(fd);
}

bool folder_is_overfull(const Tracee *tracee) {
    const Run *run = tracee->run;
    const Setup *setup = &run->launcher->setup;
    const uint64_t most = run->request.caps.folder_bytes;
    if (!most || (setup->trace && setup->filtered && !tracee->write_opens))
        return false;
    FolderSize size = {0};
    measure(AT_FDCWD, run->folder, &size);
    /* What it has written in all bounds the files that it has removed but still holds open. */
    const uint64_t written = bytes_written_by(tracee->child);
    return size.bytes > most || size.files > MOST_FOLDER_FILES ||
           written > 4 * (most + run->request.caps.file_bytes) + run->reply.outcome.error_bytes;
}
