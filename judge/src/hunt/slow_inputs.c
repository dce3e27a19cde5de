#include "hunt/slow_inputs.h"

#include <math.h>

static InputSize size_of(Str input) {
    InputSize size = {0};
    double number = 0, largest = 0;
    for (size_t i = 0; i < input.len; i++) {
        const char byte = input.data[i];
        const bool goes_on = is_digit(byte) && i && is_digit(input.data[i - 1]);
        size.length += !goes_on && !is_space(byte) && byte != '-';
        number = is_digit(byte) ? MIN(10 * number + (byte - '0'), 1e300) : 0;
        largest = MAX(largest, number);
    }
    frexp(largest, &size.bits);
    return size;
}

SlowInputs *slow_inputs_new(uint32_t limit_ms) {
    if (!limit_ms)
        return NULL;
    SlowInputs *inputs = xmalloc(sizeof *inputs);
    *inputs = (SlowInputs){limit_ms, .best_us = limit_ms * 1000ULL / 2,
                           .lock = PTHREAD_MUTEX_INITIALIZER};
    return inputs;
}

void slow_inputs_free(SlowInputs *inputs) {
    if (inputs)
        free(inputs->slow.items);
    free(inputs);
}

void slow_inputs_note(SlowInputs *inputs, Str input, uint64_t cpu_us) {
    if (!inputs)
        return;
    InputSize size = size_of(input);
    pthread_mutex_lock(&inputs->lock);
    inputs->best_us = MIN(inputs->best_us, cpu_us);
    if (cpu_us - inputs->best_us < inputs->limit_ms * 1000ULL / 4) {
        inputs->longest_quick = MAX(inputs->longest_quick, size.length);
    } else {
        /* Where only shorter inputs were quick, the length alone is to blame. */
        size.bits = inputs->longest_quick && size.length > inputs->longest_quick ? 0 : size.bits;
        VEC_PUSH(&inputs->slow, size);
    }
    pthread_mutex_unlock(&inputs->lock);
}

RoundReach slow_inputs_reach(SlowInputs *inputs) {
    enum { SPARE_BITS = 6, MOST_BITS = 62 };
    RoundReach reach = {UINT64_MAX, UINT64_MAX};
    pthread_mutex_lock(&inputs->lock);
    for (size_t i = 0; i < inputs->slow.count; i++) {
        const InputSize slow = inputs->slow.items[i];
        if (slow.bits)
            reach.values = MIN(reach.values,
                               1ULL << MIN(MAX(slow.bits - SPARE_BITS, slow.bits / 2), MOST_BITS));
        else
            reach.sizes = MIN(reach.sizes, slow.length / 2 + 1);
    }
    pthread_mutex_unlock(&inputs->lock);
    return reach;
}

bool slow_inputs_exclude(SlowInputs *inputs, Str input) {
    if (!inputs)
        return false;
    pthread_mutex_lock(&inputs->lock);
    const InputSize size = inputs->slow.count ? size_of(input) : (InputSize){0};
    bool excluded = false;
    for (size_t i = 0; i < inputs->slow.count; i++)
        excluded |=
            size.length >= inputs->slow.items[i].length && size.bits >= inputs->slow.items[i].bits;
    pthread_mutex_unlock(&inputs->lock);
    if (excluded)
        inputs->left_out = true;
    return excluded;
}
