#include "hunt/harden/set_cover.h"

#include "hunt/input_set.h"

enum { WORD_BITS = 64, MOST_STEPS = 20000000 };

static size_t words_of(const SetFamily *sets) {
    return (sets->members + WORD_BITS - 1) / WORD_BITS;
}

static uint64_t *bits_of(const SetFamily *sets, size_t set) {
    return sets->bits + set * words_of(sets);
}

SetFamily family_new(Arena *arena, size_t count, size_t members) {
    SetFamily sets = {.count = count, .members = members};
    sets.bits = ARENA_NEW(arena, uint64_t, count * words_of(&sets));
    return sets;
}

void family_put(const SetFamily *sets, size_t set, size_t member, bool present) {
    uint64_t *word = &bits_of(sets, set)[member / WORD_BITS];
    const uint64_t bit = (uint64_t)1 << member % WORD_BITS;
    *word = present ? *word | bit : *word & ~bit;
}

bool family_has(const SetFamily *sets, size_t set, size_t member) {
    return bits_of(sets, set)[member / WORD_BITS] >> member % WORD_BITS & 1;
}

typedef struct {
    const SetFamily *sets;
    SetIndexes *holders; /* for each member, the distinct sets that have it */
    SetFamily covered;   /* by the first 0, 1, 2... sets of `path` */
    size_t *path;
    SetIndexes best;
    size_t steps;
} CoverSearch;

static void list_holders(CoverSearch *search, Arena *arena) {
    const SetFamily *sets = search->sets;
    AUTO(input_set_free) InputSet seen = {0};
    for (size_t set = 0; set < sets->count; set++) {
        const Str bytes = {(const char *)bits_of(sets, set), words_of(sets) * sizeof(uint64_t)};
        if (!input_set_add(&seen, bytes))
            continue;
        for (size_t member = 0; member < sets->members; member++)
            if (family_has(sets, set, member))
                ARENA_PUSH(arena, &search->holders[member], set);
    }
}

/* The holders of the uncovered member that has the fewest; NULL if none is left. */
static const SetIndexes *scarcest(CoverSearch *search, size_t depth) {
    const SetIndexes *fewest = NULL;
    for (size_t member = 0; member < search->sets->members; member++, search->steps++) {
        const SetIndexes *holders = &search->holders[member];
        if (holders->count && !family_has(&search->covered, depth, member) &&
            (!fewest || holders->count < fewest->count))
            fewest = holders;
    }
    return fewest;
}

static int gain_of(const CoverSearch *search, size_t depth, size_t set) {
    int gain = 0;
    for (size_t i = 0; i < words_of(search->sets); i++)
        gain += __builtin_popcountll(bits_of(search->sets, set)[i] &
                                     ~bits_of(&search->covered, depth)[i]);
    return gain;
}

static size_t greediest(CoverSearch *search, size_t depth, const SetIndexes *holders) {
    size_t best = holders->items[0];
    for (size_t i = 1; i < holders->count; i++, search->steps++)
        if (gain_of(search, depth, holders->items[i]) > gain_of(search, depth, best))
            best = holders->items[i];
    return best;
}

static void take(CoverSearch *search, size_t depth, size_t set) {
    search->path[depth] = set;
    for (size_t i = 0; i < words_of(search->sets); i++)
        bits_of(&search->covered, depth + 1)[i] =
            bits_of(&search->covered, depth)[i] | bits_of(search->sets, set)[i];
}

/* Branch and bound. The greedy branch goes first, so there is a good cover from the start. */
static void descend(CoverSearch *search, size_t depth) {
    const SetIndexes *holders = scarcest(search, depth);
    if (!holders) {
        memcpy(search->best.items, search->path, depth * sizeof *search->path);
        search->best.count = depth;
        return;
    }
    if (depth + 1 >= search->best.count)
        return;
    const size_t greedy = greediest(search, depth, holders);
    take(search, depth, greedy);
    descend(search, depth + 1);
    for (size_t i = 0; i < holders->count && search->steps < MOST_STEPS; i++) {
        /* If the greedy set could not finish a shorter cover, no other can. */
        if (depth + 2 >= search->best.count)
            return;
        if (holders->items[i] == greedy)
            continue;
        take(search, depth, holders->items[i]);
        descend(search, depth + 1);
    }
}

static int compare_places(const void *a, const void *b) {
    return ORDER(*(const size_t *)a, *(const size_t *)b);
}

SetIndexes cover_choose(const SetFamily *sets, Arena *arena) {
    AUTO(arena_free) Arena scratch = {0};
    const size_t too_many = sets->members + 1;
    CoverSearch search = {.sets = sets,
                          .holders = ARENA_NEW(&scratch, SetIndexes, sets->members),
                          .covered = family_new(&scratch, too_many, sets->members),
                          .path = ARENA_NEW(&scratch, size_t, too_many),
                          .best = {ARENA_NEW(arena, size_t, too_many), too_many, too_many}};
    list_holders(&search, &scratch);
    descend(&search, 0);
    qsort(search.best.items, search.best.count, sizeof(size_t), compare_places);
    return search.best;
}
