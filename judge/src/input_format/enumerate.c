/* The walk with every sequence of choices in turn, and an estimate of how many there are. */
#include <math.h>

#include "base/units.h"
#include "input_format/walk.h"

enum {
    MOST_TEXT = 256 << 20,
    MOST_MAGNITUDE_SHOWN = 100,
    PROBES = 2000,
    PROBE_WORK = 1 << 20,
    WORK_PER_INPUT = 64, /* of those asked for; it covers the rejected ones too */
    SPARE_WORK = 1 << 16,
};

/* Knuth's estimate: a random descent stands for the product of the choices that it passed. */
typedef struct {
    Rng rng;
    double magnitude;
    bool endless; /* this descent was given up */
} Estimator;

static bool probe_code(InputWalk *walk, const ChoicePoint *point, Wide *code) {
    Estimator *estimator = walk->state;
    estimator->magnitude += log10((double)(point->codes.most - point->codes.least + 1));
    *code = span_draw(point->codes, &estimator->rng);
    estimator->endless = estimator->magnitude > MOST_MAGNITUDE_SHOWN;
    return !estimator->endless || walk_reject(walk, 0, "too many");
}

/* log10 of the number of valid inputs or, if no probe met one, of those that there are to try; and
 * the bytes of the valid ones. */
static bool estimate(const InputFormat *format, double *magnitude, double *bytes, bool *met,
                     Error *error) {
    static const Chooser chooser = {.choose = probe_code};
    Estimator estimator = {0};
    AUTO(buf_free) Buf text = {0};
    AUTO(walk_free) InputWalk walk = {format, &chooser, &estimator, &text, .error = error};
    double valid = 0, all = 0, length = 0;
    unsigned probes = 0;
    for (; probes < PROBES && walk.work < PROBE_WORK && !estimator.endless; probes++) {
        estimator.magnitude = 0;
        const bool whole = walk_run(&walk);
        if (!whole && walk.failure == WALK_FAILED)
            return false;
        estimator.endless |= !whole && walk.failure == WALK_TOO_LARGE;
        all += pow(10, estimator.magnitude);
        valid += whole ? pow(10, estimator.magnitude) : 0;
        length += whole ? pow(10, estimator.magnitude) * (double)text.len : 0;
    }
    *bytes = length / probes;
    *met = valid > 0 || estimator.endless;
    *magnitude = estimator.endless ? INFINITY : log10((*met ? valid : all) / probes);
    return true;
}

typedef struct {
    VEC(Span) choices; /* of each: its current code, and its last */
    size_t made;       /* the choices that this run has come to */
    const Rank *cap;
} Enumerator;

static void enumerator_free(Enumerator *enumerator) {
    free(enumerator->choices.items);
}

static bool enumerator_code(InputWalk *walk, const ChoicePoint *point, Wide *code) {
    Enumerator *enumerator = walk->state;
    const Rank *cap = enumerator->cap;
    if (enumerator->made == enumerator->choices.count) {
        Span codes = point->codes;
        if (cap) {
            const bool summed = point->role == ROLE_VALUE || point->role == ROLE_LETTER;
            const Wide room = summed ? cap->sum - walk->rank.sum : (Wide)cap->size;
            codes = point->field->choices.count ? codes : span_meet(codes, (Span){-room, room});
            if (codes.least > codes.most || room < 0 || walk->rank.size >= cap->size)
                return walk_reject(walk, 0, "past the cap");
        }
        VEC_PUSH(&enumerator->choices, codes);
    }
    *code = enumerator->choices.items[enumerator->made++].least;
    return true;
}

/* Only the choices that a run got to count, so a rejection skips all that would start like it. */
static bool enumerator_advance(Enumerator *enumerator) {
    Span *choices = enumerator->choices.items;
    size_t count = enumerator->made;
    while (count && choices[count - 1].least == choices[count - 1].most)
        count--;
    if (count)
        choices[count - 1].least++;
    enumerator->choices.count = count;
    enumerator->made = 0;
    return count;
}

typedef struct {
    Wide sum;
    uint32_t size, at, length;
} __attribute__((packed, aligned(4))) ListedInput;

typedef VEC(ListedInput) ListedInputs;

static void listed_free(ListedInputs *listed) {
    free(listed->items);
}

/* They were found in the order of their choices, which is the last key. */
static int compare_listed(const void *a, const void *b) {
    const ListedInput *x = a, *y = b;
    const int order = rank_compare((Rank){x->size, x->sum}, (Rank){y->size, y->sum});
    return order ? order : ORDER(x->at, y->at);
}

