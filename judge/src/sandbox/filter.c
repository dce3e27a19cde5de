#include "sandbox/filter.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/socket.h>

#include "base/file.h"
#include "sandbox/landlock.h"
#include "sandbox/protocol.h"

/* Calls go by name, so that each architecture gets those that it has. */

/* These touch only the process itself, or descriptors and paths that Landlock guards. */
static const char harmless[] =
    "read write readv writev pread64 pwrite64 preadv pwritev lseek close dup dup2 dup3 fsync "
    "fdatasync ftruncate fadvise64 fstat stat lstat newfstatat statx statfs fstatfs access "
    "faccessat faccessat2 readlink readlinkat getdents getdents64 getcwd chdir fchdir umask "
    "brk munmap mremap mprotect msync mincore exit exit_group arch_prctl set_tid_address "
    "set_robust_list rseq futex restart_syscall sched_yield sched_getaffinity sched_getparam "
    "sched_getscheduler sched_get_priority_max sched_get_priority_min getcpu getpriority "
    "rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait "
    "sigaltstack alarm setitimer getitimer pause nanosleep clock_nanosleep poll ppoll select "
    "pselect6 time times gettimeofday clock_gettime clock_getres getrusage getrlimit setrlimit "
    "getrandom sysinfo uname getpid getppid gettid getpgrp getpgid getsid getuid geteuid getgid "
    "getegid getresuid getresgid getgroups wait4 waitid madvise riscv_flush_icache";

/* Libraries try these, and go on another way. */
static const char absent[] =
    "clone3 openat2 close_range membarrier mlock mlock2 mlockall munlock "
    "munlockall sendfile copy_file_range get_mempolicy set_mempolicy mbind "
    "epoll_create epoll_create1 riscv_hwprobe sched_setaffinity";

static const char process_calls[] = "fork vfork execveat pipe pipe2 clone execve";
static const char signal_calls[] = "kill tkill tgkill";
static const char removing_calls[] = "unlink unlinkat rename renameat renameat2 rmdir";
static const char compiler_calls[] = "mkdir mkdirat fallocate";
/* A linker marks its output executable. Landlock does not guard modes, so the call only pretends,
 * and the judge sets the mode. */
static const char pretended_calls[] = "chmod fchmod fchmodat utimensat flock";

typedef struct {
    scmp_filter_ctx context;
    uint64_t secret;
    uint32_t forbid; /* the default action */
    int failure;     /* libseccomp's first, as a negative errno */
} FilterBuilder;

typedef struct scmp_arg_cmp ArgumentTest;

static ArgumentTest equals(unsigned argument, uint64_t value) {
    return (ArgumentTest){argument, SCMP_CMP_EQ, value, 0};
}

static ArgumentTest masked(unsigned argument, uint64_t mask, uint64_t value) {
    return (ArgumentTest){argument, SCMP_CMP_MASKED_EQ, mask, value};
}

/* Rules for one call must not overlap unless they agree. */
static void add_rules(FilterBuilder *builder, uint32_t action, const char *names, unsigned count,
                      const ArgumentTest *conditions) {
    Str rest = str_of(names), name;
    while (action != builder->forbid && str_next(&rest, ' ', &name)) {
        AUTO_FREE char *text = xstrndup(name.data, name.len);
        const int number = seccomp_syscall_resolve_name(text);
        if (number >= 0 && !builder->failure)
            builder->failure =
                seccomp_rule_add_array(builder->context, action, number, count, conditions);
    }
}

#define ALWAYS(builder, action, names) add_rules(builder, action, names, 0, NULL)
#define WHEN(builder, action, names, ...)                                                          \
    add_rules(builder, action, names, COUNT_OF(((ArgumentTest[]){__VA_ARGS__})),                   \
              (ArgumentTest[]){__VA_ARGS__})

static const uint32_t ALLOW = SCMP_ACT_ALLOW;

