/* A condition is judged by how much it tells about which inputs fail: by how far it lowers the
 * logarithm of the number of ways to choose the failing inputs. That is large only if it excludes
 * many passing inputs and if many failing ones bear it out, so chance conditions fall short. */
#include "input_format/pattern/pattern.h"

#include <math.h>

#include "input_format/pattern/facts.h"

enum {
    MOST_FACTS = 3,
    BEAM_WIDTH = 24,
    LEAST_FAILING = 8,
    /* Each fact must lower that logarithm by this much. Thousands are tried, and e^12 is more. */
    LEAST_GAIN = 12,
};

/* Shares of the logarithm: what a condition must explain, and what it pays for being long. */
#define LEAST_EXPLAINED 0.65
#define PRICE_OF_FACT 0.06
#define PRICE_OF_COST 0.012

typedef struct {
    SharedFact *facts[MOST_FACTS];
    size_t count;
    size_t met; /* passing inputs */
    double explained, score;
} Conjunction;

static double log_ways(size_t failing, size_t passing) {
    int sign;
    return lgamma_r((double)(failing + passing + 1), &sign) - lgamma_r((double)failing + 1, &sign) -
           lgamma_r((double)passing + 1, &sign);
}

/* The passing inputs that meet all of its facts but the one at `without`: their number, and their
 * bits if `bits` is not NULL. */
static size_t meet(const Measures *measures, const Conjunction *conjunction, size_t without,
                   uint64_t *bits) {
    size_t met = 0, left = measures->count - measures->failing;
    for (size_t at = 0; left; at++, left -= MIN(left, 64)) {
        uint64_t word = left < 64 ? ((uint64_t)1 << left) - 1 : UINT64_MAX;
        for (size_t i = 0; i < conjunction->count; i++)
            word &= i == without ? word : conjunction->facts[i]->met[at];
        met += (size_t)__builtin_popcountll(word);
        if (bits)
            bits[at] = word;
    }
    return met;
}

static void rate(const Measures *measures, Conjunction *conjunction) {
    const size_t failing = measures->failing;
    conjunction->met = meet(measures, conjunction, MOST_FACTS, NULL);
    conjunction->explained =
        1 - log_ways(failing, conjunction->met) / log_ways(failing, measures->count - failing);
    conjunction->score = conjunction->explained;
    for (size_t i = 0; i < conjunction->count; i++)
        conjunction->score -= PRICE_OF_FACT + PRICE_OF_COST * conjunction->facts[i]->cost;
}

static bool is_convincing(const Measures *measures, const Conjunction *conjunction) {
    const double ways = log_ways(measures->failing, conjunction->met);
    for (size_t i = 0; i < conjunction->count; i++)
        if (log_ways(measures->failing, meet(measures, conjunction, i, NULL)) - ways < LEAST_GAIN)
            return false;
    return conjunction->explained >= LEAST_EXPLAINED;
}

typedef struct {
    Conjunction best[BEAM_WIDTH]; /* the highest score first */
    size_t count;
} ConjunctionBeam;

static void beam_add(ConjunctionBeam *beam, const Conjunction *conjunction) {
    size_t at = 0;
    while (at < beam->count && beam->best[at].score >= conjunction->score)
        at++;
    /* An equal score is nearly always the same facts in another order. */
    if (at == BEAM_WIDTH ||
        (at && conjunction->count > 1 && beam->best[at - 1].score - conjunction->score < 1e-12))
        return;
    beam->count = MIN(beam->count + 1, BEAM_WIDTH);
    memmove(&beam->best[at + 1], &beam->best[at], (beam->count - 1 - at) * sizeof *conjunction);
    beam->best[at] = *conjunction;
}

/* Has no facts if none is convincing. */
static Conjunction best_conjunction(const Measures *measures, SharedFacts facts) {
    Conjunction best = {0};
    ConjunctionBeam beam = {.best[0].met = measures->count - measures->failing, .count = 1};
    for (size_t length = 0; length < MOST_FACTS; length++) {
        ConjunctionBeam next = {0};
        for (size_t i = 0; i < beam.count * facts.count; i++) {
            const Conjunction *shorter = &beam.best[i / facts.count];
            Conjunction longer = *shorter;
            longer.facts[longer.count++] = &facts.items[i % facts.count];
            rate(measures, &longer);
            if (longer.met == shorter->met)
                continue;
            beam_add(&next, &longer);
            if (longer.score > best.score + 1e-12 && is_convincing(measures, &longer))
                best = longer;
        }
        beam = next;
    }
    return best;
}

static int compare_facts(const void *a, const void *b) {
    return ORDER(*(const SharedFact *const *)a, *(const SharedFact *const *)b);
}

/* A rounded bound lets in more inputs, so the next is rounded among those. */
static Message describe(Arena *arena, const Measures *measures, Conjunction conjunction) {
    qsort(conjunction.facts, conjunction.count, sizeof(const SharedFact *), compare_facts);
    uint64_t *among = ARENA_NEW(arena, uint64_t, passing_words(measures) + 1);
    Message text = {0};
    for (size_t i = 0; i < conjunction.count; i++) {
        meet(measures, &conjunction, i, among);
        fact_round(measures, conjunction.facts[i], among);
        const Message part = fact_describe(arena, *conjunction.facts[i]);
        text = i ? message_new(arena, "%p and %p", &text, &part) : part;
    }
    return text;
}

FailurePattern input_format_find_pattern(Arena *arena, const InputFormat *format,
                                         const Observation *observations, size_t count) {
    FailurePattern pattern = {0};
    double score = 0;
    for (int one_case = 0; one_case <= 1; one_case++) {
        AUTO(arena_free) Arena scratch = {0};
        const Measures measures = measures_take(&scratch, format, observations, count, one_case);
        if (measures.failing < LEAST_FAILING || measures.failing == measures.count)
            continue;
        const Conjunction best = best_conjunction(&measures, facts_find(&scratch, &measures));
        if (best.score <= score)
            continue;
        score = best.score;
        pattern = (FailurePattern){message_copy(arena, describe(&scratch, &measures, best)),
                                   measures.failing, measures.count - measures.failing, best.met,
                                   one_case};
    }
    return pattern;
}
