#include "fix/search.h"

#include "fix/output_edits.h"
#include "fix/scoring.h"

enum {
    FIRST_STEPS = 80000,
    MOST_PASSING = 150, /* of the edits that pass the first case, how many go on */
    MOST_NEARER = 24,   /* of those that only come nearer */
    MOST_CHILDREN = 8,
    MOST_NEUTRAL = 6,
    NEUTRAL_COST = 8,
    MOST_FINALISTS = 12,
    MOST_CONFIRMATIONS = 3,
    MOST_ADDED_CASES = 8,
    PATIENCE = 16, /* times the steps, once an edit has shown that it can end */
};

/* A variant with its runs on all cases. */
typedef struct {
    SourceVariant variant;
    ScoredRun *runs;
    double distance; /* their mean */
    unsigned cost;
    Tier tier;    /* the next to try on it */
    size_t place; /* before sorting, so that ties fall alike each time */
    bool dropped;
    bool neutral; /* it is no nearer, but its edit is likely, and may help together with another */
} SearchNode;

typedef VEC(SearchNode) SearchNodes;

typedef struct {
    const SearchPlan *plan;
    Arena *arena;
    Scorer scorer;
    FixCases cases;
    size_t most_cases;
    uint32_t *most_steps; /* for each case */
    SearchNodes open;     /* the first is the student's program */
    VEC(uint64_t) seen;   /* the outputs of the nodes so far, hashed */
    unsigned most_cost;
    size_t confirmations;
    bool finished;
} Search;

static bool run_scored(Search *search, Trial *trials, size_t count, uint64_t most_work,
                       Arena *arena, ScoredRun **runs, Error *error) {
    *runs = ARENA_NEW(arena, ScoredRun, count);
    if (!trials_run(search->plan->runner, trials, count, most_work, arena, error))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!score_trial(&search->scorer, &trials[i], &(*runs)[i], error))
            return false;
    return true;
}

/* What has begun may be finished. */
static uint64_t closing_work(const Search *search) {
    return 2 * search->plan->most_work;
}

/* Runs the nodes that are not dropped on the cases `order[0]` to `order[count - 1]`. */
static bool run_nodes(Search *search, SearchNodes *nodes, const size_t *order, size_t count,
                      Error *error) {
    AUTO_FREE Trial *trials = xcalloc(nodes->count * count + 1, sizeof *trials);
    size_t total = 0;
    for (SearchNode *node = nodes->items; node < nodes->items + nodes->count; node++)
        for (size_t i = 0; !node->dropped && i < count; i++)
            trials[total++] = (Trial){&node->variant, &search->cases.items[order[i]],
                                      .most_steps = PATIENCE * search->most_steps[order[i]]};
    ScoredRun *runs;
    if (!run_scored(search, trials, total, closing_work(search), search->arena, &runs, error))
        return false;
    for (SearchNode *node = nodes->items; node < nodes->items + nodes->count; node++)
        for (size_t i = 0; !node->dropped && i < count; i++)
            node->runs[order[i]] = *runs++;
    return true;
}

static void measure(const Search *search, SearchNode *node) {
    node->distance = 0;
    for (size_t i = 0; i < search->cases.count; i++)
        node->distance += node->runs[i].distance / (double)search->cases.count;
}

static SearchNode new_node(Search *search, const SourceVariant *variant) {
    return (SearchNode){*variant, ARENA_NEW(search->arena, ScoredRun, search->most_cases),
                        .cost = variant_cost(variant)};
}

static uint32_t steps_for(const FixCase *test, const Trial *own) {
    const Str input = test->test.input.bytes;
    const uint64_t bytes = input.len + test->test.answer.bytes.len;
    char start[16] = {0};
    memcpy(start, input.data ?: "", MIN(input.len, sizeof start - 1));
    const uint64_t number = strtoul(start, NULL, 10); /* often the length of a loop */
    const uint64_t steps = own && own->end != TRIAL_ENDLESS ? own->steps : 200;
    return (uint32_t)(100 + 3 * steps + 8 * bytes + 2 * MIN(number, 1000));
}

