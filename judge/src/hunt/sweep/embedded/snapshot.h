/* All the writable memory of the process, but for the runtime's own, kept so that it can be put
 * back: the data and bss of the program and its libraries, the loader's tables, thread-local
 * storage, the heap and the stack. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    MOST_SPANS = 256,
    MOST_KEPT_BYTES = 4 << 20, /* copying more takes longer than starting a process */
    SMALLEST_PAGE = 4096,
};

typedef struct {
    char *start, *end;
} MemoryRange;

typedef struct {
    MemoryRange items[MOST_SPANS];
    size_t count;
} MemoryRanges;

typedef struct {
    char *page;
    const char *copy;
} Original;

/* Zero-initialise it. */
typedef struct {
    size_t page_bytes;
    MemoryRanges areas;                               /* all that is writable, in whole pages */
    MemoryRanges kept;                                /* the pages that were in use */
    char *copies;                                     /* their content, end to end */
    Original thawed[MOST_KEPT_BYTES / SMALLEST_PAGE]; /* those that may have changed */
    size_t thawed_count;
    MemoryRanges blank; /* the pages that nothing had touched, which hold zeros */
    MemoryRange stack;  /* the blank pages below the frames */
    MemoryRange grown; /* the pages that the last run added to the heap, if they are still mapped */
    MemoryRanges used; /* those of the last three that have been touched since */
    char *frames;      /* the lowest byte of the stack that matters */
    void *heap_end;    /* the program break */
    long faults;       /* the page faults that `used` accounts for */
    unsigned rounds;   /* restores so far */
} MemorySnapshot;

/* All of these must be called on a stack of the runtime's own. */

/* Finds the memory; what is mapped later is left alone. Writes a byte to standard output, which
 * must be a file that can be read back. */
bool snapshot_find(MemorySnapshot *snapshot, char *frames);
/* Most of the libraries' pages never change, so they are made read-only in place of being put back
 * each time. From here on, offer each SIGSEGV to snapshot_thaw. */
bool snapshot_take(MemorySnapshot *snapshot);
/* True if `address` was on such a page, which is now writable. */
bool snapshot_thaw(MemorySnapshot *snapshot, const void *address);
/* Finds the pages that have come into use, and sets `faults`. It costs a system call at least. */
bool snapshot_look(MemorySnapshot *snapshot);
/* Complete only if there has been no page fault since the last look. The used stack below the
 * frames is filled with `fill`. */
bool snapshot_restore(MemorySnapshot *snapshot, uint32_t fill);
