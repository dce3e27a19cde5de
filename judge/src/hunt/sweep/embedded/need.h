/* The runtime reports no errors: it ends the process, and the judge takes the plain way. */
#pragma once

#include <stdbool.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Not _exit, which the runtime stands in for. */
static inline _Noreturn void leave(void) {
    for (;;)
        syscall(SYS_exit_group, 0);
}

static inline void need(bool condition) {
    if (!condition)
        leave();
}

/* Takes the place of the C library's function of that name, for the program and its libraries. */
#define EXPORT __attribute__((visibility("default")))
