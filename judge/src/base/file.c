#include "base/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <inttypes.h>
#include <sodium.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"

enum { BLOCK = 64 * 1024 };

void fd_close(int *fd) {
    const int saved = errno;
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
    errno = saved;
}

bool fd_write(int fd, Str bytes) {
    while (bytes.len) {
        const ssize_t written = TEMP_FAILURE_RETRY(write(fd, bytes.data, bytes.len));
        if (written < 0)
            return false;
        bytes = str_slice(bytes, (size_t)written, SIZE_MAX);
    }
    return true;
}

bool fd_read_at(int fd, uint64_t offset, size_t most, Buf *out) {
    while (most) {
        const size_t want = MIN(most, BLOCK);
        char *room = buf_reserve(out, want);
        const ssize_t got = TEMP_FAILURE_RETRY(pread(fd, room, want, (off_t)offset));
        if (got <= 0)
            return got == 0;
        buf_commit(out, (size_t)got);
        offset += (uint64_t)got;
        most -= (size_t)got;
    }
    return true;
}

bool fd_copy(int from, int to) {
    off_t offset = 0;
    ssize_t sent;
    do
        sent = TEMP_FAILURE_RETRY(sendfile(to, from, &offset, 64 * MIB));
    while (sent > 0);
    if (sent == 0 || (errno != EINVAL && errno != ENOSYS))
        return sent == 0;
    /* Some file systems cannot splice. */
    AUTO(buf_free) Buf block = {0};
    do {
        offset += (off_t)block.len;
        buf_truncate(&block, 0);
        if (!fd_read_at(from, (uint64_t)offset, BLOCK, &block) || !fd_write(to, buf_str(&block)))
            return false;
    } while (block.len);
    return true;
}

int fd_in_memory(Str bytes, Error *error) {
    int fd = memfd_create("judge", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    if (fd < 0 || (bytes.len && (!fd_write(fd, bytes) || lseek(fd, 0, SEEK_SET) != 0))) {
        fail_system(error, "cannot make a file in memory");
        fd_close(&fd);
    }
    return fd;
}

bool is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

int file_open(const char *path, uint64_t *size, Error *error) {
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    struct stat status;
    if (fd < 0 || fstat(fd, &status) != 0) {
        fail_errno(error, "cannot read %s", path);
    } else if (!S_ISREG(status.st_mode)) {
        fail_user(error,
                  S_ISDIR(status.st_mode) ? N_("cannot read %s: it is a folder")
                                          : N_("cannot read %s: it is not a regular file"),
                  path);
    } else {
        if (size)
            *size = (uint64_t)status.st_size;
        return fd;
    }
    fd_close(&fd);
    return -1;
}

bool file_read(const char *path, size_t most, Buf *out, Error *error) {
    uint64_t size;
    AUTO_CLOSE int fd = file_open(path, &size, error);
    if (fd < 0)
        return false;
    if (size > most)
        return fail_user(error, "%s has %" PRIu64 " bytes, and the limit is %zu", path, size, most);
    /* Files under /proc state a size of 0. */
    return fd_read_at(fd, 0, size ? (size_t)size : most, out) ||
           fail_errno(error, "cannot read %s", path);
}

bool file_read_text(const char *path, size_t most, Buf *out, Error *error) {
    AUTO(buf_free) Buf raw = {0};
    if (!file_read(path, most, &raw, error))
        return false;
    text_decode(out, buf_str(&raw));
    return true;
}

bool file_write(const char *path, Str bytes, Error *error) {
    NewFile file;
    if (!new_file_open(&file, path, error))
        return false;
    if (bytes.len)
        fwrite(bytes.data, 1, bytes.len, file.stream);
    return new_file_commit(&file, error);
}

bool file_create(const char *path, Str bytes, Error *error) {
    AUTO_CLOSE int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOFOLLOW, 0600);
    return (fd >= 0 && fd_write(fd, bytes)) || fail_system(error, "cannot write %s", path);
}

bool file_copy(const char *from, const char *to, Error *error) {
    AUTO_CLOSE int source = file_open(from, NULL, error);
    AUTO(new_file_discard) NewFile file = {0};
    if (source < 0 || !new_file_open(&file, to, error))
        return false;
    if (!fd_copy(source, fileno(file.stream)))
        return fail_errno(error, "cannot write %s", to);
    return new_file_commit(&file, error);
}

