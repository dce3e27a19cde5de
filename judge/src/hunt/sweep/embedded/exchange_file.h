/* The file through which the judge and the sweep's runtime talk. It holds no answers.
 *
 *   ExchangeFile | a Row for each input | the inputs | room for the outputs | room for the current
 * input
 *
 * The runtime maps it from descriptor 3, so what it has written outlives any crash. The same file
 * is the program's standard input, positioned at a copy of the current input at its very end. */
#pragma once

#include <stdint.h>

enum {
    EXCHANGE_FD = 3,
    MOST_RUN_OUTPUT = 64 * 1024,
    /* Runs print one after another into standard output, which is rewound at times. */
    MOST_STANDARD_OUTPUT = 2 * MOST_RUN_OUTPUT,
};

typedef enum {
    EXCHANGE_UNREAD,   /* the runtime never got ready */
    EXCHANGE_WORKING,  /* as a last state: it cannot vouch for input number `done` */
    EXCHANGE_PAUSED,   /* it ran out of inputs, time or room */
    EXCHANGE_UNSTEADY, /* two runs of one input differed */
} ExchangeState;

/* How far a program reaches into its standard streams. */
typedef enum { REACH_STDIO, REACH_DESCRIPTORS, REACH_CLOSES } Reach;

/* Places count bytes from the start of the file. */
typedef struct {
    uint32_t input_at, input_bytes;
    /* The runtime fills the rest. A run that crashed has no output. */
    uint32_t output_at, output_bytes;
    int32_t signal, exit_status;
} Row;

typedef struct {
    uint32_t bytes; /* of the whole file */
    uint32_t count;
    uint32_t outputs_at, outputs_end;
    uint32_t tick_us;    /* of CPU time; a run that sees two ticks is given up */
    uint32_t most_ticks; /* then it pauses */
    uint32_t reach;
    uint32_t one_run; /* most inputs get just one fill of the stack */
    /* The runtime fills these two. */
    uint32_t state, done;
} ExchangeFile;