static void fill_domain(ListedInputs listed, Domain *domain) {
    if (listed.count)
        qsort(listed.items, listed.count, sizeof *listed.items, compare_listed);
    domain->listed = true;
    domain->magnitude = log10((double)MAX(listed.count, 1));
    domain->inputs.items = xcalloc(listed.count, sizeof(Str));
    domain->inputs.count = domain->inputs.capacity = listed.count;
    for (size_t i = 0; i < listed.count; i++)
        domain->inputs.items[i] =
            str_slice(buf_str(&domain->text), listed.items[i].at, listed.items[i].length);
}

bool enumerate_within(const InputFormat *format, const Rank *cap, size_t most, Domain *domain,
                      Error *error) {
    static const Chooser chooser = {.choose = enumerator_code};
    AUTO(enumerator_free) Enumerator enumerator = {.cap = cap};
    AUTO(listed_free) ListedInputs listed = {0};
    AUTO(buf_free) Buf input = {0};
    AUTO(walk_free) InputWalk walk = {format, &chooser, &enumerator, &input, .error = error};
    const uint64_t most_work = SPARE_WORK + WORK_PER_INPUT * MIN(most, MOST_TEXT);
    do {
        const bool valid = walk_run(&walk);
        if (!valid && walk.failure == WALK_FAILED)
            return false;
        if (valid) {
            VEC_PUSH(&listed, (ListedInput){walk.rank.sum, (uint32_t)walk.rank.size,
                                            (uint32_t)domain->text.len, (uint32_t)input.len});
            buf_add(&domain->text, buf_str(&input));
        }
        if (listed.count > most || domain->text.len > MOST_TEXT || walk.work > most_work ||
            (!valid && walk.failure == WALK_TOO_LARGE)) {
            domain->magnitude = MAX(domain->magnitude, log10((double)listed.count + 1));
            buf_free(&domain->text);
            return true;
        }
    } while (enumerator_advance(&enumerator));
    fill_domain(listed, domain);
    return true;
}

bool input_format_enumerate(const InputFormat *format, size_t most, Domain *domain, Error *error) {
    bool met;
    double bytes;
    if (!estimate(format, &domain->magnitude, &bytes, &met, error))
        return false;
    /* The estimate may be out by a small factor; near the limit, only counting tells. */
    const double hopeless = log10((double)most * (met ? 3 : 8) + SPARE_WORK);
    return domain->magnitude > hopeless || bytes > 3.0 * MOST_TEXT ||
           enumerate_within(format, NULL, most, domain, error);
}

bool input_format_enumerate_up_to(const InputFormat *format, Str input, size_t most, Domain *domain,
                                  Error *error) {
    Rank rank;
    if (!input_trace(format, input, &rank, NULL, error))
        return false;
    AUTO(domain_free) Domain shorter = {.listed = !rank.size}, lower = {0};
    const Rank any_sum = {rank.size - 1, MOST_MAGNITUDE};
    if ((rank.size && !enumerate_within(format, &any_sum, most, &shorter, error)) ||
        (shorter.listed && !enumerate_within(format, &rank, most, &lower, error)))
        return false;
    if (!lower.listed)
        return true;
    AUTO(listed_free) ListedInputs listed = {0};
    for (size_t i = 0; i < shorter.inputs.count + lower.inputs.count; i++) {
        const bool is_shorter = i < shorter.inputs.count;
        const Str text =
            is_shorter ? shorter.inputs.items[i] : lower.inputs.items[i - shorter.inputs.count];
        Rank own;
        if (!input_trace(format, text, &own, NULL, error) || (!is_shorter && own.size < rank.size))
            continue;
        VEC_PUSH(&listed, (ListedInput){own.sum, (uint32_t)own.size, (uint32_t)domain->text.len,
                                        (uint32_t)text.len});
        buf_add(&domain->text, text);
    }
    fill_domain(listed, domain);
    return keep_going(error);
}

void domain_free(Domain *domain) {
    free(domain->inputs.items);
    buf_free(&domain->text);
    *domain = (Domain){0};
}

Message domain_size(Arena *arena, const Domain *domain) {
    enum { MOST_SPELLED_OUT = 12 };
    if (domain->listed)
        return message_of_text(arena, format_count(domain->inputs.count).text);
    if (domain->magnitude > MOST_MAGNITUDE_SHOWN)
        return message_new(arena, "more than 10^%d", MOST_MAGNITUDE_SHOWN);
    if (domain->magnitude > MOST_SPELLED_OUT)
        return message_new(arena, "about 10^%.0f", domain->magnitude);
    const double unit = pow(10, MAX(floor(domain->magnitude) - 1, 0));
    const double rounded = round(pow(10, domain->magnitude) / unit) * unit;
    return message_new(arena, "about %s", format_count((uint64_t)rounded).text);
}
