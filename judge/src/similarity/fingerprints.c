#include "similarity/fingerprints.h"

#include "base/rng.h"
#include "similarity/symbols.h"

/* A print covers RUN symbols, and each WINDOW neighbouring runs leave at least one. */
enum { RUN = 14, WINDOW = 4 };
/* Shared prints that start at most this many symbols apart belong to one passage. */
enum { PASSAGE_GAP = 3 * RUN };

/* For each name, how far back it last stood within a run; 0 if it did not. */
static uint8_t *repeat_distances(const Symbol *symbols, size_t count) {
    uint8_t *distances = xcalloc(count, sizeof *distances);
    for (size_t at = 0; at < count; at++)
        for (uint8_t back = 1; symbols[at].is_name && back < RUN && back <= at; back++)
            if (symbols[at - back].code == symbols[at].code) {
                distances[at] = back;
                break;
            }
    return distances;
}

/* A name counts by where the run last had it. So `a[i] = a[j]` matches `b[x] = b[y]`, but not
 * `b[x] = c[x]`. */
static uint64_t run_hash(const Symbol *symbols, const uint8_t *distances) {
    Rng mixer = {0};
    for (size_t i = 0; i < RUN; i++) {
        const uint64_t repeat = distances[i] <= i ? distances[i] : 0;
        mixer.state =
            mixer.state * 0x100000001B3U + (symbols[i].is_name ? repeat : symbols[i].code);
    }
    return rng_next(&mixer);
}

/* Keeps the least hash of every `window` runs among the symbols from `start` up to `end`. */
static void winnow(Fingerprints *prints, const Symbol *symbols, size_t start, size_t end,
                   unsigned file, size_t window) {
    if (end - start < RUN)
        return;
    const size_t runs = end - start - RUN + 1;
    symbols += start;
    AUTO_FREE uint8_t *distances = repeat_distances(symbols, end - start);
    AUTO_FREE uint64_t *hashes = xcalloc(runs, sizeof *hashes);
    for (size_t i = 0; i < runs; i++)
        hashes[i] = run_hash(symbols + i, distances + i);
    window = MIN(window, runs);
    for (size_t first = 0, kept = SIZE_MAX; first + window <= runs; first++) {
        size_t least = first;
        for (size_t i = first + 1; i < first + window; i++)
            least = hashes[i] <= hashes[least] ? i : least;
        const LineSpan lines = {file, symbols[least].line, symbols[least + RUN - 1].line};
        if (least != kept)
            VEC_PUSH(prints, (Fingerprint){hashes[least], (unsigned)(start + least), lines});
        kept = least;
    }
}

/* No run crosses from one unit into the next, so their order makes no difference. */
static void add_source(Fingerprints *prints, Str source, Syntax syntax, unsigned file,
                       size_t window) {
    const Symbols symbols = symbols_of(source, syntax);
    for (size_t start = 0, end = 1; end <= symbols.count; end++)
        if (end == symbols.count || symbols.items[end].opens_unit) {
            winnow(prints, symbols.items, start, end, file, window);
            start = end;
        }
    free(symbols.items);
}

static int by_place(const Fingerprint *a, const Fingerprint *b) {
    return a->lines.file != b->lines.file ? ORDER(a->lines.file, b->lines.file)
                                          : ORDER(a->at, b->at);
}

static int by_hash(const void *left, const void *right) {
    const Fingerprint *a = left, *b = right;
    return a->hash != b->hash ? ORDER(a->hash, b->hash) : by_place(a, b);
}

static Fingerprints sorted_unique(Fingerprints prints) {
    if (!prints.count)
        return prints;
    qsort(prints.items, prints.count, sizeof(Fingerprint), by_hash);
    size_t kept = 1;
    for (size_t i = 1; i < prints.count; i++)
        if (prints.items[i].hash != prints.items[kept - 1].hash)
            prints.items[kept++] = prints.items[i];
    return (Fingerprints){xrealloc(prints.items, kept, sizeof(Fingerprint)), kept, kept};
}

Fingerprints fingerprints_of(const Result *result) {
    Fingerprints prints = {0};
    for (unsigned i = 0; i < result->files.count; i++)
        add_source(&prints, result->files.items[i].text, syntax_of(result->language), i, WINDOW);
    return sorted_unique(prints);
}

