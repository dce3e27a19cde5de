/* The walk with random choices. A rejected repetition is drawn again, and the more often a field is
 * blamed (its strain), the further it may stray from what the Draw asks for. */
#include "input_format/generate.h"

#include "base/units.h"
#include "input_format/graph.h"

enum {
    FIRST_ATTEMPTS = 64,  /* at a first repetition; the cause may well lie outside the repeat */
    MOST_ATTEMPTS = 2000, /* at a later one */
    MOST_INPUTS = 200000, /* attempts at the whole input */
    SPARE_WORK = 1 << 21, /* the work that may be wasted, besides a multiple of the input's size */
    WASTE_FACTOR = 16,
    NEAR_STRAIN = 8,
    FAR_STRAIN = 32,
    ORDER_DRAWS = 4,
    LARGE_PERCENT = 75, /* of the largest size, which an input must have to pass for that */
};

_Static_assert(COUNT_OF(((SizeCaps){0}).most) == MOST_FIELDS, "a cap for each field");

typedef struct {
    uint32_t row, column;
} Spot;

/* What was settled in advance for a field's current series. */
typedef struct {
    Wide base;
    uint32_t *pool; /* distinct values that fill most of their range, as offsets from `base` */
    size_t pool_size;
    Edge *edges; /* kept by the first end */
    Spot *spots; /* of each letter of `once` */
    size_t row;
} Plan;

typedef struct {
    const Draw *draw;
    Rng rng;
    size_t largest;         /* the size of the largest attempt */
    FieldSet even;          /* the fields whose values are, until strained, just even draws */
    unsigned most_attempts; /* at the whole input */
    DrawReport report;
    Plan plans[MOST_FIELDS];
} Drawer;

static void drawer_free(Drawer *drawer) {
    for (size_t i = 0; i < MOST_FIELDS; i++) {
        free(drawer->plans[i].pool);
        free(drawer->plans[i].edges);
        free(drawer->plans[i].spots);
    }
}

/* From 0 to `most`, with each number of bits as likely as any other. */
static Wide draw_magnitude(Wide most, Rng *rng) {
    unsigned bits = 0;
    while (most >> bits)
        bits++;
    const Wide cap = ((Wide)1 << rng_below(rng, bits + 1)) - 1;
    return span_draw((Span){0, MIN(cap, most)}, rng);
}

static Wide draw_edge_value(Span span, Rng *rng) {
    const Wide width = span.most - span.least, zero = span_clamp(span, 0);
    const Wide offset = draw_magnitude(width, rng);
    const Wide values[] = {span.least,    span.least,        span.least + 1, span.most,
                           span.most,     span.most - 1,     zero,           zero + offset,
                           zero - offset, span.most - offset};
    return span_clamp(span, values[rng_below(rng, COUNT_OF(values))]);
}

/* How far from the wanted end a value goes. */
static Wide draw_distance(Wide width, unsigned strain, Rng *rng) {
    if (!strain || rng_below(rng, 2))
        return 0;
    if (strain < NEAR_STRAIN)
        return span_draw((Span){0, MIN(width, strain)}, rng);
    const Wide distance = draw_magnitude(width, rng);
    return strain >= FAR_STRAIN && rng_below(rng, 2) ? width - distance : distance;
}

static Wide draw_from(Span span, Pick pick, unsigned strain, Rng *rng) {
    if (pick == PICK_LEAST)
        return span.least + draw_distance(span.most - span.least, strain, rng);
    if (pick == PICK_GREATEST)
        return span.most - draw_distance(span.most - span.least, strain, rng);
    /* What an even draw seldom meets is often met at an end, or by something small. */
    const bool edges = pick == PICK_EDGES ? strain < NEAR_STRAIN || rng_below(rng, 2)
                                          : strain >= FAR_STRAIN && rng_below(rng, 2);
    return edges ? draw_edge_value(span, rng) : span_draw(span, rng);
}

static Span within_reach(Span span, Wide reach) {
    if (span.least > reach)
        return (Span){span.least, MIN(span.most, span.least + reach - 1)};
    if (span.most < -reach)
        return (Span){MAX(span.least, span.most - reach + 1), span.most};
    return span_meet(span, (Span){-reach, reach});
}

