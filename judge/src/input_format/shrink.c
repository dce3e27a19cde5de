/* Shrinking: passes of edits to the failing input's choices, until a whole round changes nothing.
 */
#include "input_format/replay.h"

enum {
    FIRST_PLACES = 4,    /* where each length of cut is tried, until that no longer helps */
    NEAR_CELLS = 6,      /* how far apart two values may be to change together */
    SMALL_CODES = 3,     /* the simplest few codes are all tried, and so are steps up to this */
    MOST_SMALLER = 3000, /* when so few inputs are smaller in size and sum, all are tried */
    /* Only a trial can say "stop", so the work between two is bounded: by the sum of these. */
    IDLE_WORK = 4000000,
    IDLE_REPLAYS = 8,
};

typedef struct {
    Buf *input; /* the smallest that has failed */
    Rank rank;
    Trace best, next;
    Buf candidate;
    Replay replay;
    InputWalk walk;
    Series tried;
    ShrinkTest *attempt;
    void *context;
    size_t gains;
    uint64_t tried_at; /* the walk's work at the latest trial */
    bool stopped, failed;
} Shrinker;

static void shrinker_free(Shrinker *shrinker) {
    free(shrinker->best.items);
    free(shrinker->next.items);
    buf_free(&shrinker->candidate);
    replay_free(&shrinker->replay);
    walk_free(&shrinker->walk);
    series_free(&shrinker->tried);
}

/* Tries `text`, whose choices are in `next`, and keeps it if it is smaller and fails. */
static bool offer(Shrinker *shrinker, Str text, Rank rank) {
    const int order = rank_compare(rank, shrinker->rank);
    if ((order ? order : trace_compare(&shrinker->next, &shrinker->best)) >= 0 ||
        !series_insert(&shrinker->tried, text_key(text)))
        return false;
    const ShrinkResult trial = shrinker->attempt(text, shrinker->context);
    shrinker->tried_at = shrinker->walk.work;
    shrinker->stopped = trial == SHRINK_STOP;
    if (trial != SHRINK_FAILS)
        return false;
    const Trace former = shrinker->best;
    shrinker->best = shrinker->next;
    shrinker->next = former;
    shrinker->rank = rank;
    shrinker->gains++;
    buf_truncate(shrinker->input, 0);
    buf_add(shrinker->input, text);
    replay_load(&shrinker->replay, &shrinker->best);
    return true;
}

/* Replays the best trace with the codes that its decisions have now. */
static bool replay_edited(Shrinker *shrinker, Cut cut) {
    InputWalk *walk = &shrinker->walk;
    shrinker->stopped |=
        walk->work - shrinker->tried_at > IDLE_WORK + IDLE_REPLAYS * shrinker->rank.size;
    shrinker->replay.cut = cut;
    if (shrinker->stopped || walk_run(walk))
        return !shrinker->stopped;
    /* An expression that overflows or divides by zero only makes this input invalid. */
    shrinker->stopped = shrinker->failed =
        walk->failure == WALK_FAILED && walk->error->kind == ERROR_JUDGE;
    return false;
}

static bool offer_replayed(Shrinker *shrinker) {
    return offer(shrinker, buf_str(&shrinker->candidate), shrinker->walk.rank);
}

typedef struct {
    size_t decision;
    Wide by;
} Move;

static bool try_moves(Shrinker *shrinker, Move a, Move b, Cut cut) {
    Decision *decisions = shrinker->best.items;
    if (MAX(a.decision, b.decision) >= shrinker->best.count)
        return false;
    decisions[a.decision].code += a.by;
    decisions[b.decision].code += b.by;
    const bool valid = replay_edited(shrinker, cut);
    decisions[a.decision].code -= a.by;
    decisions[b.decision].code -= b.by;
    return valid && offer_replayed(shrinker);
}

static bool is_size(const Shrinker *shrinker, size_t at) {
    return at < shrinker->best.count &&
           decides_size(shrinker->walk.format, &shrinker->best.items[at]);
}

/* The move that makes a decision as simple as it can be; 0 past the end. */
static Wide way_down(const Shrinker *shrinker, size_t at) {
    const Decision *decision = at < shrinker->best.count ? &shrinker->best.items[at] : NULL;
    return decision ? decision->simplest - decision->code : 0;
}

