#include "similarity/copy_detection.h"

#include "base/file.h"
#include "base/interrupt.h"
#include "similarity/match.h"

/* A submission names at most this many other students, so pairs grow no faster than the class. */
enum { MOST_PARTNERS = 4 };
#define MOST_STARTER_BYTES (4 * MIB)

typedef struct {
    const Result *result;
    size_t side;        /* its place among the submissions, and then the earlier programs */
    const char *author; /* the user; for a team's hand-in, the same member for all its copies */
    Fingerprints prints;
    uint64_t digest; /* of all its prints */
} SubmissionPrints;

typedef struct {
    const SubmissionPrints *sides[2]; /* in the order of their users */
    unsigned percent;
} MatchedPair;

/* The work on one problem. */
typedef struct {
    VEC(SubmissionPrints) entries;
    Variants variants;
    VEC(MatchedPair) pairs;
} CopySearch;

static void search_free(CopySearch *search) {
    for (size_t i = 0; i < search->entries.count; i++)
        free(search->entries.items[i].prints.items);
    free(search->entries.items);
    free(search->variants.items);
    free(search->pairs.items);
}

bool starters_load(Arena *arena, const Problem *problem, Starters *starters, Error *error) {
    for (size_t i = 0; i < problem->starters.count; i++) {
        AUTO(buf_free) Buf raw = {0}, text = {0};
        if (!file_read(problem->starters.items[i], MOST_STARTER_BYTES, &raw, error))
            return fail_within(error, "starter code of %s", problem->name);
        text_decode(&text, buf_str(&raw));
        ARENA_PUSH(arena, starters,
                   (Starter){arena_strdup(arena, problem->name), str_copy(arena, buf_str(&text))});
    }
    return true;
}

/* By student, then the latest first: an order that the list of submissions has no part in. */
static int by_author(const Result *a, const Result *b) {
    if (!streq(a->user, b->user))
        return natural_compare(a->user, b->user);
    if (a->submitted != b->submitted)
        return ORDER(b->submitted, a->submitted);
    return natural_compare(b->source, a->source);
}

static int by_digest(const void *left, const void *right) {
    const SubmissionPrints *a = left, *b = right;
    return a->digest != b->digest ? ORDER(a->digest, b->digest) : by_author(a->result, b->result);
}

static int by_source(const void *left, const void *right) {
    const Result *a = ((const SubmissionPrints *)left)->result,
                 *b = ((const SubmissionPrints *)right)->result;
    return streq(a->source, b->source) ? by_author(a, b) : strcmp(a->source, b->source);
}

static void name_authors(CopySearch *search) {
    SubmissionPrints *entries = search->entries.items;
    qsort(entries, search->entries.count, sizeof *entries, by_source);
    for (size_t i = 0; i < search->entries.count; i++) {
        const bool is_joint = i > 0 && *entries[i].result->source &&
                              streq(entries[i].result->source, entries[i - 1].result->source);
        entries[i].author = is_joint ? entries[i - 1].author : entries[i].result->user;
    }
}

static bool add_entries(CopySearch *search, const Results *results, const ProblemRecord *problem,
                        size_t sides, Error *error) {
    const Fingerprints given =
        fingerprints_of_starters(results->similarities->starters, problem->name);
    for (size_t i = 0; i < sides && !interrupted(); i++) {
        SubmissionPrints entry = {.result = side_of_pair(results, i), .side = i};
        if (entry.result->problem != problem || !entry.result->files.count ||
            !entry.result->language)
            continue;
        entry.prints = fingerprints_of(entry.result);
        fingerprints_remove(&entry.prints, given);
        for (size_t p = 0; p < entry.prints.count; p++)
            entry.digest += entry.prints.items[p].hash;
        VEC_PUSH(&search->entries, entry);
    }
    free(given.items);
    return keep_going(error);
}

static int by_user(const void *left, const void *right) {
    const Variant *a = left, *b = right;
    return streq(a->user, b->user) ? ORDER(a->first, b->first) : natural_compare(a->user, b->user);
}

static void group_variants(CopySearch *search) {
    SubmissionPrints *entries = search->entries.items;
    Variants *variants = &search->variants;
    qsort(entries, search->entries.count, sizeof *entries, by_digest);
    for (size_t i = 0; i < search->entries.count; i++) {
        const char *user = entries[i].author;
        if (i == 0 || entries[i].digest != entries[i - 1].digest)
            VEC_PUSH(variants, (Variant){.user = user, .prints = &entries[i].prints, .first = i});
        Variant *variant = &variants->items[variants->count - 1];
        variant->count++;
        variant->is_shared |= !streq(user, variant->user);
    }
    qsort(variants->items, variants->count, sizeof(Variant), by_user);
}

static void remove_common_prints(CopySearch *search) {
    const Fingerprints common = common_prints(search->variants);
    for (size_t i = 0; i < search->entries.count; i++)
        fingerprints_remove(&search->entries.items[i].prints, common);
    free(common.items);
}

