/* The launcher's set-up and its loop over requests. */
#include <errno.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <linux/filter.h>
#include <linux/futex.h>
#include <linux/seccomp.h>
#include <linux/securebits.h>
#include <sched.h>
#include <signal.h>
#include <stdalign.h>
#include <string.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/uio.h>

#include "sandbox/embedded/launcher.h"

typedef struct {
    Run run;
    char strings[MOST_STRING_BYTES];
    char *pointers[MOST_STRINGS + 2];
    alignas(16) char child_stack[32 * 1024];
} LauncherMemory;

static void close_inherited(void) {
#ifdef SYS_close_range
    if (syscall(SYS_close_range, LAUNCHER_SOCKET + 1, ~0U, 0) == 0)
        return;
#endif
    const long most = sysconf(_SC_OPEN_MAX);
    for (int fd = LAUNCHER_SOCKET + 1; fd < most && fd < 1 << 20; fd++)
        close(fd);
}

static bool drop_privileges(void) {
    /* Root regains capabilities at exec unless these go too. Others may not make the calls. */
    prctl(PR_SET_SECUREBITS, SECBIT_NOROOT | SECBIT_NOROOT_LOCKED);
    for (long capability = 0; prctl(PR_CAPBSET_DROP, capability) == 0;)
        capability++;
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    const struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = {{0}};
    return (syscall(SYS_capset, &header, none) == 0 || geteuid() != 0) &&
           prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L) == 0;
}

static bool load_filter(struct sock_filter *code, size_t bytes) {
    const struct sock_fprog program = {(unsigned short)(bytes / sizeof *code), code};
    /* Without the flag, older kernels slow a filtered program down against speculation. */
    const long load = SECCOMP_SET_MODE_FILTER;
    return syscall(SYS_seccomp, load, SECCOMP_FILTER_FLAG_SPEC_ALLOW, &program) == 0 ||
           syscall(SYS_seccomp, load, 0L, &program) == 0;
}

static bool set_up(Launcher *launcher) {
    close_inherited();
    struct sock_filter code[MOST_FILTER_BYTES / sizeof(struct sock_filter)];
    struct iovec parts[] = {{&launcher->setup, sizeof launcher->setup}, {code, sizeof code}};
    const ssize_t got = readv(LAUNCHER_SOCKET, parts, 2);
    if (got < (ssize_t)sizeof launcher->setup)
        return false;
    sigset_t child_signal;
    sigemptyset(&child_signal);
    sigaddset(&child_signal, SIGCHLD);
    sigprocmask(SIG_SETMASK, &child_signal, NULL);
    launcher->pid = getpid();
    launcher->signals = signalfd(-1, &child_signal, SFD_CLOEXEC | SFD_NONBLOCK);
    personality(ADDR_NO_RANDOMIZE); /* containers may refuse it */
    prctl(PR_SET_CHILD_SUBREAPER, 1L);
    return launcher->signals >= 0 && pipe2(launcher->errors, O_CLOEXEC) == 0 &&
           fcntl(launcher->errors[0], F_SETFL, O_NONBLOCK) == 0 &&
           fcntl(LAUNCHER_SOCKET, F_SETFD, FD_CLOEXEC) == 0 && drop_privileges() &&
           (!launcher->setup.filtered || load_filter(code, (size_t)got - sizeof launcher->setup));
}

static char **take_strings(char **cursor, uint32_t count, char **pointers) {
    for (uint32_t i = 0; i < count; i++) {
        pointers[i] = *cursor;
        *cursor += strlen(*cursor) + 1;
    }
    pointers[count] = NULL;
    return pointers;
}

static bool receive(const Launcher *launcher, LauncherMemory *memory) {
    Run *run = &memory->run;
    alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof run->fds)];
    struct iovec parts[] = {{&run->request, sizeof run->request},
                            {memory->strings, sizeof memory->strings}};
    struct msghdr message = {.msg_iov = parts,
                             .msg_iovlen = 2,
                             .msg_control = control,
                             .msg_controllen = sizeof control};
    if (TRUSTED(launcher, SYS_recvmsg, LAUNCHER_SOCKET, &message, MSG_CMSG_CLOEXEC) <= 0 ||
        (message.msg_flags & (MSG_TRUNC | MSG_CTRUNC)) || !CMSG_FIRSTHDR(&message))
        return false;
    const unsigned char *sent = CMSG_DATA(CMSG_FIRSTHDR(&message));
    const bool present[FD_COUNT] = {true, true, run->request.has_ruleset, run->request.has_extra};
    for (int i = 0; i < FD_COUNT; i++) {
        run->fds[i] = -1;
        if (present[i]) {
            memcpy(&run->fds[i], sent, sizeof(int));
            sent += sizeof(int);
        }
    }
    run->executable = memory->strings;
    char *cursor = memory->strings + strlen(memory->strings) + 1;
    run->folder = cursor;
    cursor += strlen(cursor) + 1;
    run->arguments = take_strings(&cursor, run->request.argument_count, memory->pointers);
    run->environment = take_strings(&cursor, run->request.environment_count,
                                    memory->pointers + run->request.argument_count + 1);
    run->launcher = launcher;
    run->reply = (LauncherReply){0};
    run->kept_errors = 0;
    atomic_store(&run->attached, !launcher->setup.trace);
    return true;
}

static void attach(const Launcher *launcher, Run *run, pid_t child) {
    long options = PTRACE_O_EXITKILL | PTRACE_O_TRACESECCOMP | PTRACE_O_TRACESYSGOOD |
                   PTRACE_O_TRACECLONE | PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK;
    if (!launcher->setup.filtered)
        options |= PTRACE_O_TRACEEXEC;
    if (TRUSTED(launcher, SYS_ptrace, PTRACE_SEIZE, child, 0, options) != 0) {
        run->reply.failed_step = CHILD_TRACE;
        run->reply.failed_errno = errno;
        TRUSTED(launcher, SYS_kill, child, SIGKILL);
        return;
    }
    atomic_store(&run->attached, 1);
    syscall(SYS_futex, &run->attached, FUTEX_WAKE_PRIVATE, 1, NULL);
}

static bool serve(const Launcher *launcher, LauncherMemory *memory) {
    Run *run = &memory->run;
    const pid_t child =
        clone(child_main, memory->child_stack + sizeof memory->child_stack, CLONE_VM | SIGCHLD, run,
              (pid_t *)(uintptr_t)launcher->setup.secret); // NOLINT(performance-no-int-to-ptr)
    if (child < 0)
        run->reply = (LauncherReply){.failed_step = CHILD_START, .failed_errno = errno};
    else if (launcher->setup.trace)
        attach(launcher, run, child);
    /* At once: an interactor must see the end of its pipe when the program ends. */
    for (int i = 0; i < FD_COUNT; i++)
        if (run->fds[i] >= 0)
            close(run->fds[i]);
    const bool announced =
        !run->request.announce || write(LAUNCHER_SOCKET, &child, sizeof child) == sizeof child;
    if ((child >= 0 && !watch(run, child)) || !announced)
        return false;
    const struct iovec parts[] = {{&run->reply, sizeof run->reply},
                                  {run->errors, run->kept_errors}};
    return writev(LAUNCHER_SOCKET, parts, 2) > 0;
}

int main(void) {
    Launcher launcher;
    /* Left uninitialised: each page touched here counts towards a child's peak. */
    LauncherMemory memory;
    if (!set_up(&launcher))
        return 1;
    while (receive(&launcher, &memory) && serve(&launcher, &memory))
        continue;
    return 0;
}
