#include "base/background.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LOW_PRIORITY = 10, MOST_DESCRIPTORS = 4096 };

static bool release_descriptors(int kept) {
    const int null = open("/dev/null", O_RDWR);
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (null < 0 || dup2(null, fd) < 0)
            return false;
    for (int fd = STDERR_FILENO + 1; fd < MOST_DESCRIPTORS; fd++)
        if (fd != kept)
            close(fd);
    return true;
}

bool background_fork(int kept) {
    const pid_t child = fork();
    if (child != 0) {
        while (child > 0 && waitpid(child, NULL, 0) < 0 && errno == EINTR)
            continue;
        return false;
    }
    /* It stays in our session, because the scheduler may compare priorities only within one. The
     * second fork leaves us no child to wait for. */
    if (!release_descriptors(kept) || setpgid(0, 0) != 0 ||
        setpriority(PRIO_PROCESS, 0, LOW_PRIORITY) != 0 || fork() != 0)
        _exit(0);
    return true;
}
