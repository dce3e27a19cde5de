/* A look at a live process. */
#include <dirent.h>
#include <fcntl.h>
#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sandbox/embedded/launcher.h"

/* Fields of /proc/PID/stat, numbered as in proc(5). */
enum {
    FIELD_STATE = 3,
    FIELD_THREADS = 20,
    FIELD_ADDRESS_BYTES = 23,
    FIELD_RESIDENT_PAGES = 24,
    FIELD_STACK_TOP = 28
};

/* Leaves `text` empty if the file cannot be read. */
static void read_proc(pid_t pid, const char *name, char *text, size_t size) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/%s", pid, name);
    const int fd = open(path, O_RDONLY | O_CLOEXEC);
    const ssize_t length = fd < 0 ? 0 : read(fd, text, size - 1);
    if (fd >= 0)
        close(fd);
    text[length > 0 ? length : 0] = '\0';
}

Sample sample_process(pid_t pid) {
    char text[1024];
    read_proc(pid, "stat", text, sizeof text);
    Sample sample = {0};
    const char *at = strrchr(text, ')'); /* the name before it may hold anything */
    for (int field = FIELD_STATE; at && field <= FIELD_STACK_TOP && (at = strchr(at, ' '));
         field++) {
        const uint64_t value = strtoull(++at, NULL, 10);
        if (field == FIELD_STATE)
            sample.state = *at;
        else if (field == FIELD_THREADS)
            sample.threads = (unsigned)value;
        else if (field == FIELD_ADDRESS_BYTES)
            sample.address_bytes = value;
        else if (field == FIELD_RESIDENT_PAGES)
            sample.resident_bytes = value * (uint64_t)getpagesize();
        else if (field == FIELD_STACK_TOP)
            sample.stack_top = value;
    }
    return sample;
}

static bool is_asleep(char state) {
    return !state || state == 'S' || state == 'Z' || state == 'X';
}

bool all_threads_sleep(pid_t pid, Sample sample) {
    bool asleep = is_asleep(sample.state);
    if (!asleep || sample.threads <= 1)
        return asleep;
    char path[32];
    snprintf(path, sizeof path, "/proc/%d/task", pid);
    const int fd = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    /* Not readdir: its buffer would count towards the peak memory of later programs. */
    alignas(struct dirent64) char entries[1024];
    for (long got; asleep && (got = syscall(SYS_getdents64, fd, entries, sizeof entries)) > 0;) {
        for (long at = 0; asleep && at < got;) {
            const struct dirent64 *entry = (const void *)(entries + at);
            const pid_t thread = (pid_t)strtol(entry->d_name, NULL, 10);
            asleep = !thread || is_asleep(sample_process(thread).state);
            at += entry->d_reclen;
        }
    }
    if (fd >= 0)
        close(fd);
    return asleep;
}

uint64_t cpu_wait_of(pid_t pid) {
    char text[128];
    read_proc(pid, "schedstat", text, sizeof text);
    const char *second = strchr(text, ' ');
    return second ? strtoull(second, NULL, 10) / 1000 : 0;
}

uint64_t bytes_written_by(pid_t pid) {
    char text[128];
    read_proc(pid, "io", text, sizeof text);
    const char *field = strstr(text, "wchar:");
    return field ? strtoull(field + strlen("wchar:"), NULL, 10) : 0;
}