bool new_file_open(NewFile *file, const char *path, Error *error) {
    *file = (NewFile){0};
    uint64_t nonce;
    randombytes_buf(&nonce, sizeof nonce);
    AUTO_FREE char *folder = path_folder(path);
    AUTO_FREE char *temporary = xasprintf("%s/.new-%016" PRIx64, folder, nonce);
    FILE *stream = fopen(temporary, "wxe");
    if (!stream) {
        fail_errno(error, "cannot write %s", path);
        return false;
    }
    struct stat old;
    if (stat(path, &old) == 0 && S_ISREG(old.st_mode))
        fchmod(fileno(stream), old.st_mode & 0777);
    *file = (NewFile){stream, xstrdup(path), xstrdup(temporary)};
    return true;
}

bool new_file_commit(NewFile *file, Error *error) {
    bool whole = !ferror(file->stream);
    whole &= fclose(file->stream) == 0;
    file->stream = NULL;
    whole = whole && rename(file->temporary, file->path) == 0;
    if (!whole) {
        fail_errno(error, "cannot write %s", file->path);
        unlink(file->temporary);
    }
    new_file_discard(file);
    return whole;
}

void new_file_discard(NewFile *file) {
    if (file->stream) {
        fclose(file->stream);
        unlink(file->temporary);
    }
    free(file->path);
    free(file->temporary);
    *file = (NewFile){0};
}

bool folder_make(const char *path, Error *error) {
    if (mkdir(path, 0777) == 0)
        return true;
    if (errno == ENOENT && strchr(path, '/')) {
        AUTO_FREE char *parent = path_folder(path);
        if (!folder_make(parent, error))
            return false;
        if (mkdir(path, 0777) == 0)
            return true;
    }
    return (errno == EEXIST && is_folder(path)) ||
           fail_errno(error, "cannot make the folder %s", path);
}

bool folder_list(const char *path, Arena *arena, Words *names, Error *error) {
    *names = (Words){0};
    DIR *folder = opendir(path);
    if (!folder)
        return fail_errno(error, "cannot list %s", path);
    for (const struct dirent *entry; (errno = 0, entry = readdir(folder));)
        if (!streq(entry->d_name, ".") && !streq(entry->d_name, ".."))
            ARENA_PUSH(arena, names, arena_strdup(arena, entry->d_name));
    const bool whole = errno == 0 || fail_errno(error, "cannot list %s", path);
    closedir(folder);
    words_sort(*names);
    return whole;
}

bool entry_is_known(const FolderEntry *entry, Error *error) {
    errno = entry->failure;
    return !entry->failure || fail_errno(error, "cannot read %s", entry->path);
}

static bool visit_folder(const FolderEntry *folder, Visitor *visitor, void *context, Error *error) {
    AUTO(arena_free) Arena local = {0};
    Words names;
    if (!folder_list(folder->path, &local, &names, error))
        return false;
    for (size_t i = 0; i < names.count; i++) {
        AUTO_FREE char *path = path_join(folder->path, names.items[i]);
        FolderEntry entry = {.path = path, .name = path + strlen(path) - strlen(names.items[i])};
        if (folder->name) {
            entry.name = path + (folder->name - folder->path);
            entry.depth = folder->depth + 1;
        }
        entry.failure = lstat(path, &entry.status) == 0 ? 0 : errno;
        const Visit next = visitor(&entry, context, error);
        if (next == VISIT_FAILED || (next == VISIT_ENTER && S_ISDIR(entry.status.st_mode) &&
                                     !visit_folder(&entry, visitor, context, error)))
            return false;
    }
    return true;
}

bool folder_visit(const char *path, Visitor *visitor, void *context, Error *error) {
    return visit_folder(&(FolderEntry){.path = path}, visitor, context, error);
}

typedef struct {
    Arena *arena;
    Words *files;
} FileList;

static Visit list_file(const FolderEntry *entry, void *context, Error *error) {
    const FileList *list = context;
    if (*path_base(entry->path) == '.')
        return VISIT_SKIP;
    if (!entry_is_known(entry, error))
        return VISIT_FAILED;
    if (S_ISREG(entry->status.st_mode) || (S_ISLNK(entry->status.st_mode) && is_file(entry->path)))
        ARENA_PUSH(list->arena, list->files, arena_strdup(list->arena, entry->path));
    return VISIT_ENTER;
}

bool folder_walk(const char *path, Arena *arena, Words *files, Error *error) {
    return folder_visit(path, list_file, &(FileList){arena, files}, error);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    remove(path);
    return 0;
}

void tree_remove(const char *path) {
    nftw(path, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}
