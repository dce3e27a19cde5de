/* How one run ended, as the launcher saw it. Plain data: it crosses a socket. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    END_EXIT,      /* code: the exit status */
    END_SIGNAL,    /* code: the signal */
    END_CPU,       /* it used up its CPU time */
    END_IDLE,      /* it slept or waited past the wall limit */
    END_STARVED,   /* it hardly got a CPU, or was killed from outside: no fault of its own */
    END_FILE_SIZE, /* it wrote past the cap on file size; code: 1 if in its folder */
    END_RESIDENT,  /* it passed the cap on resident memory */
    END_FORBIDDEN, /* code: the system call's number, or -1 if unknown */
} End;

typedef struct {
    End end;
    int32_t code;
    bool foreign_call;   /* END_FORBIDDEN: made through another ABI, such as the 32-bit one */
    bool stack_overflow; /* a SIGSEGV was at the end of the stack */
    uint64_t cpu_us, wall_us;
    uint64_t peak_bytes;     /* resident */
    uint64_t asked_bytes;    /* the address space that a refused allocation wanted in all; else 0 */
    uint64_t error_bytes;    /* written to standard error, kept or not */
    char refused_write[120]; /* the start of the first path that it could not open for writing */
} Outcome;
