#pragma once

#include <stdint.h>
#include <time.h>

/* Microseconds on a clock that never goes back, and is the same in every process. */
static inline uint64_t now_us(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000 + (uint64_t)now.tv_nsec / 1000;
}
