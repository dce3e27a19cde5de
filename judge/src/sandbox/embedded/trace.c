/* The tracer's answers to a program's stops: filtered calls, signals and new threads. */
#include <errno.h>
#include <linux/ptrace.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "sandbox/embedded/launcher.h"

enum {
    X32_BIT = 0x40000000,
    /* Without a filter every call must stop to be seen, which is slow: only the first ones do. */
    MOST_STEPPED_CALLS = 2000,
    STACK_SLACK = 128 * 1024,
};

/* A stack pointer further than this below the stack's top is garbage, not a deep frame. */
static const uint64_t DEEPEST_FRAME = UINT64_C(1) << 40;

static long trace(const Tracee *tracee, long request, pid_t task, size_t address,
                  const void *data) {
    return TRUSTED(tracee->run->launcher, SYS_ptrace, request, task, address, data);
}

static struct ptrace_syscall_info inspect(const Tracee *tracee, pid_t task) {
    struct ptrace_syscall_info info = {0};
    trace(tracee, PTRACE_GET_SYSCALL_INFO, task, sizeof info, &info);
    return info;
}

void tracee_end(Tracee *tracee, End end, int code) {
    if (!tracee->ended_by_us) {
        tracee->ended_by_us = true;
        tracee->run->reply.outcome.end = end;
        tracee->run->reply.outcome.code = code;
    }
    TRUSTED(tracee->run->launcher, SYS_kill, tracee->child, SIGKILL);
}

static void note_refusal(Tracee *tracee, uint64_t asked) {
    Outcome *outcome = &tracee->run->reply.outcome;
    tracee->refusals++;
    if (!outcome->asked_bytes)
        outcome->asked_bytes = asked;
}

/* The cap on address space as it stands; 0 if there is none. */
static uint64_t address_cap(const Tracee *tracee) {
    const Caps *caps = &tracee->run->request.caps;
    return caps->address_bytes ? caps->address_bytes + tracee->thread_stack_bytes : 0;
}

/* A thread's stack is mapped whole, however little of it is used. So the cap on address space grows
 * by as much, and the cap on resident memory counts what is used. */
static void allow_thread_stack(Tracee *tracee, uint64_t length) {
    const Launcher *launcher = tracee->run->launcher;
    struct rlimit limit;
    if (TRUSTED(launcher, SYS_prlimit64, tracee->child, RLIMIT_AS, NULL, &limit) != 0 ||
        limit.rlim_max < address_cap(tracee))
        return;
    tracee->thread_stack_bytes += MIN(length, limit.rlim_max - address_cap(tracee));
    limit.rlim_cur = address_cap(tracee);
    TRUSTED(launcher, SYS_prlimit64, tracee->child, RLIMIT_AS, &limit, NULL);
}

static void on_mapping(Tracee *tracee, uint64_t length, uint64_t flags) {
    if (!address_cap(tracee) || (flags & MAP_FIXED))
        return;
    if (flags & MAP_STACK && tracee->run->launcher->setup.threads)
        allow_thread_stack(tracee, length);
    uint64_t total;
    if (__builtin_add_overflow(sample_process(tracee->child).address_bytes, length, &total))
        total = UINT64_MAX;
    if (total > address_cap(tracee))
        note_refusal(tracee, total - tracee->thread_stack_bytes);
}

/* The signal that the call sends to the program itself, or -1. */
static int signal_to_self(const Tracee *tracee, uint64_t number, const __u64 *arguments) {
    if ((pid_t)arguments[0] != tracee->child)
        return -1;
    if (number == SYS_kill || number == SYS_tkill)
        return (int)arguments[1];
    return number == SYS_tgkill ? (int)arguments[2] : -1;
}

/* Which argument of a call that opens a file is the path; -1 for any other call. */
static int path_argument(uint64_t number) {
#ifdef SYS_open
    if (number == SYS_open || number == SYS_creat)
        return 0;
#endif
    return number == SYS_openat ? 1 : -1;
}

/* The filter shows only the openings for writing. Landlock decides on them. */
static void on_write_open(Tracee *tracee, pid_t task, uint64_t path) {
    const Launcher *launcher = tracee->run->launcher;
    struct rlimit limit;
    if (!tracee->write_opens++ && tracee->run->request.caps.folder_bytes &&
        TRUSTED(launcher, SYS_prlimit64, tracee->child, RLIMIT_FSIZE, NULL, &limit) == 0) {
        limit.rlim_cur = limit.rlim_max;
        TRUSTED(launcher, SYS_prlimit64, tracee->child, RLIMIT_FSIZE, &limit, NULL);
    }
    if (!tracee->run->reply.outcome.refused_write[0]) {
        tracee->opening = task;
        tracee->opening_path = path;
    }
}

static void on_opened(Tracee *tracee, pid_t task, int64_t result) {
    Outcome *outcome = &tracee->run->reply.outcome;
    char *path = outcome->refused_write;
    tracee->opening = 0;
    if (result != -EACCES && result != -EROFS && result != -ENOENT)
        return;
    for (size_t at = 0; at < sizeof outcome->refused_write; at += sizeof(long))
        if (trace(tracee, PTRACE_PEEKDATA, task, tracee->opening_path + at, path + at) != 0)
            break;
    path[sizeof outcome->refused_write - 1] = '\0';
    if (result == -ENOENT && path[0] != '/') /* its own mistake, and no refusal */
        path[0] = '\0';
    if (strcmp(path, "/proc/self/coredump_filter") == 0) /* the JVM tries it as it starts */
        path[0] = '\0';
}

