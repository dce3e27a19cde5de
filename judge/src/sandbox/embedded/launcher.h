/* The launcher: a small program that starts one child at a time, and watches it to its end.
 *
 * Why a process of its own: a child's peak memory starts at its parent's, and a filter loaded once
 * here is inherited for free.
 *
 *   judge --socket--> launcher --clone, sharing memory--> child --exec--> program
 *                        ^--- pipe: standard error; ptrace: signals and filtered calls ---'
 *
 * The child makes only system calls, as named steps, and leaves a failed step in the shared memory.
 * The launcher attaches before the child may exec, and in a way that causes no stop, so a program
 * that behaves never waits for its tracer. Standard input and output are files from the judge.
 * If the judge dies, the socket closes and the launcher kills the child; if the launcher dies, the
 * kernel does. */
#pragma once

#include <stdatomic.h>
#include <stddef.h>
#include <sys/syscall.h>
#include <sys/types.h>
#include <unistd.h>

#include "sandbox/protocol.h"

typedef struct {
    Setup setup;
    pid_t pid;
    int signals;   /* a signalfd for SIGCHLD */
    int errors[2]; /* one pipe serves every child, so its end never wakes us */
} Launcher;

typedef struct {
    const Launcher *launcher;
    Request request;
    int fds[FD_COUNT]; /* -1 if absent */
    const char *executable, *folder;
    char **arguments, **environment;
    atomic_int attached; /* the child waits for this before exec */
    LauncherReply reply;
    size_t kept_errors;
    char errors[KEPT_ERROR_BYTES];
} Run;

/* A system call that the filter would refuse to a program. */
#define TRUSTED(launcher, number, ...) TRUSTED_(launcher, number, __VA_ARGS__, 0, 0, 0, 0, 0)
#define TRUSTED_(launcher, number, a, b, c, d, e, ...)                                             \
    syscall(number, (long)(a), (long)(b), (long)(c), (long)(d), (long)(e), (launcher)->setup.secret)

/* The child, up to exec. `argument` is a Run. */
int child_main(void *argument);
/* Waits for the child and all that it started, and fills the outcome. False if the judge has gone.
 */
bool watch(Run *run, pid_t child);

enum { MOST_TASKS = 64 };

/* The address space that a program may have once the stacks of all its threads are added. */
static inline uint64_t address_bytes_with_threads(const Caps *caps) {
    const uint64_t usual_stack = UINT64_C(256) << 20;
    return caps->address_bytes +
           MOST_TASKS * (caps->stack_bytes > usual_stack ? caps->stack_bytes : usual_stack);
}

/* What the tracer has learnt of one run. */
typedef struct {
    Run *run;
    pid_t child;
    bool ended_by_us; /* then the outcome's `end` is set */
    bool stopped, killed_itself;
    bool disturbed; /* another process sent it a signal */
    unsigned stepped_calls, refusals, write_opens;
    pid_t opening;               /* the task whose opening of a file is being watched, or 0 */
    uint64_t opening_path;       /* the address of that path */
    uint64_t thread_stack_bytes; /* added to its cap on address space */
    size_t task_count;
    pid_t tasks[MOST_TASKS]; /* live threads and processes besides the child */
} Tracee;

/* Kills the program, and records why unless it has been ended already. */
void tracee_end(Tracee *tracee, End end, int code);
/* Deals with one ptrace stop of `task`, and lets it go on. */
void tracee_on_stop(Tracee *tracee, pid_t task, int status);
void tracee_on_exit(Tracee *tracee, pid_t task);
/* Whether the files in its folder have passed their cap. */
bool folder_is_overfull(const Tracee *tracee);

typedef struct {
    char state; /* of its first thread, as in ps; 0 if unknown */
    unsigned threads;
    uint64_t address_bytes, resident_bytes, stack_top;
} Sample;

Sample sample_process(pid_t pid);
/* True if none of its threads runs, or waits for a CPU, a disk or a signal to go on. */
bool all_threads_sleep(pid_t pid, Sample sample);
/* How long its first thread has waited for a CPU; 0 if the kernel does not say. */
uint64_t cpu_wait_of(pid_t pid);
/* To any descriptor; 0 if the kernel does not say. */
uint64_t bytes_written_by(pid_t pid);
