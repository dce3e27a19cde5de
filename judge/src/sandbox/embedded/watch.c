/* Waiting for a program: its standard error, its clocks, and its end. */
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>

#include "base/clock.h"
#include "sandbox/embedded/launcher.h"

enum {
    TICK_US = 20000,
    LEAST_WAIT_US = 500,
    /* What the tracer's work on a refused allocation is charged at, so that a program that retries
     * for ever runs out of time about as soon as any other loop. */
    REFUSAL_US = 20,
    /* A program that wrote this much in one tick may be waiting for us to empty the pipe. */
    BUSY_ERROR_BYTES = 32 * 1024,
    STARVED_FACTOR = 12,
    /* If we look later than this, we were paused or starved too, and the rest is not counted. */
    LONGEST_SLICE_US = 10 * TICK_US,
    /* A virtual machine that is paused may charge the pause to whichever program was running. */
    SUSPECT_CHARGE_US = 1000000,
};

typedef struct {
    Tracee tracee;
    uint64_t started_us;
    uint64_t sampled_us, due_us; /* the last look at the clocks, and the next */
    uint64_t cpu_us, cpu_wait_us, idle_us, watched_us, error_bytes; /* as of the last look */
    bool was_waiting;
    bool overcharged; /* much of its CPU time came while we could not look */
    bool reaped;
    int status;
    struct rusage usage;
} WatchedRun;

static void keep_last_errors(Run *run, const char *bytes, size_t length) {
    char *const last = run->errors + KEPT_ERROR_BYTES - LAST_ERROR_BYTES;
    const size_t taken = length < LAST_ERROR_BYTES ? length : LAST_ERROR_BYTES;
    memmove(last, last + taken, LAST_ERROR_BYTES - taken);
    memcpy(last + LAST_ERROR_BYTES - taken, bytes + length - taken, taken);
}

/* False once the pipe is empty. */
static bool read_errors(Run *run) {
    char spill[16 * 1024];
    const size_t room = sizeof run->errors - run->kept_errors;
    const ssize_t got =
        read(run->launcher->errors[0], room ? run->errors + run->kept_errors : spill,
             room ? room : sizeof spill);
    if (got <= 0)
        return false;
    run->reply.outcome.error_bytes += (uint64_t)got;
    if (room)
        run->kept_errors += (size_t)got;
    else
        keep_last_errors(run, spill, (size_t)got);
    return true;
}

static uint64_t cpu_time_of(pid_t pid) {
    clockid_t clock;
    struct timespec used;
    if (clock_getcpuclockid(pid, &clock) != 0 || clock_gettime(clock, &used) != 0)
        return 0;
    return (uint64_t)used.tv_sec * 1000000 + (uint64_t)used.tv_nsec / 1000;
}

/* True if the program sleeps of its own accord: not for a CPU, a disk, us, a busy partner, or
 * whoever paused it. */
static bool is_waiting(const WatchedRun *self, Sample sample) {
    const Tracee *tracee = &self->tracee;
    const Run *run = tracee->run;
    if (tracee->stopped ? tracee->disturbed : !all_threads_sleep(tracee->child, sample))
        return false;
    if (run->reply.outcome.error_bytes - self->error_bytes >= BUSY_ERROR_BYTES)
        return false;
    const pid_t partner = run->request.partner;
    return !partner || all_threads_sleep(partner, sample_process(partner));
}

static void note_charge(WatchedRun *self, uint64_t now, uint64_t cpu) {
    self->overcharged |=
        now - self->sampled_us > SUSPECT_CHARGE_US && cpu > self->cpu_us + SUSPECT_CHARGE_US;
}

/* Only what lies between two looks that both found it waiting can be idle time. */
static void advance_clocks(WatchedRun *self, uint64_t now, uint64_t cpu, bool waiting) {
    const uint64_t slice = MIN(now - self->sampled_us, LONGEST_SLICE_US);
    const uint64_t cpu_wait = waiting ? cpu_wait_of(self->tracee.child) : 0;
    const uint64_t busy = cpu - self->cpu_us + cpu_wait - self->cpu_wait_us;
    if (waiting && self->was_waiting && slice > busy)
        self->idle_us += slice - busy;
    note_charge(self, now, cpu);
    self->watched_us += slice;
    self->was_waiting = waiting;
    self->cpu_us = cpu;
    self->cpu_wait_us = cpu_wait;
    self->error_bytes = self->tracee.run->reply.outcome.error_bytes;
    self->sampled_us = now;
}

static void check_clocks(WatchedRun *self, uint64_t now) {
    Tracee *tracee = &self->tracee;
    const Caps *caps = &tracee->run->request.caps;
    const Sample sample = sample_process(tracee->child);
    const uint64_t cpu = cpu_time_of(tracee->child) + (uint64_t)tracee->refusals * REFUSAL_US;
    advance_clocks(self, now, cpu, is_waiting(self, sample));

    const uint64_t timeout = caps->busy_or_idle_us ? caps->busy_or_idle_us : caps->cpu_us;
    if (cpu > caps->cpu_us)
        tracee_end(tracee, self->overcharged ? END_STARVED : END_CPU, 0);
    else if ((caps->busy_or_idle_us && cpu + self->idle_us > caps->busy_or_idle_us) ||
             (caps->idle_us && self->idle_us > caps->idle_us))
        tracee_end(tracee, END_IDLE, 0);
    else if (caps->resident_bytes && sample.resident_bytes > caps->resident_bytes)
        tracee_end(tracee, END_RESIDENT, 0);
    else if (folder_is_overfull(tracee))
        tracee_end(tracee, END_FILE_SIZE, 1);
    else if (self->watched_us > STARVED_FACTOR * timeout)
        tracee_end(tracee, END_STARVED, 0);

    const uint64_t left = cpu < caps->cpu_us ? caps->cpu_us - cpu : 0;
    self->due_us = now + (left < TICK_US && !tracee->ended_by_us ? left + LEAST_WAIT_US : TICK_US);
}