/* `action` for programs, while the launcher's own use passes. */
static void share_with_launcher(FilterBuilder *builder, uint32_t action, const char *names) {
    if (action == ALLOW) {
        ALWAYS(builder, ALLOW, names);
        return;
    }
    WHEN(builder, ALLOW, names, equals(SECRET_ARGUMENT, builder->secret));
    WHEN(builder, action, names, {SECRET_ARGUMENT, SCMP_CMP_NE, builder->secret, 0});
}

/* Before Landlock ABI 3, opening with O_TRUNC but not for writing empties any readable file. */
static void rule_opening(FilterBuilder *builder, const char *name, unsigned flags,
                         uint32_t writing) {
    const uint64_t mask = O_ACCMODE | O_TRUNC | O_CREAT;
    for (uint64_t value = 0; value <= mask; value++) {
        if (value & ~mask)
            continue;
        const bool writes = (value & O_ACCMODE) == O_WRONLY || (value & O_ACCMODE) == O_RDWR;
        const uint32_t action = value == O_RDONLY            ? ALLOW
                                : writes || value == O_CREAT ? writing
                                                             : SCMP_ACT_ERRNO(EACCES);
        WHEN(builder, action, name, masked(flags, mask, value));
    }
}

static void rule_descriptors(FilterBuilder *builder) {
    /* The rest can resize a pipe, lock a file, or aim signals at another process. */
    static const unsigned commands[] = {F_DUPFD, F_GETFD, F_SETFD, F_GETFL, F_DUPFD_CLOEXEC};
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        WHEN(builder, ALLOW, "fcntl", equals(1, commands[i]));
    WHEN(builder, ALLOW, "fcntl", equals(1, F_SETFL), masked(2, O_ASYNC, 0));
    WHEN(builder, ALLOW, "ioctl", equals(1, FIONREAD));
    WHEN(builder, SCMP_ACT_ERRNO(ENOTTY), "ioctl", {1, SCMP_CMP_NE, FIONREAD, 0});
}

static void rule_mappings(FilterBuilder *builder, bool watched) {
    const uint64_t kind = MAP_ANONYMOUS | MAP_SHARED;
    WHEN(builder, ALLOW, "mmap", masked(3, kind, 0));
    WHEN(builder, ALLOW, "mmap", masked(3, kind, MAP_SHARED));
    /* Its pages would outlive a partial munmap, and so escape the cap on address space. */
    WHEN(builder, SCMP_ACT_ERRNO(EPERM), "mmap", masked(3, kind, kind));
    if (watched) /* larger ones get the default action, which the tracer lets through */
        WHEN(builder, ALLOW, "mmap", masked(3, kind, MAP_ANONYMOUS),
             masked(1, ~(uint64_t)(WATCHED_MAPPING_BYTES - 1), 0));
    else
        WHEN(builder, ALLOW, "mmap", masked(3, kind, MAP_ANONYMOUS));
}

static void rule_program(FilterBuilder *builder, unsigned policy, Layers layers) {
    const uint32_t start =
        policy & POLICY_PROCESS_IS_ERROR ? builder->forbid : SCMP_ACT_ERRNO(EPERM);
    ALWAYS(builder, start, "fork vfork execveat pipe pipe2");
    share_with_launcher(builder, start, "execve");
    const ArgumentTest not_ours = {CLONE_SECRET_ARGUMENT, SCMP_CMP_NE, builder->secret, 0};
    const uint64_t kind = CLONE_THREAD | CLONE_UNTRACED;
    WHEN(builder, ALLOW, "clone", masked(0, kind, 0),
         equals(CLONE_SECRET_ARGUMENT, builder->secret));
    WHEN(builder, start, "clone", masked(0, kind, 0), not_ours);
    WHEN(builder, policy & POLICY_THREADS ? ALLOW : start, "clone", masked(0, kind, CLONE_THREAD));
    /* abort() signals its own process. The tracer lets that through; else Landlock must tell. */
    const uint32_t untraced =
        layers.landlock_abi >= ABI_WITH_SCOPES ? ALLOW : SCMP_ACT_ERRNO(EPERM);
    share_with_launcher(builder, layers.tracing ? builder->forbid : untraced, signal_calls);
}