/* If the field is the stated number of edges of a graph, keeps it to those that can be. */
static bool fit_graph(Walk *walk, const Slot *slot, Span *span) {
    const InputFormat *grammar = walk->grammar;
    for (size_t i = slot->field->op; i < grammar->ops.count && !slot->field->choices.count; i++) {
        const Op *op = &grammar->ops.items[i];
        if (!op->graph || op->graph->tree || op->count.most->root->kind != EXPR_VALUE ||
            op->count.most->root->field != slot->id || op->graph->vertices->series ||
            op->graph->vertices->values >> slot->id)
            continue;
        Wide vertices;
        if (!walk_count(walk, op->graph->vertices, &vertices))
            return false;
        *span = span_meet(*span, graph_edge_counts(op->graph, MIN(vertices, MOST_VALUES)));
        return span->least <= span->most ||
               walk_reject(walk, causes_of(grammar, op->graph->vertices->values),
                           "no graph fits the range of `%s`", slot->field->name);
    }
    return true;
}

/* The next of `left` sorted values: like the least of `left` even draws, in integers alone. */
static Wide draw_gap(Wide room, size_t left, Rng *rng) {
    Wide gap = room;
    for (size_t i = 0; i < MIN(left, ORDER_DRAWS); i++) {
        const Wide next = span_draw((Span){0, room}, rng);
        gap = MIN(gap, next);
    }
    if (left <= ORDER_DRAWS)
        return gap;
    return (gap * (ORDER_DRAWS + 1) + rng_below(rng, left + 1)) / (left + 1);
}

static Wide draw_sorted(const Slot *slot, Span span, Pick pick, unsigned strain, Rng *rng) {
    const size_t left = slot->count - slot->index;
    const bool ascending = slot->field->order == ORDER_ASCENDING;
    const Wide room = MAX(span.most - span.least - (slot->field->distinct ? left - 1 : 0), 0);
    Wide gap;
    if (pick == PICK_ANY || (pick == PICK_EDGES && rng_below(rng, left + 1)))
        gap = draw_gap(room, left, rng);
    else if (pick == PICK_EDGES)
        gap = draw_edge_value((Span){0, room}, rng);
    else
        gap =
            draw_from((Span){0, room},
                      (pick == PICK_LEAST) == ascending ? PICK_LEAST : PICK_GREATEST, strain, rng);
    return ascending ? span.least + gap : span.most - gap;
}

/* The next of the shuffled range; after a rejection, any of those that are left. */
static Wide draw_from_pool(Plan *plan, size_t index, bool rejected, Rng *rng) {
    const size_t picked = index + (rejected ? rng_below(rng, plan->pool_size - index) : 0);
    const uint32_t offset = plan->pool[picked];
    plan->pool[picked] = plan->pool[index];
    plan->pool[index] = offset;
    return plan->base + offset;
}

static Wide draw_distinct(Walk *walk, const Slot *slot, Span span, Pick pick) {
    enum { REDRAWS = 64 };
    Drawer *drawer = walk->state;
    Plan *plan = &drawer->plans[slot->id];
    const Wide size = span.most - span.least + 1;
    if (!slot->index) {
        free(plan->pool);
        *plan = (Plan){span.least, .pool_size = size <= 2 * (Wide)slot->count ? (size_t)size : 0};
        plan->pool = sets_new(plan->pool_size);
        SHUFFLE(plan->pool, plan->pool_size, &drawer->rng);
    }
    Wide code;
    if ((pick == PICK_LEAST || pick == PICK_GREATEST) && !walk->strain[slot->id])
        code = pick == PICK_LEAST ? span.least + slot->index : span.most - slot->index;
    else if (slot->index < plan->pool_size)
        code = draw_from_pool(plan, slot->index, walk->strain[slot->id], &drawer->rng);
    else
        code = draw_from(span, pick, walk->strain[slot->id], &drawer->rng);
    Rng ahead = rng_after(drawer->rng, FORESIGHT);
    series_foresee(&walk->series[slot->id], span_draw(span, &ahead));
    const Wide *choices = slot->field->choices.items;
    for (unsigned i = 0; i < REDRAWS; i++) {
        if (span_has(span, code) &&
            !series_has(&walk->series[slot->id], choices ? choices[code] : code))
            break;
        code = span_draw(span, &drawer->rng);
    }
    return code;
}

/* Leaves the later values of the series their share of its total. */
static Span within_share(const Slot *slot, Span span, Pick pick) {
    const Wide left = slot->count - slot->index;
    const Wide spare = MAX(slot->budget - MIN(span.least, slot->budget / left) * left, 0);
    const Wide shares = pick == PICK_EDGES ? left : pick == PICK_ANY ? MIN(left, 2) : 1;
    span.most = MIN(span.most, span.least + (shares == left ? spare : spare * shares / left));
    return span;
}

