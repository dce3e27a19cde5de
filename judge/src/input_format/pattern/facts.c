#include "input_format/pattern/facts.h"

#include <math.h>

enum { MOST_BASIC = 40 };

static bool is_true(const SharedFact *fact, size_t input) {
    Amount left = fact->left->values[input];
    const Amount right = fact->right ? fact->right->values[input] : fact->constant;
    if (fact->modulus != 0)
        left -= floorl(left / fact->modulus) * fact->modulus;
    switch (fact->relation) {
    case RELATION_EQUAL:
        return left == right;
    case RELATION_LESS:
        return left < right;
    case RELATION_GREATER:
        return left > right;
    case RELATION_AT_MOST:
        return left <= right;
    case RELATION_AT_LEAST:
        return left >= right;
    default:
        return islessgreater(left, right);
    }
}

/* Sets the bits of `met`. False if every passing input meets the fact. */
static bool mark_passing(const Measures *measures, const SharedFact *fact) {
    bool excludes = false;
    for (size_t i = 0; i < measures->count - measures->failing; i++) {
        const bool met = is_true(fact, measures->failing + i);
        fact->met[i / 64] |= (uint64_t)met << i % 64;
        excludes |= !met;
    }
    return excludes;
}

/* Keeps the fact if it is of use. False if some failing input does not meet it. */
static bool offer(Arena *arena, const Measures *measures, SharedFact fact, SharedFacts *facts) {
    for (size_t i = 0; i < measures->failing; i++)
        if (!is_true(&fact, i))
            return false;
    fact.cost += fact.left->cost + (fact.right ? fact.right->cost : 0);
    fact.met = ARENA_NEW(arena, uint64_t, passing_words(measures) + 1);
    if (mark_passing(measures, &fact))
        ARENA_PUSH(arena, facts, fact);
    return true;
}

/* The greatest number that divides all differences between the failing values. */
static Amount stride_of(const Measures *measures, const Amount *values) {
    Amount stride = 0;
    for (size_t i = 0; i < measures->failing && stride != 1; i++) {
        if (values[i] != floorl(values[i]) || fabsl(values[i]) > 0x1p63L)
            return 1;
        for (Amount rest = fabsl(values[i] - values[0]); rest != 0;) {
            const Amount next = fmodl(stride, rest);
            stride = rest;
            rest = next;
        }
    }
    return stride;
}

static void offer_constants(Arena *arena, const Measures *measures, const Measure *measure,
                            SharedFacts *facts) {
    const Amount *values = measure->values;
    if (offer(arena, measures, (SharedFact){measure, .constant = values[0]}, facts) ||
        measure->kind != MEASURE_NUMBER)
        return;
    SharedFact least = {measure, .constant = values[0], .relation = RELATION_AT_LEAST, .cost = 1};
    SharedFact most = {measure, .constant = values[0], .relation = RELATION_AT_MOST, .cost = 1};
    for (size_t i = 0; i < measures->failing; i++) {
        least.constant = MIN(least.constant, values[i]);
        most.constant = MAX(most.constant, values[i]);
    }
    if (!offer(arena, measures, least, facts) || !offer(arena, measures, most, facts))
        return;
    offer(arena, measures, (SharedFact){measure, .relation = RELATION_UNEQUAL, .cost = 2}, facts);
    const Amount stride = measure->is_basic ? stride_of(measures, values) : 1;
    if (stride <= 1)
        return;
    const Amount rest = values[0] - floorl(values[0] / stride) * stride;
    offer(arena, measures, (SharedFact){measure, NULL, stride, rest, .cost = 2}, facts);
}

SharedFacts facts_find(Arena *arena, const Measures *measures) {
    SharedFacts facts = {0};
    const Measure *basic[MOST_BASIC];
    size_t count = 0;
    for (size_t i = 0; i < measures->list.count; i++) {
        const Measure *measure = &measures->list.items[i];
        offer_constants(arena, measures, measure, &facts);
        if (!measure->is_basic || count == MOST_BASIC)
            continue;
        /* The strongest relation that holds comes first. */
        for (size_t k = 0; k < count; k++) {
            SharedFact fact = {basic[k], measure, .cost = 1};
            while (fact.relation <= RELATION_UNEQUAL && !offer(arena, measures, fact, &facts))
                fact.relation++;
        }
        basic[count++] = measure;
    }
    return facts;
}

/* A number from above `low` up to `high`: a limit of a type if one lies close, else a round one. */
static Amount roundest(Amount low, Amount high) {
    static const Amount limits[] = {0x1p31L, 0x1p32L, 0x1p63L, 0x1p64L, -0x1p31L + 1};
    if (low < 0 && high >= 0)
        return 0;
    if (high == floorl(high) && high - low <= 1)
        return high;
    for (size_t i = 0; i < COUNT_OF(limits); i++)
        if (low < limits[i] && limits[i] <= high && high - low < fabsl(limits[i]))
            return limits[i];
    for (int exponent = (int)floorl(log10l(MAX(fabsl(high), 1))); exponent >= 0; exponent--) {
        const Amount unit = powl(10, exponent), round = floorl(high / unit) * unit;
        if (round > low)
            return round;
    }
    return high;
}

void fact_round(const Measures *measures, SharedFact *fact, const uint64_t *among) {
    if (fact->right || (fact->relation != RELATION_AT_LEAST && fact->relation != RELATION_AT_MOST))
        return;
    const Amount sign = fact->relation == RELATION_AT_LEAST ? 1 : -1;
    const Amount bound = sign * fact->constant;
    Amount nearest = -INFINITY;
    for (size_t i = 0; i < measures->count - measures->failing; i++) {
        const Amount value = sign * fact->left->values[measures->failing + i];
        if ((among[i / 64] >> i % 64 & 1) && value < bound)
            nearest = MAX(nearest, value);
    }
    if (nearest <= 0 && bound > 0) {
        fact->relation = sign > 0 ? RELATION_GREATER : RELATION_LESS;
        fact->constant = 0;
    } else {
        fact->constant = sign * roundest(nearest, bound);
    }
    mark_passing(measures, fact);
}

static void write_amount(Buf *out, Amount amount) {
    if (amount == floorl(amount))
        buf_printf(out, "%.0Lf", amount == 0 ? 0 : amount);
    else
        buf_printf(out, "%.15Lg", amount);
}

Message fact_describe(Arena *arena, SharedFact fact) {
    static const char *const signs[] = {"==", "<", ">", "<=", ">=", "!="};
    if (fact.left->kind == MEASURE_FLAG)
        return fact.constant != 0 ? fact.left->if_set : fact.left->if_clear;
    AUTO(buf_free) Buf text = {0};
    buf_puts(&text, fact.left->name);
    if (fact.modulus != 0)
        buf_printf(&text, " %% %.0Lf", fact.modulus);
    buf_printf(&text, " %s ", signs[fact.relation]);
    if (fact.right)
        buf_puts(&text, fact.right->name);
    else if (fact.left->kind == MEASURE_CHOICE)
        buf_printf(&text, "\"%s\"", fact.left->choices.items[(size_t)fact.constant]);
    else
        write_amount(&text, fact.constant);
    return message_of_text(arena, text.data);
}
