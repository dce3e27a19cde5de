#include "hunt/random_inputs.h"

#include "base/interrupt.h"
#include "base/rng.h"

enum { ROUND_BYTES = 128 * KIB };

/* The reach of sizes and of values; 0 is the whole range. */
static const RoundReach cycle[CYCLE_ROUNDS] = {
    {2, 2},    {3, 3},  {4, 6},    {6, 12},  {2, 0},       {4, 0},    {10, 30}, {10, 0},
    {30, 100}, {30, 0}, {100, 10}, {100, 0}, {1000, 1000}, {1000, 0}, {0, 10},  {0, 0},
};

static const Pick size_picks[] = {PICK_ANY, PICK_ANY, PICK_EDGES, PICK_GREATEST};
static const Pick value_picks[] = {PICK_ANY,   PICK_ANY,   PICK_ANY,      PICK_ANY,
                                   PICK_EDGES, PICK_EDGES, PICK_GREATEST, PICK_LEAST};

static uint64_t within(uint64_t reach, uint64_t most) {
    return most == UINT64_MAX ? reach : MIN(reach ?: most, most);
}

bool draw_round(const InputFormat *format, uint64_t seed, size_t round, size_t count, Arena *arena,
                Inputs *inputs, Error *error) {
    const RoundReach any = {UINT64_MAX, UINT64_MAX};
    return draw_round_within(format, seed, round, count, any, arena, inputs, error);
}

bool draw_round_within(const InputFormat *format, uint64_t seed, size_t round, size_t count,
                       RoundReach most, Arena *arena, Inputs *inputs, Error *error) {
    Rng rng = {rng_next(&(Rng){seed}) ^ rng_next(&(Rng){~round})};
    Draw draw = {.sizes.reach = within(cycle[round % CYCLE_ROUNDS].sizes, most.sizes),
                 .values.reach = within(cycle[round % CYCLE_ROUNDS].values, most.values)};
    AUTO(buf_free) Buf input = {0};
    for (size_t bytes = 0; count > 0 && bytes < ROUND_BYTES; count--, bytes += input.len) {
        draw.seed = rng_next(&rng);
        draw.sizes.pick = size_picks[rng_below(&rng, COUNT_OF(size_picks))];
        draw.values.pick = value_picks[rng_below(&rng, COUNT_OF(value_picks))];
        if (!input_format_generate(format, &draw, &input, error))
            break;
        ARENA_PUSH(arena, inputs, str_copy(arena, buf_str(&input)));
    }
    return keep_going(error);
}

int inputs_compare(const InputFormat *format, Str a, Str b) {
    if (format)
        return input_format_compare(format, a, b);
    return a.len != b.len || !a.len ? ORDER(a.len, b.len) : memcmp(a.data, b.data, a.len);
}

static int compare_undeclared(const void *a, const void *b) {
    return inputs_compare(NULL, *(const Str *)a, *(const Str *)b);
}

void inputs_order(const InputFormat *format, Inputs *inputs) {
    if (inputs->count < 2)
        return;
    if (format)
        input_format_sort(format, inputs->items, inputs->count);
    else
        qsort(inputs->items, inputs->count, sizeof(Str), compare_undeclared);
    size_t kept = 1;
    for (size_t i = 1; i < inputs->count; i++)
        if (!str_equal(inputs->items[i], inputs->items[kept - 1]))
            inputs->items[kept++] = inputs->items[i];
    inputs->count = kept;
}
