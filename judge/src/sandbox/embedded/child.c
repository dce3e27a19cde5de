/* The steps between clone and exec. The child shares the launcher's memory, so only system calls.
 */
#include <errno.h>
#include <fcntl.h>
#include <linux/futex.h>
#include <signal.h>
#include <sys/param.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <time.h>

#include "sandbox/embedded/launcher.h"
#include "sandbox/landlock.h"

enum { PROGRAM_DESCRIPTORS = 64, COMPILER_DESCRIPTORS = 1024, PENDING_SIGNALS = 1024 };
/* Less than any limit on idle time, so that the wait never becomes a TLE. */
enum { MOST_BUSY_MS = 400 };

static bool tie_to_launcher(const Run *run) {
    const Launcher *launcher = run->launcher;
    const uint64_t no_signals = 0;
    return TRUSTED(launcher, SYS_prctl, PR_SET_PDEATHSIG, SIGKILL) == 0 &&
           getppid() == launcher->pid && TRUSTED(launcher, SYS_setpgid, 0, 0) == 0 &&
           syscall(SYS_rt_sigprocmask, SIG_SETMASK, &no_signals, NULL, sizeof no_signals) == 0;
}

static bool place_descriptors(const Run *run) {
    const int errors = run->request.merge_errors ? run->fds[FD_OUTPUT] : run->launcher->errors[1];
    /* An earlier program may have made the shared pipe non-blocking. */
    return dup2(run->fds[FD_INPUT], 0) == 0 && dup2(run->fds[FD_OUTPUT], 1) == 1 &&
           dup2(errors, 2) == 2 && fcntl(2, F_SETFL, 0) == 0 &&
           (run->fds[FD_EXTRA] < 0 || dup2(run->fds[FD_EXTRA], 3) == 3);
}

static bool enter_folder(const Run *run) {
    return chdir(run->folder) == 0;
}

static bool restrict_files(const Run *run) {
    const int ruleset = run->fds[FD_RULESET];
    if (ruleset < 0)
        return true;
    if (run->request.own_proc) {
        const bool all = run->request.own_proc == OWN_PROC_ALL;
        const PathBeneath rule = {RIGHT_READ_FILE | (all ? RIGHT_READ_DIR : 0U),
                                  open(all ? "/proc/self" : "/proc/self/maps", O_PATH | O_CLOEXEC)};
        if (rule.fd >= 0 &&
            TRUSTED(run->launcher, CALL_ADD_RULE, ruleset, RULE_PATH_BENEATH, &rule, 0) != 0)
            return false;
    }
    return TRUSTED(run->launcher, CALL_RESTRICT_SELF, ruleset, 0) == 0;
}

/* A hard limit that is already lower stays; the judge knows, and does not blame the program. */
static bool cap(unsigned resource, uint64_t value) {
    /* SIGXCPU before SIGKILL, so that the cause shows even in a compiler's own child. */
    struct rlimit limit = {value, value + (resource == RLIMIT_CPU)};
    if (setrlimit(resource, &limit) == 0)
        return true;
    if (getrlimit(resource, &limit) != 0)
        return false;
    limit.rlim_cur = limit.rlim_max;
    return setrlimit(resource, &limit) == 0;
}

/* The tracer raises the cap for each thread's stack. One that cannot see every mapping is too late
 * for that, so then the room is there from the start. */
static bool cap_addresses(const Run *run) {
    const Caps *caps = &run->request.caps;
    const Setup *setup = &run->launcher->setup;
    if (!caps->address_bytes || !setup->threads)
        return cap(RLIMIT_AS, caps->address_bytes ? caps->address_bytes : RLIM_INFINITY);
    struct rlimit limit;
    if (!cap(RLIMIT_AS, address_bytes_with_threads(caps)) || getrlimit(RLIMIT_AS, &limit) != 0)
        return false;
    limit.rlim_cur = caps->address_bytes;
    return !setup->trace || !setup->filtered || setrlimit(RLIMIT_AS, &limit) == 0;
}

/* One byte more than the cap, so that a short write cannot hide an output that passed it. The same
 * limit binds the files in its folder, so the tracer raises it when the program opens one. */
static bool cap_file_size(const Run *run) {
    const Caps *caps = &run->request.caps;
    const Setup *setup = &run->launcher->setup;
    struct rlimit limit;
    if (!cap(RLIMIT_FSIZE, MAX(caps->file_bytes, caps->folder_bytes) + 1))
        return false;
    if (!caps->folder_bytes || !setup->trace || !setup->filtered)
        return true;
    if (getrlimit(RLIMIT_FSIZE, &limit) != 0)
        return false;
    limit.rlim_cur = MIN(caps->file_bytes + 1, limit.rlim_max);
    return setrlimit(RLIMIT_FSIZE, &limit) == 0;
}

static bool set_limits(const Run *run) {
    const Caps *caps = &run->request.caps;
    const Setup *setup = &run->launcher->setup;
    /* The launcher stops a program at its limit. Whole seconds are only the backstop. */
    const uint64_t seconds = caps->cpu_us / 1000000 + (setup->builds ? 1 : 2);
    const bool unguarded = !setup->filtered && !setup->builds && !setup->threads &&
                           !(setup->trace && setup->process_is_error);
    return cap(RLIMIT_CPU, seconds) && cap_file_size(run) && cap(RLIMIT_STACK, caps->stack_bytes) &&
           cap(RLIMIT_CORE, 0) && cap_addresses(run) &&
           cap(RLIMIT_NOFILE, setup->builds ? COMPILER_DESCRIPTORS : PROGRAM_DESCRIPTORS) &&
           cap(RLIMIT_SIGPENDING, PENDING_SIGNALS) && (!unguarded || cap(RLIMIT_NPROC, 0));
}

static bool execute(const Run *run) {
    while (!atomic_load(&run->attached))
        syscall(SYS_futex, &run->attached, FUTEX_WAIT_PRIVATE, 0, NULL);
    /* A launcher that the judge starts while it writes a program holds that file open until its own
     * exec, and till then the kernel will not run the program. */
    for (int waited_ms = 0;; waited_ms++) {
        TRUSTED(run->launcher, SYS_execve, run->executable, run->arguments, run->environment);
        if (errno != ETXTBSY || waited_ms == MOST_BUSY_MS)
            return false;
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
}

int child_main(void *argument) {
    static const struct {
        ChildStep step;
        bool (*take)(const Run *);
    } steps[] = {
        {CHILD_START, tie_to_launcher}, {CHILD_DESCRIPTORS, place_descriptors},
        {CHILD_FOLDER, enter_folder},   {CHILD_LANDLOCK, restrict_files},
        {CHILD_LIMITS, set_limits},     {CHILD_EXEC, execute},
    };
    Run *run = argument;
    size_t at = 0;
    while (steps[at].take(run))
        at++;
    run->reply.failed_errno = errno;
    run->reply.failed_step = steps[at].step;
    _exit(127);
}
