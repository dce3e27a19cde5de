/* A neighbour of an input: its choices replayed, with a few of them changed at random. */
#include "input_format/replay.h"

enum { MOST_CHANGES = 3, MOST_BITS = 62 };

static Wide other_code(const InputFormat *format, const Trace *trace, const Decision *decision,
                       Rng *rng) {
    const Wide sign = rng_below(rng, 2) ? 1 : -1;
    if (decision->role == ROLE_LETTER)
        return rng_below(rng, format->fields.items[decision->field].letters.len);
    switch (decides_size(format, decision) ? 0 : rng_below(rng, 5)) {
    case 0:
        return decision->code + sign * (1 + (Wide)rng_below(rng, 2));
    case 1:
        return trace->items[rng_below(rng, trace->count)].code;
    case 2:
        return decision->code + sign * span_draw((Span){0, wide_abs(decision->code)}, rng);
    default: {
        const Span range = format->fields.items[decision->field].fixed;
        const Wide reach = (Wide)1 << rng_below(rng, MOST_BITS);
        const Span near = span_meet(range, (Span){-reach, reach});
        return span_draw(near.least <= near.most ? near : range, rng);
    }
    }
}

bool input_format_vary(const InputFormat *format, Str input, uint64_t seed, Buf *varied) {
    Rng rng = {seed};
    Trace trace = {0};
    Error rejected;
    AUTO(replay_free) Replay replay = {0};
    AUTO(walk_free) InputWalk walk = {format, &replay_chooser, &replay, varied, .error = &rejected};
    bool made = input_trace(format, input, &(Rank){0}, &trace, &rejected) && trace.count;
    if (made) {
        for (uint64_t left = 1 + rng_below(&rng, MOST_CHANGES); left; left--) {
            Decision *decision = &trace.items[rng_below(&rng, trace.count)];
            /* Values that were equal often stay so, since the failure may depend on it. */
            const Wide before = decision->code, after = other_code(format, &trace, decision, &rng);
            const bool together = decision->role == ROLE_VALUE && !rng_below(&rng, 3);
            for (size_t i = 0; together && i < trace.count; i++)
                if (trace.items[i].role == ROLE_VALUE && trace.items[i].code == before &&
                    !(format->sizes & field_bit(trace.items[i].field)))
                    trace.items[i].code = after;
            decision->code = after;
        }
        replay_load(&replay, &trace);
        made = walk_run(&walk);
    }
    free(trace.items);
    return made;
}
