/* The rows of a sweep: each input runs several times, and must give the same result each time. */
#include "hunt/sweep/embedded/runtime.h"
#include "hunt/sweep/embedded/snapshot.h"

enum { LONGEST_STRIDE = 32 };

/* What a fresh process finds in uninitialised stack cannot be reproduced. So each input runs on
 * several fills of the stack, and a program whose runs differ is given up. An input usually gets
 * the first three, which are zero, positive and negative as any type of number, and differ in each
 * byte and in parity; the rest are values that programs use as marks. */
static const uint32_t fills[] = {0, 0x5A5A5A5A, 0xDBDBDBDB, 0xFFFFFFFF, 1, 0x01010101};
enum { USUAL_FILLS = 3, ALL_FILLS_EVERY = 31 };

/* How far the exchange file is filled. */
typedef struct {
    uint32_t done, output_at;
} FillLevel;

static bool may_go_on(const ExchangeFile *exchange, FillLevel filled) {
    return filled.done < exchange->count && ticks_so_far() < exchange->most_ticks &&
           filled.output_at + MOST_RUN_OUTPUT <= exchange->outputs_end;
}

/* Moves `filled` past the next input; false if its runs differ. */
static bool try_input(ExchangeFile *exchange, FillLevel *filled, bool hasty) {
    Row *row = (Row *)(exchange + 1) + filled->done;
    const size_t usual_count = exchange->one_run ? 1 : USUAL_FILLS;
    const size_t fill_count = filled->done % ALL_FILLS_EVERY ? usual_count : COUNT_OF(fills);
    const Str input = {exchange_at(exchange, row->input_at), row->input_bytes};
    const RunEnd first = run_once(input, fills[0], hasty);
    const Str output = first.output;
    char *kept = memcpy(exchange_at(exchange, filled->output_at), output.data, output.len);
    row->output_at = filled->output_at;
    row->output_bytes = (uint32_t)output.len;
    row->signal = first.signal;
    row->exit_status = first.exit_status;
    for (size_t i = 1; i < fill_count; i++) {
        const RunEnd again = run_once(input, fills[i], hasty);
        if (again.signal != row->signal || again.exit_status != row->exit_status ||
            again.output.len != output.len ||
            memcmp(again.output.data, kept, again.output.len) != 0)
            return false;
    }
    *filled = (FillLevel){filled->done + 1, filled->output_at + row->output_bytes};
    return true;
}

/* So that the page faults which follow are the program's, not ours in the exchange file. */
static void touch_exchange(ExchangeFile *exchange, uint32_t *touched, uint32_t end) {
    for (; *touched < end; *touched += SMALLEST_PAGE)
        __atomic_fetch_or(exchange_at(exchange, *touched), 0, __ATOMIC_RELAXED);
}

/* To look for newly used pages before each run would take an eighth of the time. So once they have
 * stopped coming, inputs run in hasty strides with one look at the end, and a stride that had any
 * page fault is void. */
ExchangeState run_rows(ExchangeFile *exchange) {
    FillLevel settled = {0, exchange->outputs_at};
    uint32_t touched = 0, calm = 0; /* inputs since the last fault */
    exchange->done = 0;             /* The engine repeats a run that was disturbed. */
    while (may_go_on(exchange, settled)) {
        touch_exchange(exchange, &touched, settled.output_at + 2 * SMALLEST_PAGE);
        const long faults = faults_so_far();
        const uint32_t stride = MIN(calm / 2 + 1, LONGEST_STRIDE);
        const bool hasty = stride > 1;
        FillLevel filled = settled;
        bool steady;
        do
            steady = try_input(exchange, &filled, hasty);
        while (steady && filled.done < settled.done + stride && may_go_on(exchange, filled));
        calm = faults_so_far() == faults ? calm + stride : 0;
        if (hasty && !calm)
            continue;
        if (!steady)
            return EXCHANGE_UNSTEADY;
        settled = filled;
        exchange->done = filled.done;
    }
    return EXCHANGE_PAUSED;
}
