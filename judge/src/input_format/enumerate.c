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
} Prober;

static bool probe_code(Walk *walk, const Slot *slot, Wide *code) {
    Prober *prober = walk->state;
    prober->magnitude += log10((double)(slot->codes.most - slot->codes.least + 1));
    *code = span_draw(slot->codes, &prober->rng);
    prober->endless = prober->magnitude > MOST_MAGNITUDE_SHOWN;
    return !prober->endless || walk_reject(walk, 0, "too many");
}

/* log10 of the number of valid inputs or, if no probe met one, of those that there are to try; and
 * the bytes of the valid ones. */
static bool estimate(const InputFormat *grammar, double *magnitude, double *bytes, bool *met,
                     Error *error) {
    static const Source source = {.choose = probe_code};
    Prober prober = {0};
    AUTO(buf_free) Buf text = {0};
    AUTO(walk_free) Walk walk = {grammar, &source, &prober, &text, .error = error};
    double valid = 0, all = 0, length = 0;
    unsigned probes = 0;
    for (; probes < PROBES && walk.work < PROBE_WORK && !prober.endless; probes++) {
        prober.magnitude = 0;
        const bool whole = walk_run(&walk);
        if (!whole && walk.mishap == WALK_FAILED)
            return false;
        prober.endless |= !whole && walk.mishap == WALK_TOO_LARGE;
        all += pow(10, prober.magnitude);
        valid += whole ? pow(10, prober.magnitude) : 0;
        length += whole ? pow(10, prober.magnitude) * (double)text.len : 0;
    }
    *bytes = length / probes;
    *met = valid > 0 || prober.endless;
    *magnitude = prober.endless ? INFINITY : log10((*met ? valid : all) / probes);
    return true;
}

typedef struct {
    VEC(Span) wheels; /* of each choice: the code that it shows, and its last */
    size_t turned;    /* the wheels that this run has used */
    const Rank *cap;
} Odometer;

static void odometer_free(Odometer *odometer) {
    free(odometer->wheels.items);
}

static bool odometer_code(Walk *walk, const Slot *slot, Wide *code) {
    Odometer *odometer = walk->state;
    const Rank *cap = odometer->cap;
    if (odometer->turned == odometer->wheels.count) {
        Span codes = slot->codes;
        if (cap) {
            const bool summed = slot->role == ROLE_VALUE || slot->role == ROLE_LETTER;
            const Wide room = summed ? cap->sum - walk->rank.sum : (Wide)cap->size;
            codes = slot->field->choices.count ? codes : span_meet(codes, (Span){-room, room});
            if (codes.least > codes.most || room < 0 || walk->rank.size >= cap->size)
                return walk_reject(walk, 0, "past the cap");
        }
        VEC_PUSH(&odometer->wheels, codes);
    }
    *code = odometer->wheels.items[odometer->turned++].least;
    return true;
}

/* Only the choices that a run got to count, so a rejection skips all that would start like it. */
static bool odometer_advance(Odometer *odometer) {
    Span *wheels = odometer->wheels.items;
    size_t count = odometer->turned;
    while (count && wheels[count - 1].least == wheels[count - 1].most)
        count--;
    if (count)
        wheels[count - 1].least++;
    odometer->wheels.count = count;
    odometer->turned = 0;
    return count;
}

typedef struct {
    Wide sum;
    uint32_t size, at, length;
} __attribute__((packed, aligned(4))) Found;

typedef VEC(Found) Findings;

static void findings_free(Findings *findings) {
    free(findings->items);
}

/* They were found in the order of their choices, which is the last key. */
static int compare_found(const void *a, const void *b) {
    const Found *x = a, *y = b;
    const int order = rank_compare((Rank){x->size, x->sum}, (Rank){y->size, y->sum});
    return order ? order : ORDER(x->at, y->at);
}

static void list_findings(Findings findings, Domain *domain) {
    if (findings.count)
        qsort(findings.items, findings.count, sizeof *findings.items, compare_found);
    domain->listed = true;
    domain->magnitude = log10((double)MAX(findings.count, 1));
    domain->inputs.items = xcalloc(findings.count, sizeof(Str));
    domain->inputs.count = domain->inputs.capacity = findings.count;
    for (size_t i = 0; i < findings.count; i++)
        domain->inputs.items[i] =
            str_slice(buf_str(&domain->text), findings.items[i].at, findings.items[i].length);
}

static bool list_inputs(const InputFormat *grammar, const Rank *cap, size_t most, Domain *domain,
                        Error *error) {
    static const Source source = {.choose = odometer_code};
    AUTO(odometer_free) Odometer odometer = {.cap = cap};
    AUTO(findings_free) Findings findings = {0};
    AUTO(buf_free) Buf input = {0};
    AUTO(walk_free) Walk walk = {grammar, &source, &odometer, &input, .error = error};
    const uint64_t most_work = SPARE_WORK + WORK_PER_INPUT * MIN(most, MOST_TEXT);
    do {
        const bool valid = walk_run(&walk);
        if (!valid && walk.mishap == WALK_FAILED)
            return false;
        if (valid) {
            VEC_PUSH(&findings, (Found){walk.rank.sum, (uint32_t)walk.rank.size,
                                        (uint32_t)domain->text.len, (uint32_t)input.len});
            buf_add(&domain->text, buf_str(&input));
        }
        if (findings.count > most || domain->text.len > MOST_TEXT || walk.work > most_work ||
            (!valid && walk.mishap == WALK_TOO_LARGE)) {
            domain->magnitude = MAX(domain->magnitude, log10((double)findings.count + 1));
            buf_free(&domain->text);
            return true;
        }
    } while (odometer_advance(&odometer));
    list_findings(findings, domain);
    return true;
}

bool enumerate_within(const InputFormat *grammar, Rank cap, size_t most, Domain *domain,
                      Error *error) {
    return list_inputs(grammar, &cap, most, domain, error);
}

bool input_format_enumerate(const InputFormat *grammar, size_t most, Domain *domain, Error *error) {
    bool met;
    double bytes;
    if (!estimate(grammar, &domain->magnitude, &bytes, &met, error))
        return false;
    /* The estimate may be out by a small factor; near the limit, only counting tells. */
    const double hopeless = log10((double)most * (met ? 3 : 8) + SPARE_WORK);
    return domain->magnitude > hopeless || bytes > 3.0 * MOST_TEXT ||
           list_inputs(grammar, NULL, most, domain, error);
}

void domain_free(Domain *domain) {
    free(domain->inputs.items);
    buf_free(&domain->text);
    *domain = (Domain){0};
}

char *domain_size_text(const Domain *domain) {
    enum { MOST_SPELLED_OUT = 12 };
    if (domain->listed)
        return xstrdup(format_count(domain->inputs.count).text);
    if (domain->magnitude > MOST_MAGNITUDE_SHOWN)
        return xasprintf("more than 10^%d", MOST_MAGNITUDE_SHOWN);
    if (domain->magnitude > MOST_SPELLED_OUT)
        return xasprintf("about 10^%.0f", domain->magnitude);
    const double unit = pow(10, MAX(floor(domain->magnitude) - 1, 0));
    const double rounded = round(pow(10, domain->magnitude) / unit) * unit;
    return xasprintf("about %s", format_count((uint64_t)rounded).text);
}
