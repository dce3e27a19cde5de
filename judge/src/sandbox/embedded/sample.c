/* A look at a live process. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sandbox/embedded/launcher.h"

/* Fields of /proc/PID/stat, numbered as in proc(5). */
enum { FIELD_STATE = 3, FIELD_ADDRESS_BYTES = 23, FIELD_RESIDENT_PAGES = 24, FIELD_STACK_TOP = 28 };

Sample sample_process(pid_t pid) {
    char path[32], text[1024];
    snprintf(path, sizeof path, "/proc/%d/stat", pid);
    const int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return (Sample){0};
    const ssize_t length = read(fd, text, sizeof text - 1);
    close(fd);
    text[length > 0 ? length : 0] = '\0';
    Sample sample = {0};
    const char *at = strrchr(text, ')'); /* the name before it may hold anything */
    for (int field = FIELD_STATE; at && field <= FIELD_STACK_TOP && (at = strchr(at, ' '));
         field++) {
        const uint64_t value = strtoull(++at, NULL, 10);
        if (field == FIELD_STATE)
            sample.state = *at;
        else if (field == FIELD_ADDRESS_BYTES)
            sample.address_bytes = value;
        else if (field == FIELD_RESIDENT_PAGES)
            sample.resident_bytes = value * (uint64_t)getpagesize();
        else if (field == FIELD_STACK_TOP)
            sample.stack_top = value;
    }
    return sample;
}