/* Takes one event of any child; false if there was none. */
static bool reap(WatchedRun *self, pid_t which, int flags) {
    int status;
    struct rusage usage;
    const pid_t task = (pid_t)TRUSTED(self->tracee.run->launcher, SYS_wait4, which, &status,
                                      __WALL | flags, &usage);
    if (task <= 0)
        return false;
    if (WIFSTOPPED(status)) {
        tracee_on_stop(&self->tracee, task, status);
    } else if (task == self->tracee.child) {
        self->reaped = true;
        self->status = status;
        self->usage = usage;
    } else {
        tracee_on_exit(&self->tracee, task);
    }
    return true;
}

static void end_descendants(WatchedRun *self) {
    Tracee *tracee = &self->tracee;
    const Launcher *launcher = tracee->run->launcher;
    if (launcher->setup.filtered && !launcher->setup.builds)
        return; /* it could start none */
    tracee->ended_by_us = true;
    for (size_t i = 0; i < tracee->task_count; i++)
        TRUSTED(launcher, SYS_kill, tracee->tasks[i], SIGKILL);
    /* While we have a child in the group, its id cannot have passed to strangers. */
    siginfo_t info;
    while (TRUSTED(launcher, SYS_waitid, P_PGID, tracee->child, &info,
                   WEXITED | WNOHANG | WNOWAIT | __WALL) == 0) {
        TRUSTED(launcher, SYS_kill, -tracee->child, SIGKILL);
        reap(self, -tracee->child, 0);
    }
}

static uint64_t microseconds(struct timeval time) {
    return (uint64_t)time.tv_sec * 1000000 + (uint64_t)time.tv_usec;
}

static void conclude(WatchedRun *self) {
    const Tracee *tracee = &self->tracee;
    const Setup *setup = &tracee->run->launcher->setup;
    const Caps *caps = &tracee->run->request.caps;
    Outcome *outcome = &tracee->run->reply.outcome;
    const uint64_t now = now_us();
    outcome->wall_us = now - self->started_us;
    outcome->cpu_us = microseconds(self->usage.ru_utime) + microseconds(self->usage.ru_stime);
    outcome->peak_bytes = (uint64_t)self->usage.ru_maxrss * 1024;
    if (tracee->ended_by_us)
        return;
    const int number = WIFSIGNALED(self->status) ? WTERMSIG(self->status) : 0;
    const bool sees_own_signals = setup->builds || (setup->trace && setup->filtered);
    const bool killed_from_outside =
        number == SIGKILL && sees_own_signals && !tracee->killed_itself;
    outcome->code = number ? number : WEXITSTATUS(self->status);
    note_charge(self, now, outcome->cpu_us);
    if (outcome->cpu_us > caps->cpu_us)
        outcome->end = self->overcharged ? END_STARVED : END_CPU;
    else if (caps->resident_bytes && outcome->peak_bytes > caps->resident_bytes)
        outcome->end = END_RESIDENT;
    else if (killed_from_outside || (number && tracee->disturbed))
        outcome->end = END_STARVED;
    else if (number == SIGXFSZ || folder_is_overfull(tracee))
        outcome->end = END_FILE_SIZE;
    else if (number == SIGSYS && !setup->trace)
        outcome->end = END_FORBIDDEN;
    else
        outcome->end = number ? END_SIGNAL : END_EXIT;
    if (outcome->end == END_FORBIDDEN)
        outcome->code = -1;
}

bool watch(Run *run, pid_t child) {
    enum { SIGNALS, ERRORS, JUDGE };
    struct pollfd polled[] = {[SIGNALS] = {run->launcher->signals, POLLIN, 0},
                              [ERRORS] = {run->launcher->errors[0], POLLIN, 0},
                              [JUDGE] = {LAUNCHER_SOCKET, POLLIN, 0}};
    uint64_t now = now_us();
    WatchedRun self = {.tracee = {.run = run, .child = child},
                       .started_us = now,
                       .sampled_us = now,
                       .due_us = now + TICK_US};
    for (; !self.reaped; now = now_us()) {
        if (now >= self.due_us)
            check_clocks(&self, now);
        const struct timespec wait = {.tv_nsec = (long)(self.due_us - now) * 1000};
        if (ppoll(polled, 3, &wait, NULL) <= 0)
            continue;
        if (polled[ERRORS].revents)
            read_errors(run);
        if (polled[JUDGE].revents) {
            polled[JUDGE].fd = -1;
            tracee_end(&self.tracee, END_STARVED, 0);
        }
        struct signalfd_siginfo info;
        if (polled[SIGNALS].revents && read(run->launcher->signals, &info, sizeof info) > 0) {
            /* Bounded, so that a program that stops all the time still has its clocks checked. */
            int events = 0;
            while (!self.reaped && events <= 2 * MOST_TASKS && reap(&self, -1, WNOHANG))
                events++;
        }
    }
    conclude(&self);
    end_descendants(&self);
    for (int block = 0; block < 128 && read_errors(run);)
        block++;
    return polled[JUDGE].fd >= 0;
}