static void rule_compiler(FilterBuilder *builder) {
    ALWAYS(builder, ALLOW, process_calls);
    ALWAYS(builder, ALLOW, compiler_calls);
    ALWAYS(builder, SCMP_ACT_ERRNO(0), pretended_calls);
    share_with_launcher(builder, builder->forbid, signal_calls);
}

/* Java's file channels keep one end of a pair of sockets, to close descriptors with. A connected
 * stream reaches nothing else. As it starts, the JVM also looks its user up, for which the C
 * library tries a socket, and goes on without. */
static void rule_jvm(FilterBuilder *builder) {
    WHEN(builder, ALLOW, "socketpair", equals(0, AF_UNIX), equals(1, SOCK_STREAM));
    ALWAYS(builder, SCMP_ACT_ERRNO(EACCES), "socket");
}

static void add_policy(FilterBuilder *builder, unsigned policy, Layers layers) {
    const bool compiler = policy & POLICY_COMPILER;
    ALWAYS(builder, ALLOW, harmless);
    ALWAYS(builder, SCMP_ACT_ERRNO(ENOSYS), absent);
    WHEN(builder, ALLOW, "prlimit64", equals(0, 0));
    WHEN(builder, ALLOW, "prlimit64", equals(SECRET_ARGUMENT, builder->secret));
    share_with_launcher(builder, builder->forbid,
                        "recvmsg ptrace setpgid landlock_add_rule landlock_restrict_self");
    share_with_launcher(builder, SCMP_ACT_ERRNO(EINVAL), "prctl");
    /* The tracer lets a program's openings through, and sees which are refused. */
    const uint32_t writing = policy & POLICY_NO_WRITING    ? SCMP_ACT_ERRNO(EACCES)
                             : layers.tracing && !compiler ? builder->forbid
                                                           : ALLOW;
    rule_opening(builder, "open", 1, writing);
    rule_opening(builder, "openat", 2, writing);
    ALWAYS(builder, writing, "creat");
    if (compiler || layers.landlock_abi > 0)
        ALWAYS(builder, ALLOW, removing_calls);
    rule_descriptors(builder);
    if (policy & POLICY_JVM)
        rule_jvm(builder);
    rule_mappings(builder, layers.tracing && !compiler);
    if (compiler)
        rule_compiler(builder);
    else
        rule_program(builder, policy, layers);
}

bool filter_compile(unsigned policy, Layers layers, uint64_t secret, Buf *code, Error *error) {
    const uint32_t stop = layers.tracing ? SCMP_ACT_TRACE(0) : SCMP_ACT_KILL_PROCESS;
    const uint32_t forbid = policy & POLICY_COMPILER ? SCMP_ACT_ERRNO(EPERM) : stop;
    FilterBuilder builder = {seccomp_init(forbid), secret, forbid, 0};
    if (!builder.context)
        return fail_judge(error, "libseccomp cannot make a filter on this kernel");
    builder.failure = seccomp_attr_set(builder.context, SCMP_FLTATR_ACT_BADARCH, forbid);
    seccomp_attr_set(builder.context, SCMP_FLTATR_CTL_OPTIMIZE, 2); /* a tree, not a list */
    add_policy(&builder, policy, layers);
    AUTO_CLOSE int fd = memfd_create("filter", MFD_CLOEXEC);
    if (!builder.failure)
        builder.failure = fd < 0 ? -errno : seccomp_export_bpf(builder.context, fd);
    seccomp_release(builder.context);
    errno = -builder.failure;
    return (!builder.failure && fd_read_at(fd, 0, MOST_FILTER_BYTES, code)) ||
           fail_system(error, "cannot make the system-call filter");
}

uint32_t filter_native_arch(void) {
    return seccomp_arch_native();
}

char *forbidden_call_name(const Outcome *outcome) {
    if (outcome->foreign_call)
        return xstrdup("32-bit system call");
    if (outcome->code < 0)
        return NULL;
    char *name = seccomp_syscall_resolve_num_arch(SCMP_ARCH_NATIVE, outcome->code);
    return name ? name : xasprintf("number %d", outcome->code);
}

bool call_starts_process(const char *name) {
    return str_among(str_of(name), process_calls);
}
