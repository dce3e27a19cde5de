/* All the writable memory of the process, but for the runtime's own, kept so that it can be put
 * back: the data and bss of the program and its libraries, the loader's tables, thread-local
 * storage, the heap and the stack. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MOST_SPANS = 256 };

typedef struct {
    char *start, *end;
} Span;

typedef struct {
    Span items[MOST_SPANS];
    size_t count;
} Spans;

/* Zero-initialise it. */
typedef struct {
    size_t page_bytes;
    Spans areas;     /* all that is writable, in whole pages */
    Spans kept;      /* the pages that were in use */
    char *copies;    /* their content, end to end */
    Spans blank;     /* the pages that nothing had touched, which hold zeros */
    Span stack;      /* the blank pages below the frames */
    Spans used;      /* those of `blank` and `stack` that have been touched since */
    char *frames;    /* the lowest byte of the stack that matters */
    void *heap_end;  /* the program break */
    long faults;     /* the page faults that `used` accounts for */
    unsigned rounds; /* restores so far */
} Snapshot;

/* Both must be called on a stack of the runtime's own. */

/* Writes a byte to standard output, which must be a file that can be read back. */
bool snapshot_take(Snapshot *snapshot, char *frames);
/* The used stack below the frames is filled with `fill`. */
bool snapshot_restore(Snapshot *snapshot, uint32_t fill);