/* Runs the student's own program, and leaves out the cases that are only slow. */
static bool start(Search *search, Error *error) {
    const Job *job = search->plan->runner->diagnosis->job;
    const FixCases all = cases_of_job(search->arena, job);
    search->most_cases = all.count + MOST_ADDED_CASES;
    search->cases.items = ARENA_NEW(search->arena, FixCase, search->most_cases);
    search->most_steps = ARENA_NEW(search->arena, uint32_t, search->most_cases);
    SearchNode root = new_node(search, &(SourceVariant){0});
    Trial *trials = ARENA_NEW(search->arena, Trial, all.count);
    for (size_t i = 0; i < all.count; i++)
        trials[i] =
            (Trial){&root.variant, &all.items[i],
                    .most_steps = FIRST_STEPS / (search->plan->runner->interpreted ? 10U : 1U) /
                                  (i < 4 ? 1U : 4U)};
    ScoredRun *runs;
    if (!run_scored(search, trials, all.count, search->plan->most_work, search->arena, &runs,
                    error))
        return false;
    for (size_t i = 0; i < all.count; i++) {
        const Verdict verdict = all.items[i].verdict ?: job->result->verdict;
        if (trials[i].steps > trials[i].most_steps &&
            (verdict == VERDICT_AC || verdict == VERDICT_WA || verdict == VERDICT_PE))
            continue;
        /* With nothing to read, a program passes by what its buffer happens to hold. */
        if (!str_trim(all.items[i].test.input.bytes).len && all.items[i].verdict <= VERDICT_AC)
            continue;
        search->most_steps[search->cases.count] = steps_for(&all.items[i], &trials[i]);
        root.runs[search->cases.count] = runs[i];
        search->cases.items[search->cases.count++] = all.items[i];
    }
    measure(search, &root);
    search->most_cost = most_cost_for(&search->cases, search->plan->hunt);
    if (search->cases.count)
        ARENA_PUSH(search->arena, &search->open, root);
    return true;
}

/* A case that a finalist failed counts from now on. */
static bool add_case(Search *search, const FixCase *test, Error *error) {
    const size_t index = search->cases.count;
    if (index == search->most_cases)
        return true;
    search->cases.items[search->cases.count++] = *test;
    search->most_steps[index] = 4 * steps_for(test, NULL);
    if (!run_nodes(search, &search->open, &index, 1, error))
        return false;
    for (size_t i = 0; i < search->open.count; i++)
        measure(search, &search->open.items[i]);
    return true;
}

static bool is_reached(const Search *search, const SearchNode *node, unsigned site) {
    for (size_t i = 0; i < search->cases.count; i++)
        if (site_reached(node->runs[i].reached, site))
            return true;
    return false;
}

/* A change that leaves a statement with no test to run it has only switched that statement off. */
static unsigned statements_lost(const Search *search, const SearchNode *node) {
    const EditSpace *space = &search->plan->runner->space;
    unsigned lost = 0, gained = 0;
    for (size_t i = 0; i < space->statements.count; i++) {
        const unsigned site = space->statements.items[i];
        bool edited = false;
        for (size_t k = 0; k < node->variant.count; k++) {
            const Edit *edit = node->variant.edits[k];
            edited |= edit->shadow.data || (edit->gate == site && !edit->settings[0].action);
        }
        const bool before = is_reached(search, search->open.items, site),
                   now = is_reached(search, node, site);
        lost += !edited && before && !now;
        gained += !before && now;
    }
    return lost - MIN(lost, gained);
}

/* Sets `*failed` to the first input of the hunt that the variant fails, or to NULL. */
static bool hunt_in(Search *search, const SourceVariant *variant, const FixCase **failed,
                    Error *error) {
    const FixCases *hunt = search->plan->hunt;
    AUTO(arena_free) Arena arena = {0};
    Trial *trials = ARENA_NEW(&arena, Trial, hunt->count);
    for (size_t i = 0; i < hunt->count; i++)
        trials[i] = (Trial){variant, &hunt->items[i],
                            .most_steps = PATIENCE * steps_for(&hunt->items[i], NULL)};
    ScoredRun *runs;
    *failed = NULL;
    if (!run_scored(search, trials, hunt->count,
                    search->plan->runner->work + search->plan->most_work, &arena, &runs, error))
        return false;
    /* A long run proves nothing here. The real build gets the smallest inputs too. */
    for (size_t i = 0; i < hunt->count && !*failed; i++)
        if (runs[i].distance > 0 && trials[i].steps <= trials[i].most_steps)
            *failed = &hunt->items[i];
    return true;
}