/* Pairs `entry` with one submission of each of the students closest to it. */
static void pair_with_closest(CopySearch *search, const Variant *variant,
                              const SubmissionPrints *entry) {
    const char *users[1 + MOST_PARTNERS] = {entry->author};
    Words named = {users, 1, COUNT_OF(users)};
    for (size_t m = 0; m < variant->match_count; m++) {
        const Match *match = &variant->matches[m];
        for (size_t i = 0; i < match->variant->count && named.count < named.capacity; i++) {
            const SubmissionPrints *other = &search->entries.items[match->variant->first + i];
            if (words_contain(named, other->author))
                continue;
            users[named.count++] = other->author;
            const bool first = by_author(entry->result, other->result) < 0;
            VEC_PUSH(&search->pairs,
                     (MatchedPair){{first ? entry : other, first ? other : entry}, match->percent});
        }
    }
}

static int by_sides(const void *left, const void *right) {
    const MatchedPair *a = left, *b = right;
    return a->sides[0] != b->sides[0] ? ORDER(a->sides[0], b->sides[0])
                                      : ORDER(a->sides[1], b->sides[1]);
}

/* Both sides may have named each other. */
static void add_pairs(CopySearch *search, Results *results, bool with_earlier,
                      Similarities *similarities) {
    MatchedPair *pairs = search->pairs.items;
    if (pairs)
        qsort(pairs, search->pairs.count, sizeof *pairs, by_sides);
    for (size_t i = 0; pairs && i < search->pairs.count; i++) {
        if (i > 0 && by_sides(&pairs[i - 1], &pairs[i]) == 0)
            continue;
        const bool swapped = is_earlier_side(results, pairs[i].sides[0]->side);
        const SubmissionPrints *a = pairs[i].sides[swapped], *b = pairs[i].sides[!swapped];
        if (is_earlier_side(results, a->side) || is_earlier_side(results, b->side) != with_earlier)
            continue;
        SimilarPair pair = {{a->side, b->side}, .percent = pairs[i].percent};
        fingerprints_align(&results->arena, a->prints, b->prints, &pair);
        ARENA_PUSH(&results->arena, &similarities->pairs, pair);
    }
}

static bool compare_submissions(Results *results, const ProblemRecord *problem, bool with_earlier,
                                Similarities *similarities, Error *error) {
    AUTO(search_free) CopySearch search = {0};
    const size_t sides =
        results->submissions.count + (with_earlier ? similarities->earlier.count : 0);
    if (!add_entries(&search, results, problem, sides, error))
        return false;
    if (search.entries.count < 2)
        return true;
    name_authors(&search);
    group_variants(&search);
    remove_common_prints(&search);
    if (!find_matches(search.variants, error))
        return false;
    for (size_t v = 0; v < search.variants.count; v++) {
        const Variant *variant = &search.variants.items[v];
        for (size_t i = 0; i < variant->count; i++)
            pair_with_closest(&search, variant, &search.entries.items[variant->first + i]);
    }
    add_pairs(&search, results, with_earlier, similarities);
    return true;
}

static int by_likeness(const void *left, const void *right, void *context) {
    const SimilarPair *a = left, *b = right;
    const Results *results = context;
    int order = ORDER(b->percent, a->percent);
    for (size_t side = 0; side < 2 && order == 0; side++)
        order =
            by_author(side_of_pair(results, a->sides[side]), side_of_pair(results, b->sides[side]));
    return order
               ?: strcmp(side_of_pair(results, a->sides[0])->problem->name,
                         side_of_pair(results, b->sides[0])->problem->name);
}

static void keep_paired_earlier(Results *results, Similarities *similarities) {
    const size_t first = results->submissions.count;
    AUTO_FREE size_t *moved = xcalloc(similarities->earlier.count, sizeof *moved); /* from 1 */
    EarlierPrograms kept = {0};
    for (size_t i = 0; i < similarities->pairs.count; i++) {
        size_t *side = &similarities->pairs.items[i].sides[1];
        if (*side < first)
            continue;
        if (!moved[*side - first]) {
            ARENA_PUSH(&results->arena, &kept, *side_of_pair(results, *side));
            moved[*side - first] = kept.count;
        }
        *side = first + moved[*side - first] - 1;
    }
    similarities->earlier = kept;
}

bool find_similar_pairs(Results *results, Starters starters, EarlierPrograms earlier,
                        Error *error) {
    Arena *arena = &results->arena;
    Similarities *similarities = ARENA_NEW(arena, Similarities, 1);
    for (size_t i = 0; i < starters.count; i++)
        ARENA_PUSH(arena, &similarities->starters,
                   (Starter){arena_strdup(arena, starters.items[i].problem),
                             str_copy(arena, starters.items[i].text)});
    similarities->earlier = earlier;
    results->similarities = similarities;
    for (size_t i = 0; i < results->problems.count; i++) {
        const ProblemRecord *problem = results->problems.items[i];
        if (!compare_submissions(results, problem, false, similarities, error) ||
            (earlier.count && !compare_submissions(results, problem, true, similarities, error)))
            return false;
    }
    if (similarities->pairs.count)
        qsort_r(similarities->pairs.items, similarities->pairs.count, sizeof(SimilarPair),
                by_likeness, results);
    keep_paired_earlier(results, similarities);
    return true;
}
