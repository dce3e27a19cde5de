/* A progress bar on standard error. It shows only on a terminal, and only once work has lasted. */
#pragma once

#include "base/mem.h"

/* Start as `(Progress){.label = ...}`. */
typedef struct {
    const char *label;
    uint64_t started_us, drawn_us;
} Progress;

/* `progress` is a Progress; the shape suits BatchOptions. One thread at a time. */
void progress_show(size_t done, size_t total, void *progress);
/* Wipes the bar. */
void progress_end(Progress *progress);
