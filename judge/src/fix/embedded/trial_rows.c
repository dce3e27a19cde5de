/* The rows of a trial file: each runs once, under its own settings. */
#include "fix/embedded/hooks.h"
#include "hunt/sweep/embedded/runtime.h"

/* Not zero, so that a variable that is never set goes wrong. */
enum { STACK_FILL = 0x5A5A5A5A };

ExchangeState run_rows(ExchangeFile *exchange) {
    TrialRow *rows = (TrialRow *)(exchange + 1);
    uint32_t result_at = exchange->outputs_at;
    for (exchange->done = 0; exchange->done < exchange->count; exchange->done++) {
        TrialRow *row = &rows[exchange->done];
        if (result_at + row->reached_bytes + row->most_output > exchange->outputs_end ||
            ticks_so_far() > exchange->most_ticks)
            break;
        char *result = exchange_at(exchange, result_at);
        hooks_start(exchange, row, (uint8_t *)result);
        const Str input = {exchange_at(exchange, row->input_at), row->input_bytes};
        const RunEnd run = run_once(input, STACK_FILL, false);
        bool stopped;
        row->steps = hooks_finish(&stopped);
        row->end = stopped || run.output.len > row->most_output ? TRIAL_ENDLESS
                   : run.signal                                 ? TRIAL_CRASHED
                   : run.exit_status                            ? TRIAL_FAILED
                                                                : TRIAL_FINISHED;
        row->used_mb = (uint32_t)(bytes_in_use() / MIB);
        row->result_at = result_at;
        row->output_bytes = row->end == TRIAL_ENDLESS ? 0 : (uint32_t)run.output.len;
        memcpy(result + row->reached_bytes, run.output.data, row->output_bytes);
        result_at += row->reached_bytes + row->output_bytes;
    }
    return EXCHANGE_PAUSED;
}
