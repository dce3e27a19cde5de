#include "base/cores.h"

#include <sched.h>

#include "base/file.h"

/* The first two numbers in a small file of the kernel's; 0 where there is none. */
static void read_numbers(const char *path, unsigned long *first, unsigned long *second) {
    AUTO(buf_free) Buf text = {0};
    Error ignored;
    file_read(path, 4096, &text, &ignored);
    char *rest;
    *first = strtoul(buf_str(&text).data, &rest, 10);
    *second = strtoul(rest, NULL, 10);
}

static unsigned within_quota(int count) {
    unsigned long quota, period;
    read_numbers("/sys/fs/cgroup/cpu.max", &quota, &period);
    const unsigned long allowed = quota && period ? (quota + period - 1) / period : CPU_SETSIZE;
    return (unsigned)MIN((unsigned long)MAX(count, 1), allowed);
}

unsigned usable_cpus(void) {
    cpu_set_t cpus;
    return within_quota(sched_getaffinity(0, sizeof cpus, &cpus) == 0 ? CPU_COUNT(&cpus) : 1);
}

unsigned usable_cores(void) {
    cpu_set_t cpus, cores;
    CPU_ZERO(&cpus);
    CPU_ZERO(&cores);
    sched_getaffinity(0, sizeof cpus, &cpus);
    for (size_t cpu = 0; cpu < CPU_SETSIZE; cpu++) {
        if (!CPU_ISSET(cpu, &cpus))
            continue;
        AUTO_FREE char *path =
            xasprintf("/sys/devices/system/cpu/cpu%zu/topology/thread_siblings_list", cpu);
        unsigned long first_sibling = cpu, unused;
        if (is_file(path))
            read_numbers(path, &first_sibling, &unused);
        CPU_SET(first_sibling, &cores);
    }
    return within_quota(CPU_COUNT(&cores));
}