/* The node passed every case that there was when it ran, and is the last of `open`. */
static bool try_finalist(Search *search, SourceVariant variant, Error *error) {
    const FixCase *counterexample;
    if (!hunt_in(search, &variant, &counterexample, error))
        return false;
    if (counterexample)
        return add_case(search, counterexample, error);
    size_t failed = NO_TEST;
    if (!search->plan->confirm(search->plan->context, &variant, &search->finished, &failed, error))
        return false;
    search->finished |= ++search->confirmations == MOST_CONFIRMATIONS;
    FixCase test;
    return search->finished || failed == NO_TEST ||
           !case_of_test(search->arena, search->plan->runner->diagnosis->job, failed, &test) ||
           add_case(search, &test, error);
}

static int compare_nodes(const void *left, const void *right) {
    const SearchNode *a = left, *b = right;
    const int by_result = ORDER(a->dropped, b->dropped) ?: ORDER(a->distance, b->distance);
    return by_result ?: ORDER(a->cost, b->cost) ?: ORDER(a->place, b->place);
}

/* The best first, without those that are dropped. */
static void sort_nodes(SearchNodes *nodes) {
    for (size_t i = 0; i < nodes->count; i++)
        nodes->items[i].place = i;
    if (nodes->count)
        qsort(nodes->items, nodes->count, sizeof *nodes->items, compare_nodes);
    while (nodes->count && nodes->items[nodes->count - 1].dropped)
        nodes->count--;
}

/* The failing case that edits meet first: a visible one, with enough output to show progress. */
static size_t first_case(const Search *search, const SearchNode *node) {
    enum { TELLING_BYTES = 24 };
    size_t best = SIZE_MAX;
    for (size_t i = 0; i < search->cases.count; i++) {
        const FixCase *test = &search->cases.items[i],
                      *so_far = best == SIZE_MAX ? NULL : &search->cases.items[best];
        if (node->runs[i].distance > 0 &&
            (!so_far ||
             (test->hidden == so_far->hidden && so_far->test.answer.bytes.len < TELLING_BYTES &&
              test->test.answer.bytes.len > 2 * so_far->test.answer.bytes.len &&
              test->test.answer.bytes.len < 20 * TELLING_BYTES)))
            best = i;
    }
    return best;
}

static void add_children(Search *search, const SearchNode *parent, size_t first, Edits edits,
                         Arena *arena, SearchNodes *children) {
    for (const Edit *edit = edits.items; edit < edits.items + edits.count; edit++) {
        if (edit_traits(edit->kind)->tier != parent->tier ||
            !site_reached(parent->runs[first].reached, edit->gate))
            continue;
        SearchNode child = {.variant = parent->variant};
        if (!variant_add(&child.variant, edit))
            continue;
        child.cost = variant_cost(&child.variant);
        if (variant_logic_cost(&child.variant) <= search->most_cost &&
            variant_mistakes(&child.variant) <= search->plan->most_mistakes)
            ARENA_PUSH(arena, children, child);
    }
}

/* `tried` has its run on the first case alone, in an arena that is about to end. */
static void keep_child(Search *search, const SearchNode *tried, size_t first, SearchNodes *kept) {
    SearchNode child = new_node(search, &tried->variant);
    ScoredRun *run = &child.runs[first];
    *run = *tried->runs;
    run->output = str_copy(search->arena, run->output);
    run->reached = str_copy(search->arena, run->reached);
    child.neutral = tried->neutral;
    ARENA_PUSH(search->arena, kept, child);
}