static void on_call(Tracee *tracee, pid_t task) {
    const struct ptrace_syscall_info info = inspect(tracee, task);
    const bool filtered = info.op == PTRACE_SYSCALL_INFO_SECCOMP;
    if (info.op == PTRACE_SYSCALL_INFO_EXIT && task == tracee->opening)
        on_opened(tracee, task, info.exit.rval);
    if (!filtered && info.op != PTRACE_SYSCALL_INFO_ENTRY)
        return;
    const uint64_t number = filtered ? info.seccomp.nr : info.entry.nr;
    const __u64 *arguments = filtered ? info.seccomp.args : info.entry.args;
    const bool foreign = info.arch != tracee->run->launcher->setup.native_arch || number & X32_BIT;
    const int own_signal = foreign ? -1 : signal_to_self(tracee, number, arguments);
    if (!foreign && number == SYS_mmap) {
        on_mapping(tracee, arguments[1], arguments[3]);
    } else if (own_signal >= 0) {
        tracee->killed_itself |= own_signal == SIGKILL;
    } else if (filtered && !foreign && path_argument(number) >= 0) {
        on_write_open(tracee, task, arguments[path_argument(number)]);
    } else if (filtered) {
        tracee->run->reply.outcome.foreign_call = foreign;
        tracee_end(tracee, END_FORBIDDEN, (int)number);
    }
}

static void on_fault(Tracee *tracee, pid_t task, uint64_t address) {
    const Caps *caps = &tracee->run->request.caps;
    const Sample sample = sample_process(tracee->child);
    const uint64_t pointer = inspect(tracee, task).stack_pointer;
    const uint64_t depth = sample.stack_top - pointer;
    const bool on_stack = task == tracee->child && depth < DEEPEST_FRAME;
    const bool growing = on_stack && address + STACK_SLACK >= pointer && address < sample.stack_top;
    /* The stack may also run into the cap on address space. Then whichever took more is blamed. */
    if ((on_stack && depth > caps->stack_bytes) ||
        (growing && (depth + STACK_SLACK > caps->stack_bytes || depth > caps->address_bytes / 2)))
        tracee->run->reply.outcome.stack_overflow = true;
    else if (caps->address_bytes &&
             (growing || sample.address_bytes + WATCHED_MAPPING_BYTES > address_cap(tracee)))
        note_refusal(tracee, caps->address_bytes + 1);
}

static void on_signal(Tracee *tracee, pid_t task, int number) {
    siginfo_t info = {0};
    trace(tracee, PTRACE_GETSIGINFO, task, 0, &info);
    if (number == SIGXFSZ) /* even if the program ignores it */
        tracee_end(tracee, END_FILE_SIZE, 0);
    else if (number == SIGSEGV && info.si_code > 0)
        on_fault(tracee, task, (uintptr_t)info.si_addr);
    else if (info.si_code == SI_USER && info.si_pid != tracee->child)
        tracee->disturbed = true;
}

static void on_new_task(Tracee *tracee, pid_t parent, int event) {
    const Setup *setup = &tracee->run->launcher->setup;
    unsigned long task = 0;
    if (trace(tracee, PTRACE_GETEVENTMSG, parent, 0, &task) != 0)
        return;
    const bool allowed = event == PTRACE_EVENT_CLONE ? setup->threads : !setup->process_is_error;
    if (allowed && tracee->task_count < MOST_TASKS) {
        tracee->tasks[tracee->task_count++] = (pid_t)task;
        return;
    }
    tracee_end(tracee, END_FORBIDDEN, SYS_clone);
    TRUSTED(tracee->run->launcher, SYS_kill, task, SIGKILL);
}

void tracee_on_exit(Tracee *tracee, pid_t task) {
    for (size_t i = 0; i < tracee->task_count; i++)
        if (tracee->tasks[i] == task)
            tracee->tasks[i] = tracee->tasks[--tracee->task_count];
}

void tracee_on_stop(Tracee *tracee, pid_t task, int status) {
    const Launcher *launcher = tracee->run->launcher;
    const int event = status >> 16, number = WSTOPSIG(status);
    long deliver = 0;
    tracee->stopped = event == PTRACE_EVENT_STOP && number != SIGTRAP;
    if (event == PTRACE_EVENT_SECCOMP || number == (SIGTRAP | 0x80)) {
        on_call(tracee, task);
    } else if (event == PTRACE_EVENT_FORK || event == PTRACE_EVENT_VFORK ||
               event == PTRACE_EVENT_CLONE) {
        on_new_task(tracee, task, event);
    } else if (event == 0) {
        on_signal(tracee, task, number);
        deliver = number;
    }
    const bool step = launcher->setup.filtered ? task == tracee->opening
                                               : tracee->stepped_calls++ < 2 * MOST_STEPPED_CALLS;
    const long resume = tracee->stopped ? PTRACE_LISTEN : step ? PTRACE_SYSCALL : PTRACE_CONT;
    if (tracee->ended_by_us) /* a refused call must never go on, whatever task made it */
        TRUSTED(launcher, SYS_kill, task, SIGKILL);
    else
        TRUSTED(launcher, SYS_ptrace, resume, task, 0, deliver);
}