static bool draw_number(Walk *walk, const Slot *slot, Wide *code) {
    Drawer *drawer = walk->state;
    const Field *field = slot->field;
    const SizeCaps *caps = drawer->draw->caps;
    const bool is_size = slot->role != ROLE_VALUE ||
                         (caps ? caps->fields : walk->grammar->sizes) & field_bit(slot->id);
    const Spread spread = is_size ? drawer->draw->sizes : drawer->draw->values;
    const bool distinct = field->distinct && slot->role == ROLE_VALUE;
    /* A size is blamed for all that goes wrong in what it measures, so it gives way last. */
    const unsigned patience = is_size && spread.pick != PICK_ANY ? 4U : 1U;
    const unsigned strain = is_size && caps ? 0 : walk->strain[slot->id] / patience;
    Span span = slot->codes;
    if (is_size && slot->role == ROLE_VALUE && !fit_graph(walk, slot, &span))
        return false;
    if (distinct && !slot->index && !field->index && field->count &&
        span.most - span.least < (Wide)slot->count - 1 && !field->pin)
        return walk_reject(walk, field->causes, "`%s` has too few values to be distinct",
                           field->name);
    if (spread.reach && !field->choices.count && !field->permutation) {
        const Wide reach = MAX(spread.reach, distinct ? 2 * slot->count : 0);
        span = within_reach(span, reach << MIN(strain / NEAR_STRAIN, 60));
    }
    if (field->totals.count)
        span = within_share(slot, span, spread.pick);
    if (is_size && caps && caps->most[slot->id] != NO_CAP && span.most > caps->most[slot->id]) {
        span.most = MAX(span.least, caps->most[slot->id]);
        drawer->report.capped |= field_bit(slot->id);
    }
    if (field->order)
        *code = draw_sorted(slot, span, spread.pick, strain, &drawer->rng);
    else if (distinct)
        *code = draw_distinct(walk, slot, span, spread.pick);
    else
        *code = draw_from(span, spread.pick, strain, &drawer->rng);
    int64_t *least = &drawer->report.least[slot->id];
    if (is_size && *code < *least)
        *least = (int64_t)MAX(*code, 0);
    return true;
}

/* Settles where the letters of `once` stand: their rows first, and a column as each row comes. */
static void place_once(Drawer *drawer, const Slot *slot, Wide length) {
    Plan *plan = &drawer->plans[slot->id];
    const size_t count = slot->field->once.len;
    plan->row = slot->index;
    if (!plan->spots)
        plan->spots = xcalloc(count, sizeof *plan->spots);
    for (size_t i = 0; i < count; i++) {
        if (!slot->index)
            plan->spots[i].row = (uint32_t)rng_below(&drawer->rng, slot->count);
        if (plan->spots[i].row == slot->index && length)
            plan->spots[i].column = (uint32_t)rng_below(&drawer->rng, (uint64_t)length);
    }
}

static Wide draw_letter(Walk *walk, const Slot *slot) {
    Drawer *drawer = walk->state;
    const Field *field = slot->field;
    const Plan *plan = &drawer->plans[slot->id];
    const size_t plain = field->letters.len - field->once.len;
    for (size_t i = 0; i < field->once.len; i++)
        if (plan->spots[i].row == plan->row && plan->spots[i].column == slot->index)
            return plain + i;
    const Spread spread = drawer->draw->values;
    const unsigned strain = walk->strain[slot->id];
    const bool narrow = spread.reach && spread.reach + 1 < plain && strain < NEAR_STRAIN;
    if (field->distinct || (spread.pick == PICK_ANY && !narrow)) {
        const char letter = field->weighted.data[rng_below(&drawer->rng, field->weighted.len)];
        return strchr(field->letters.data, letter) - field->letters.data;
    }
    return draw_from((Span){0, narrow ? spread.reach : plain - 1}, spread.pick, strain,
                     &drawer->rng);
}

static bool plan_edges(Walk *walk, const Op *repeat, size_t vertices, size_t edges) {
    Drawer *drawer = walk->state;
    Plan *plan = &drawer->plans[repeat->field + 1];
    free(plan->edges);
    plan->edges = graph_draw(repeat->graph, vertices, edges, drawer->draw->shape, &drawer->rng);
    return true;
}

/* A rejected edge is turned round, which is all that `u < v` needs. */
static Wide draw_end(Walk *walk, const Slot *slot, const Op *repeat) {
    Drawer *drawer = walk->state;
    Edge *edge = &drawer->plans[repeat->field + 1].edges[slot->index];
    const bool first = slot->id == repeat->field + 1;
    if (first && walk->strain[slot->id])
        *edge = (Edge){edge->to, edge->from};
    return (first ? edge->from : edge->to) + repeat->graph->first;
}