/* The variants with one edit more that do better on the first case. */
static bool find_children(Search *search, const SearchNode *parent, size_t first, SearchNodes *kept,
                          Error *error) {
    AUTO(arena_free) Arena arena = {0};
    const EditSpace *space = &search->plan->runner->space;
    const FixCase *test = &search->cases.items[first];
    SearchNodes all = {0};
    if (parent->tier == TIER_OUTPUT)
        add_children(search, parent, first,
                     output_edits(&(WrongOutput){space, &parent->variant,
                                                 parent->runs[first].output, test, &search->cases}),
                     &arena, &all);
    add_children(search, parent, first, space->edits, &arena, &all);
    Trial *trials = ARENA_NEW(&arena, Trial, all.count);
    for (size_t i = 0; i < all.count; i++)
        trials[i] = (Trial){&all.items[i].variant, test, .most_steps = search->most_steps[first]};
    ScoredRun *runs;
    if (!run_scored(search, trials, all.count, search->plan->most_work, &arena, &runs, error))
        return false;
    for (size_t i = 0, neutral = 0; i < all.count; i++) {
        all.items[i].runs = &runs[i];
        all.items[i].distance = runs[i].distance;
        all.items[i].dropped = runs[i].distance >= parent->runs[first].distance;
        all.items[i].neutral =
            !parent->variant.count && parent->tier == TIER_TOKENS &&
            all.items[i].cost <= NEUTRAL_COST && runs[i].distance <= parent->runs[first].distance &&
            runs[i].distance > 0 &&
            (runs[i].distance >= 1 || runs[i].hash != parent->runs[first].hash) &&
            neutral++ < MOST_NEUTRAL;
        if (all.items[i].neutral) {
            keep_child(search, &all.items[i], first, kept);
            all.items[i].dropped = true;
        }
    }
    sort_nodes(&all);
    for (size_t i = 0, nearer = 0, alike = 0; i < all.count && nearer < MOST_NEARER; i++) {
        const ScoredRun run = *all.items[i].runs;
        alike = i && run.hash == all.items[i - 1].runs->hash ? alike + 1 : 0;
        if (alike >= (run.distance > 0 ? 3 : MOST_PASSING))
            continue;
        nearer += run.distance > 0;
        keep_child(search, &all.items[i], first, kept);
    }
    return true;
}

/* Runs the children on the other cases: a few, and then the rest for those that are still ahead. */
static bool race(Search *search, const SearchNode *parent, size_t first, SearchNodes *children,
                 Error *error) {
    const size_t count = search->cases.count;
    AUTO_FREE size_t *order = xcalloc(count, sizeof *order);
    order[0] = first;
    for (size_t i = count, next = 1; i-- > 0;) /* the largest first, as they tell most */
        if (i != first)
            order[next++] = i;
    for (size_t done = 1, step; done < count; done += step) {
        step = done > 1 || children->count * count < 400 ? count - done : MIN(2, count - done);
        if (!run_nodes(search, children, order + done, step, error))
            return false;
        for (SearchNode *child = children->items; child < children->items + children->count;
             child++) {
            double gain = 0;
            for (size_t i = 0; i < done + step; i++)
                gain += parent->runs[order[i]].distance - child->runs[order[i]].distance;
            child->dropped |= gain <= 0 && !child->neutral;
        }
    }
    for (SearchNode *child = children->items; child < children->items + children->count; child++) {
        measure(search, child);
        const unsigned lost = child->dropped ? 0 : statements_lost(search, child);
        child->cost += 6 * lost;
        child->dropped |=
            lost > 1 || variant_logic_cost(&child->variant) + 6 * lost > search->most_cost;
    }
    sort_nodes(children);
    return true;
}

