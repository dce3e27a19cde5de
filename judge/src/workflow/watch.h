/* Waits for the user to save a file, for `--watch`. */
#pragma once

#include "base/error.h"
#include "base/hash.h"
#include "model/language.h"

/* Watches the named files, the sources and tests under the named folders, and the headers that
 * those sources include. Set the first four fields, and `events` to -1. */
typedef struct {
    const char *problem; /* NULL: whatever lies beside the one source */
    Words sources;
    const char *files[3]; /* each may be NULL */
    bool saves_failures;  /* the tests that a hunt saves are then no reason to hunt again */
    int events;           /* inotify, or -1 */
    Arena arena;
    Languages languages;
    Hash seen;
} FileWatch;

bool watch_start(FileWatch *watch, Error *error);
/* Returns once a file has been saved since the start or the last wait, or when interrupted. */
void watch_wait(FileWatch *watch);
void watch_free(FileWatch *watch);
