#include "similarity/match.h"

#include "base/interrupt.h"

enum {
    /* A match shares this many prints, and this much of the program that has fewer. */
    LEAST_SHARED = 20,
    LEAST_PERCENT = 60,
    /* Of the variants that have a print, each looks at this many on either side of itself. */
    NEIGHBOURS = 24,
    /* Those that it finds there most often are compared in full. */
    MOST_CANDIDATES = 24,
};

typedef struct {
    uint64_t hash;
    uint32_t variant;
    uint32_t origin; /* its place before sorting: by variant, then by hash */
} Posting;

typedef VEC(Posting) PrintIndex;

static int by_hash(const void *left, const void *right) {
    const Posting *a = left, *b = right;
    return a->hash != b->hash ? ORDER(a->hash, b->hash) : ORDER(a->variant, b->variant);
}

static PrintIndex index_of(Variants variants) {
    PrintIndex index = {0};
    for (uint32_t v = 0; v < variants.count; v++) {
        const Fingerprints *prints = variants.items[v].prints;
        for (size_t i = 0; i < prints->count; i++)
            VEC_PUSH(&index, (Posting){prints->items[i].hash, v, (uint32_t)index.count});
    }
    if (index.count)
        qsort(index.items, index.count, sizeof(Posting), by_hash);
    return index;
}

/* A tenth of a large class. In a smaller one that would hide a ring of copies, so the limit is a
 * dozen students, or half of them if that is fewer. */
static size_t most_holders(Variants variants) {
    size_t students = 0;
    for (size_t v = 0; v < variants.count; v++)
        students += v == 0 || !streq(variants.items[v - 1].user, variants.items[v].user);
    return MAX(MAX(students / 10, 3), MIN(students / 2, 12));
}

Fingerprints common_prints(Variants variants) {
    const PrintIndex index = index_of(variants);
    const size_t limit = most_holders(variants);
    Fingerprints common = {0};
    const char *holder = NULL;
    for (size_t i = 0, holders = 0; i < index.count; i++) {
        const Posting *posting = &index.items[i];
        const char *user = variants.items[posting->variant].user;
        if (i == 0 || posting->hash != posting[-1].hash)
            holders = 0;
        if ((holders == 0 || !streq(user, holder)) && ++holders == limit + 1)
            VEC_PUSH(&common, (Fingerprint){.hash = posting->hash});
        holder = user;
    }
    free(index.items);
    return common;
}

typedef struct {
    Variants variants;
    PrintIndex index;
    uint32_t *places; /* of each posting in the index, by its origin */
    uint32_t *hits;   /* for each variant, the prints found in common with the current one */
    VEC(uint32_t) candidates; /* the variants with any hits */
} MatchSearch;

static void search_free(MatchSearch *search) {
    free(search->index.items);
    free(search->places);
    free(search->hits);
    free(search->candidates.items);
}

static void count_neighbours(MatchSearch *search, size_t place) {
    const Posting *postings = search->index.items;
    const uint64_t hash = postings[place].hash;
    size_t first = place;
    while (first > 0 && place - first < NEIGHBOURS && postings[first - 1].hash == hash)
        first--;
    const size_t end = MIN(place + NEIGHBOURS + 1, search->index.count);
    for (size_t i = first; i < end && postings[i].hash == hash; i++)
        if (search->hits[postings[i].variant]++ == 0)
            VEC_PUSH(&search->candidates, postings[i].variant);
}

static int by_hits(const void *left, const void *right, void *context) {
    const uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right, *hits = context;
    return hits[a] != hits[b] ? ORDER(hits[b], hits[a]) : ORDER(a, b);
}

/* Keeps the closest, and of equals the one that came first. */
static void add_match(Variant *variant, Match match) {
    size_t at = variant->match_count;
    variant->match_count = MIN(at + 1, MOST_MATCHES);
    for (; at > 0 && variant->matches[at - 1].percent < match.percent; at--)
        if (at < MOST_MATCHES)
            variant->matches[at] = variant->matches[at - 1];
    if (at < MOST_MATCHES)
        variant->matches[at] = match;
}

/* Measured against the shorter program, so that padding a copy does not hide it. */
static void compare(Variant *variant, const Variant *other) {
    const size_t shared = fingerprints_shared(*variant->prints, *other->prints);
    if (shared < LEAST_SHARED)
        return;
    const size_t percent = 100 * shared / MIN(variant->prints->count, other->prints->count);
    if (percent >= LEAST_PERCENT)
        add_match(variant, (Match){other, (unsigned)percent});
}

/* Two variants that each hold only the same student's work. */
static bool have_one_author(const Variant *a, const Variant *b) {
    return !a->is_shared && !b->is_shared && streq(a->user, b->user);
}

/* Compares the variant in full with its best candidates, and clears the hits for the next one. */
static void compare_candidates(MatchSearch *search, Variant *variant) {
    uint32_t *others = search->candidates.items;
    size_t kept = 0;
    for (size_t i = 0; i < search->candidates.count; i++)
        if (search->hits[others[i]] >= LEAST_SHARED / 3 &&
            !have_one_author(variant, &search->variants.items[others[i]]))
            others[kept++] = others[i];
        else
            search->hits[others[i]] = 0;
    if (kept)
        qsort_r(others, kept, sizeof *others, by_hits, search->hits);
    for (size_t i = 0; i < kept; i++) {
        if (i < MOST_CANDIDATES)
            compare(variant, &search->variants.items[others[i]]);
        search->hits[others[i]] = 0;
    }
    search->candidates.count = 0;
}

bool find_matches(Variants variants, Error *error) {
    AUTO(search_free) MatchSearch search = {.variants = variants, .index = index_of(variants)};
    search.places = xcalloc(search.index.count, sizeof *search.places);
    search.hits = xcalloc(variants.count, sizeof *search.hits);
    for (uint32_t i = 0; i < search.index.count; i++)
        search.places[search.index.items[i].origin] = i;
    for (size_t v = 0, origin = 0; v < variants.count; v++) {
        if (!keep_going(error))
            return false;
        for (size_t i = 0; i < variants.items[v].prints->count; i++)
            count_neighbours(&search, search.places[origin++]);
        compare_candidates(&search, &variants.items[v]);
    }
    return true;
}
