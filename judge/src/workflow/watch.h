/* Waits for the user to save a file, for `run --watch`. */
#pragma once

#include "base/error.h"
#include "base/hash.h"
#include "model/language.h"

/* Watches the named files, the sources and tests under the named folders, and the headers that
 * those sources include. Start as `(FileWatch){problem, sources, input, .events = -1}`. */
typedef struct {
    const char *problem;
    Words sources;
    const char *input; /* may be NULL */
    int events;        /* inotify, or -1 */
    Arena arena;
    Languages languages;
    Hash seen;
} FileWatch;

bool watch_start(FileWatch *watch, Error *error);
/* Returns once a file has been saved since the start or the last wait, or when interrupted. */
void watch_wait(FileWatch *watch);
void watch_free(FileWatch *watch);