/* As it is, with positions renumbered, and with the size before it: edges go with vertices. */
static bool try_cut(Shrinker *shrinker, size_t at, size_t from, size_t count) {
    const Decision *size = &shrinker->best.items[at];
    const Move lower = {at, -(Wide)count}, none = {0};
    return try_moves(shrinker, lower, none, (Cut){size, from, count, .renumbers = true}) ||
           try_moves(shrinker, lower, none, (Cut){size, from, count, .renumbers = false}) ||
           (at && is_size(shrinker, at - 1) &&
            try_moves(shrinker, lower, (Move){at - 1, lower.by},
                      (Cut){size, from, count, .contracts = true}));
}

/* Cuts runs of each length, halving, out of what decision `at` measures: in at most `places`
 * places. */
static void cut_runs(Shrinker *shrinker, size_t at, size_t places) {
    for (size_t run = (size_t)MIN(MAX(-way_down(shrinker, at), 0), MOST_VALUES); run; run /= 2) {
        size_t from = 0;
        for (size_t misses = 0; misses < places && -way_down(shrinker, at) >= run;) {
            const size_t length = (size_t)MIN(shrinker->best.items[at].code, MOST_VALUES);
            if (shrinker->stopped || from >= length || run > length)
                break;
            if (try_cut(shrinker, at, MIN(from, length - run), run))
                continue;
            from += MAX(run, (length - run) / (places - 1));
            misses++;
        }
    }
}

static void cut_sizes(Shrinker *shrinker, size_t places) {
    for (size_t at = 0; at < shrinker->best.count && !shrinker->stopped; at++)
        if (is_size(shrinker, at))
            cut_runs(shrinker, at, places);
}

/* Makes a run of values as simple as they can be, all at once. */
static bool try_flattening(Shrinker *shrinker, size_t from, size_t count) {
    Decision *decisions = shrinker->best.items + from;
    AUTO_FREE Wide *moves = xcalloc(count, sizeof *moves);
    bool changes = false;
    for (size_t i = 0; i < count; i++) {
        moves[i] = is_size(shrinker, from + i) ? 0 : way_down(shrinker, from + i);
        decisions[i].code += moves[i];
        changes |= moves[i] != 0;
    }
    const bool valid = changes && replay_edited(shrinker, (Cut){0});
    for (size_t i = 0; i < count; i++)
        decisions[i].code -= moves[i];
    return valid && offer_replayed(shrinker);
}

static void flatten_runs(Shrinker *shrinker) {
    for (size_t run = shrinker->best.count; run > 1; run /= 2)
        for (size_t from = 0; from < shrinker->best.count && !shrinker->stopped; from += run)
            try_flattening(shrinker, from, MIN(run, shrinker->best.count - from));
}

static Wide sign_of(Wide value) {
    return ORDER(value, 0);
}

/* Moves decision `a` towards its simplest code in halving steps, and decision `b` `b_way` times as
 * far. */
static void descend(Shrinker *shrinker, size_t a, size_t b, Wide b_way) {
    for (Wide step = wide_abs(way_down(shrinker, a)); step && !shrinker->stopped;) {
        const Wide way = way_down(shrinker, a);
        if (wide_abs(way) < step ||
            !try_moves(shrinker, (Move){a, step * sign_of(way)}, (Move){b, step * b_way}, (Cut){0}))
            step = step > SMALL_CODES ? (step + 1) / 2 : step - 1;
    }
}

static void lower_values(Shrinker *shrinker) {
    for (size_t at = 0; at < shrinker->best.count && !shrinker->stopped; at++) {
        const Wide way = way_down(shrinker, at);
        for (Wide kept = 0; kept < MIN(wide_abs(way), SMALL_CODES); kept++)
            if (try_moves(shrinker, (Move){at, way - kept * sign_of(way)}, (Move){0}, (Cut){0}))
                break;
        descend(shrinker, at, 0, 0);
    }
}

