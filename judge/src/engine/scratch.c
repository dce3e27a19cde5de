#include "engine/scratch.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/file.h"

#define PREFIX "judge-scratch-"
#define PATTERN PREFIX "XXXXXX"

static bool suits(const char *folder, uint64_t least_free) {
    struct statvfs system;
    return folder && folder[0] && access(folder, W_OK | X_OK) == 0 &&
           statvfs(folder, &system) == 0 && !(system.f_flag & ST_NOEXEC) &&
           (uint64_t)system.f_bavail * system.f_frsize >= least_free;
}

static const char *choose_parent(void) {
    const char *named = getenv("TMPDIR");
    if (suits(named, 0))
        return named;
    if (suits("/dev/shm", 2048 * MIB))
        return "/dev/shm";
    const char *const others[] = {"/tmp", "/var/tmp", getenv("XDG_RUNTIME_DIR"), getenv("HOME")};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (suits(others[i], 0))
            return others[i];
    return NULL;
}

/* A locked descriptor if the folder is ours, still there, and held by nobody; else -1. */
static int take_lock(const char *path) {
    int fd = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    struct stat status;
    if (fd >= 0 && (flock(fd, LOCK_EX | LOCK_NB) != 0 || fstat(fd, &status) != 0 ||
                    status.st_uid != geteuid() || status.st_nlink == 0))
        fd_close(&fd);
    return fd;
}

static void remove_abandoned(const char *parent) {
    DIR *folder = opendir(parent);
    if (!folder)
        return;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (!starts_with(entry->d_name, PREFIX) || strlen(entry->d_name) != strlen(PATTERN))
            continue;
        AUTO_FREE char *path = path_join(parent, entry->d_name);
        AUTO_CLOSE int lock = take_lock(path);
        if (lock >= 0)
            tree_remove(path);
    }
    closedir(folder);
}

bool scratch_open(Scratch *scratch, Error *error) {
    *scratch = (Scratch){0};
    const char *chosen = choose_parent();
    AUTO_FREE char *parent = chosen ? realpath(chosen, NULL) : NULL;
    if (!parent)
        return fail_judge(error, "no folder to work in: set TMPDIR to one that is writable and "
                                 "allows executables");
    remove_abandoned(parent);
    /* Another judge may take a folder for abandoned before we have locked it. */
    for (int attempt = 0; attempt < 8; attempt++) {
        AUTO_FREE char *path = path_join(parent, PATTERN);
        if (!mkdtemp(path))
            break;
        const int lock = take_lock(path), failure = errno;
        if (lock >= 0) {
            *scratch = (Scratch){xstrdup(path), .lock = lock};
            return true;
        }
        rmdir(path);
        errno = failure;
    }
    return fail_system(error, "cannot make a scratch folder in %s", parent);
}

char *scratch_new_folder(Scratch *scratch, Error *error) {
    char *path = xasprintf("%s/%08u", scratch->path, scratch->folders++);
    if (mkdir(path, 0700) == 0)
        return path;
    fail_system(error, "cannot make the folder %s", path);
    free(path);
    return NULL;
}

void scratch_release(char **folder) {
    if (*folder)
        tree_remove(*folder);
    free(*folder);
    *folder = NULL;
}

void scratch_close(Scratch *scratch) {
    if (!scratch->path)
        return;
    tree_remove(scratch->path);
    close(scratch->lock);
    free(scratch->path);
    *scratch = (Scratch){0};
}