__attribute__((noinline)) static bool draw_any_code(Walk *walk, const Slot *slot, Wide *code) {
    const Op *repeat = &walk->grammar->ops.items[slot->field->repeat];
    if (slot->role == ROLE_LETTER)
        *code = draw_letter(walk, slot);
    else if (field_is_vertex(walk->grammar, slot->field))
        *code = draw_end(walk, slot, repeat);
    else if (!draw_number(walk, slot, code))
        return false;
    if (slot->role == ROLE_LENGTH && slot->field->once.len)
        place_once(walk->state, slot, *code);
    return true;
}

static FieldSet even_fields(const InputFormat *grammar, Spread values) {
    FieldSet even = 0;
    for (unsigned i = 0; values.pick == PICK_ANY && !values.reach && i < grammar->fields.count;
         i++) {
        const Field *field = &grammar->fields.items[i];
        if (field->kind == FIELD_NUMBER && !field_is_chained(field) &&
            !field_is_vertex(grammar, field))
            even |= field_bit(i);
    }
    return even & ~grammar->sizes;
}

/* Most of a large input takes the short way, which gives what the long one would. */
static bool draw_code(Walk *walk, const Slot *slot, Wide *code) {
    Drawer *drawer = walk->state;
    if (!(drawer->even & field_bit(slot->id)) || walk->strain[slot->id] >= FAR_STRAIN)
        return draw_any_code(walk, slot, code);
    *code = span_draw(slot->codes, &drawer->rng);
    return true;
}

static void forget_sizes(DrawReport *report) {
    for (size_t i = 0; i < MOST_FIELDS; i++)
        report->least[i] = NO_CAP;
}

static bool may_retry(Walk *walk, size_t repetition, unsigned attempts) {
    Drawer *drawer = walk->state;
    drawer->largest = MAX(drawer->largest, walk->rank.size + walk->repetitions);
    const bool spent = walk->work > SPARE_WORK + WASTE_FACTOR * drawer->largest;
    if (walk->depth > 1)
        return !spent && attempts < MIN(FIRST_ATTEMPTS + 4 * repetition, MOST_ATTEMPTS);
    /* The last attempt is the one that says what goes wrong. */
    if (walk->explains)
        return false;
    walk->explains = spent || attempts + 1 >= drawer->most_attempts;
    forget_sizes(&drawer->report);
    return true;
}

DrawReport draw_input(const InputFormat *grammar, const Draw *draw, unsigned attempts, Buf *input,
                      Error *error) {
    static const Source source = {draw_code, plan_edges, .retry = may_retry,
                                  .edges_are_sound = true};
    Rng seeder = {draw->seed};
    AUTO(drawer_free)
    Drawer drawer = {draw, .rng = {rng_next(&seeder)}, .even = even_fields(grammar, draw->values),
                     .most_attempts = attempts};
    drawer.even &= draw->caps ? ~draw->caps->fields : ~(FieldSet)0;
    forget_sizes(&drawer.report);
    AUTO(walk_free) Walk walk = {grammar, &source, &drawer, input, .error = error};
    drawer.report.valid = walk_run(&walk);
    drawer.report.mishap = walk.mishap;
    drawer.report.blame = walk.blame;
    drawer.report.values = walk.rank.size;
    drawer.report.work = walk.work;
    return drawer.report;
}

/* A requirement on the values may still be met if the sizes give way a little. */
static bool draw_nearly_as_large(const InputFormat *grammar, const Draw *draw, Buf *input) {
    Draw free_draw = *draw;
    free_draw.caps = NULL;
    Error ignored;
    const DrawReport report = draw_input(grammar, &free_draw, MOST_INPUTS, input, &ignored);
    return report.valid && report.values * 100 >= draw->caps->values * LARGE_PERCENT;
}

bool input_format_generate(const InputFormat *grammar, const Draw *draw, Buf *input, Error *error) {
    const DrawReport report = draw_input(grammar, draw, MOST_INPUTS + 1, input, error);
    if (report.valid)
        return true;
    if (report.mishap == WALK_FAILED)
        return false;
    const Error cause = *error;
    if (draw->caps && report.mishap == WALK_REJECTED)
        return draw_nearly_as_large(grammar, draw, input) ||
               fail_at(error, grammar->place,
                       "found no valid input of the largest size, which is about %s values; in "
                       "the last try, %s; narrow the group's `values`, or use a `generator`",
                       format_count(draw->caps->values).text, cause.text);
    return fail_at(error, grammar->place,
                   report.mishap == WALK_REJECTED
                       ? "found no valid input; in the last try, %s"
                       : "%s; narrow the sizes, or bound them with `total`",
                   cause.text);
}
