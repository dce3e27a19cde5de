/* What the runtime offers to the code that is linked with it and says what to run. */
#pragma once

#include "base/bytes.h"
#include "hunt/sweep/embedded/exchange_file.h"

typedef struct {
    int signal, exit_status;
    Str output; /* empty after a signal; it lasts until the next run */
} RunEnd;

/* Runs the program from its start, on a stack filled with `fill`. A hasty run does not look for
 * newly used pages first, so it is void if faults_so_far has grown. */
RunEnd run_once(Str input, uint32_t fill, bool hasty);
long faults_so_far(void);
uint32_t ticks_so_far(void);
/* Of the pages that runs have come to use, which are put back before each one. */
size_t bytes_in_use(void);

static inline char *exchange_at(ExchangeFile *exchange, uint32_t place) {
    return (char *)exchange + place;
}

/* Not the runtime's own: it is called once, to do the work, and gives the last state. */
ExchangeState run_rows(ExchangeFile *exchange);