/* An edit that helped on the way may be needless in the end. */
static bool drop_needless(Search *search, SearchNode *node, Error *error) {
    AUTO_FREE size_t *order = xcalloc(search->cases.count, sizeof *order);
    for (size_t i = 0; i < search->cases.count; i++)
        order[i] = i;
    for (bool again = true; again && node->variant.count > 1;) {
        SearchNodes smaller = {0};
        for (size_t i = 0; i < node->variant.count; i++) {
            SourceVariant variant = node->variant;
            variant.edits[i] = variant.edits[--variant.count];
            ARENA_PUSH(search->arena, &smaller, new_node(search, &variant));
        }
        if (!run_nodes(search, &smaller, order, search->cases.count, error))
            return false;
        for (size_t i = 0; i < smaller.count; i++)
            measure(search, &smaller.items[i]);
        sort_nodes(&smaller);
        again = smaller.items[0].distance == 0 && smaller.items[0].variant.count;
        if (again)
            *node = smaller.items[0];
    }
    return true;
}

static bool is_new(Search *search, const SearchNode *node) {
    uint64_t hash = 0;
    for (size_t i = 0; i < search->cases.count; i++)
        hash = hash * 31 + node->runs[i].hash;
    for (size_t i = 0; i < search->seen.count; i++)
        if (search->seen.items[i] == hash)
            return false;
    ARENA_PUSH(search->arena, &search->seen, hash);
    return true;
}

/* Whether two better children have their last edit at the same place. */
static bool has_twins(const SearchNodes *children, const SearchNode *child) {
    const char *place = child->variant.edits[child->variant.count - 1]->splices[0].old.data;
    size_t count = 0;
    for (const SearchNode *other = children->items; other < child; other++)
        count += other->variant.edits[other->variant.count - 1]->splices[0].old.data == place;
    return count >= 2;
}

static bool expand(Search *search, const SearchNode *parent, Error *error) {
    const size_t first = first_case(search, parent);
    SearchNodes children = {0};
    if (!find_children(search, parent, first, &children, error) ||
        !race(search, parent, first, &children, error))
        return false;
    size_t finalists = 0, others = 0;
    for (const SearchNode *child = children.items; child < children.items + children.count;
         child++) {
        const bool kept = child->distance == 0 ? finalists++ < MOST_FINALISTS
                                               : child->neutral || (others < MOST_CHILDREN &&
                                                                    !has_twins(&children, child) &&
                                                                    is_new(search, child));
        others += kept && child->distance > 0 && !child->neutral;
        if (kept)
            ARENA_PUSH(search->arena, &search->open, *child);
    }
    return true;
}

/* Lower goes first. A finalist waits for the student's program to be tried with every edit that
 * could be more natural. */
static double rank_of(const Search *search, const SearchNode *node) {
    static const double tier_costs[] = {
        [TIER_OUTPUT] = 3, [TIER_TOKENS] = 12, [TIER_NEW_CODE] = 28};
    if (node->distance == 0)
        return node->cost - 12.0;
    const double left = node->distance / search->open.items[0].distance;
    return node->cost + tier_costs[node->tier] + (node->variant.count ? 40 * left - 16 : 0);
}

static SearchNode *next_node(const Search *search) {
    SearchNode *best = NULL;
    const bool exhausted = search->plan->runner->work >= search->plan->most_work;
    for (SearchNode *node = search->open.items; node < search->open.items + search->open.count;
         node++) {
        const bool waits = node->tier < TIER_COUNT && (!exhausted || node->distance == 0);
        if (waits && (!best || rank_of(search, node) < rank_of(search, best)))
            best = node;
    }
    return search->finished || search->plan->runner->work >= closing_work(search) ? NULL : best;
}

bool search_variants(const SearchPlan *plan, Error *error) {
    Search search = {
        .plan = plan, .arena = plan->runner->space.arena, .scorer = {.runner = plan->runner}};
    if (!start(&search, error))
        return false;
    for (SearchNode *next; (next = next_node(&search));) {
        SearchNode node = *next;
        if (node.distance > 0) {
            next->tier++;
            if (!expand(&search, &node, error))
                return false;
            continue;
        }
        const size_t index = (size_t)(next - search.open.items);
        if (!drop_needless(&search, next, error) || !try_finalist(&search, next->variant, error))
            return false;
        next = &search.open.items[index];
        next->tier = next->distance == 0 ? TIER_COUNT : TIER_OUTPUT;
    }
    return true;
}