/* For failures that need two values equal, or a sum, or that would fail as well the other way. */
static void move_pairs(Shrinker *shrinker) {
    for (size_t a = 0; a < shrinker->best.count && !shrinker->stopped; a++) {
        for (size_t b = a + 1; b < MIN(a + 1 + NEAR_CELLS, shrinker->best.count); b++) {
            const Wide apart = shrinker->best.items[b].code - shrinker->best.items[a].code;
            if (apart < 0)
                try_moves(shrinker, (Move){a, apart}, (Move){b, -apart}, (Cut){0});
            const Wide b_way = sign_of(way_down(shrinker, b));
            if (b_way)
                descend(shrinker, a, b, b_way);
            descend(shrinker, a, b, b_way ? -b_way : 1);
        }
    }
}

/* Types reach one further below zero than above it, so an overflow's mirror image is smaller. */
static void mirror_values(Shrinker *shrinker) {
    const size_t count = shrinker->best.count;
    Decision *decisions = shrinker->best.items;
    AUTO_FREE Wide *moves = xcalloc(count + 1, sizeof *moves);
    bool first = true;
    for (size_t i = 0; i < count; i++) {
        if (decisions[i].code >= 0)
            continue;
        moves[i] = -2 * decisions[i].code - first;
        decisions[i].code += moves[i];
        first = false;
    }
    const bool valid = !first && replay_edited(shrinker, (Cut){0});
    for (size_t i = 0; i < count; i++)
        decisions[i].code -= moves[i];
    if (valid)
        offer_replayed(shrinker);
}

/* Edits may stop short of the smallest input; where few inputs are smaller, this finds the very
 * least. */
static void try_all_smaller(Shrinker *shrinker) {
    const InputFormat *format = shrinker->walk.format;
    Error *error = shrinker->walk.error;
    AUTO(domain_free) Domain domain = {0};
    if (!enumerate_within(format, &shrinker->rank, MOST_SMALLER, &domain, error))
        shrinker->stopped = shrinker->failed = error->kind == ERROR_JUDGE;
    for (size_t i = 0; i < domain.inputs.count && !shrinker->stopped; i++) {
        Rank rank;
        if (input_trace(format, domain.inputs.items[i], &rank, &shrinker->next, error) &&
            offer(shrinker, domain.inputs.items[i], rank))
            return;
    }
}

static void cut_coarsely(Shrinker *shrinker) {
    cut_sizes(shrinker, FIRST_PLACES);
}

static void cut_everywhere(Shrinker *shrinker) {
    cut_sizes(shrinker, MOST_VALUES);
}

typedef void ShrinkPass(Shrinker *shrinker);

/* `passes` ends in NULL. */
static bool shrink_by(ShrinkPass *const *passes, const InputFormat *format, Buf *input,
                      ShrinkTest *attempt, void *context, Error *error) {
    AUTO(shrinker_free) Shrinker shrinker = {input, .attempt = attempt, .context = context};
    shrinker.walk = (InputWalk){format,
                                &replay_chooser,
                                &shrinker.replay,
                                &shrinker.candidate,
                                .trace = &shrinker.next,
                                .error = error};
    if (!input_trace(format, buf_str(input), &shrinker.rank, &shrinker.best, error))
        return false;
    replay_load(&shrinker.replay, &shrinker.best);
    for (size_t pass = 0; passes[pass] && !shrinker.stopped;) {
        const size_t gains = shrinker.gains;
        passes[pass](&shrinker);
        pass = shrinker.gains > gains && pass ? 0 : pass + 1;
    }
    return !shrinker.failed;
}

bool input_format_shrink(const InputFormat *format, Buf *input, ShrinkTest *attempt, void *context,
                         Error *error) {
    /* Those that gain most for a trial come first, in case time runs out. */
    static ShrinkPass *const passes[] = {cut_coarsely,  flatten_runs, cut_everywhere,  lower_values,
                                         mirror_values, move_pairs,   try_all_smaller, NULL};
    return shrink_by(passes, format, input, attempt, context, error);
}

bool input_format_cut(const InputFormat *format, Buf *input, ShrinkTest *attempt, void *context,
                      Error *error) {
    static ShrinkPass *const passes[] = {cut_coarsely, cut_everywhere, NULL};
    return shrink_by(passes, format, input, attempt, context, error);
}