uint64_t shape_of(const Result *result) {
    uint64_t shape = 0;
    for (size_t i = 0; i < result->files.count; i++) {
        const Symbols symbols =
            symbols_of(result->files.items[i].text, syntax_of(result->language));
        AUTO_FREE uint8_t *distances = repeat_distances(symbols.items, symbols.count);
        Rng unit = {0};
        for (size_t at = 0, start = 0; at < symbols.count; at++) {
            const Symbol *symbol = &symbols.items[at];
            const uint64_t repeat = distances[at] <= at - start ? distances[at] : 0;
            unit.state =
                unit.state * 0x100000001B3U + 1 + (symbol->is_name ? repeat : symbol->code);
            if (at + 1 == symbols.count || symbol[1].opens_unit) {
                shape += rng_next(&unit);
                unit = (Rng){0};
                start = at + 1;
            }
        }
        free(symbols.items);
    }
    return shape;
}

/* Not thinned, as the code around it decides which of its runs a submission keeps. */
Fingerprints fingerprints_of_starters(Starters starters, const char *problem) {
    Fingerprints prints = {0};
    for (size_t i = 0; i < starters.count; i++)
        for (Syntax syntax = 0; syntax < SYNTAX_COUNT; syntax++)
            if (streq(starters.items[i].problem, problem))
                add_source(&prints, starters.items[i].text, syntax, 0, 1);
    return sorted_unique(prints);
}

static int by_hash_alone(const void *left, const void *right) {
    return ORDER(((const Fingerprint *)left)->hash, ((const Fingerprint *)right)->hash);
}

void fingerprints_remove(Fingerprints *prints, Fingerprints unwanted) {
    if (!unwanted.count)
        return;
    size_t kept = 0;
    for (size_t i = 0; i < prints->count; i++)
        if (!bsearch(&prints->items[i], unwanted.items, unwanted.count, sizeof(Fingerprint),
                     by_hash_alone))
            prints->items[kept++] = prints->items[i];
    prints->count = kept;
}

/* Moves both places on to the next hash that both have. */
static bool next_shared(Fingerprints a, size_t *in_a, Fingerprints b, size_t *in_b) {
    while (*in_a < a.count && *in_b < b.count) {
        const uint64_t left = a.items[*in_a].hash, right = b.items[*in_b].hash;
        if (left == right)
            return true;
        *in_a += left < right;
        *in_b += right < left;
    }
    return false;
}

size_t fingerprints_shared(Fingerprints a, Fingerprints b) {
    size_t shared = 0;
    for (size_t i = 0, j = 0; next_shared(a, &i, b, &j); i++, j++)
        shared++;
    return shared;
}

typedef struct {
    const Fingerprint *sides[2];
} SharedPrint;

static int by_first_side(const void *left, const void *right) {
    return by_place(((const SharedPrint *)left)->sides[0], ((const SharedPrint *)right)->sides[0]);
}

static bool continues(const SharedPrint *earlier, const SharedPrint *later) {
    for (size_t side = 0; side < 2; side++) {
        const Fingerprint *a = earlier->sides[side], *b = later->sides[side];
        if (a->lines.file != b->lines.file || MAX(a->at, b->at) - MIN(a->at, b->at) > PASSAGE_GAP)
            return false;
    }
    return true;
}

static void widen(Passage *passage, const SharedPrint *print) {
    for (size_t side = 0; side < 2; side++) {
        LineSpan *span = &passage->sides[side];
        span->first = MIN(span->first, print->sides[side]->lines.first);
        span->last = MAX(span->last, print->sides[side]->lines.last);
    }
}

void fingerprints_align(Arena *arena, Fingerprints a, Fingerprints b, SimilarPair *pair) {
    AUTO_FREE SharedPrint *shared = xcalloc(MIN(a.count, b.count), sizeof *shared);
    size_t count = 0;
    for (size_t i = 0, j = 0; next_shared(a, &i, b, &j); i++, j++)
        shared[count++] = (SharedPrint){{&a.items[i], &b.items[j]}};
    qsort(shared, count, sizeof *shared, by_first_side);
    for (size_t i = 0; i < count; i++)
        if (i > 0 && continues(&shared[i - 1], &shared[i]))
            widen(&pair->passages.items[pair->passages.count - 1], &shared[i]);
        else
            ARENA_PUSH(arena, &pair->passages,
                       (Passage){{shared[i].sides[0]->lines, shared[i].sides[1]->lines}});
}
