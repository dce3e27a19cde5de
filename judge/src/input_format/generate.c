/* The walk with random choices. A rejected repetition is drawn again, and the more often a field is
 * blamed, the further it may stray from what the Draw asks for. */
#include "input_format/generate.h"

#include "base/units.h"
#include "input_format/graph.h"

enum {
    FIRST_ATTEMPTS = 64,  /* at a first repetition; the cause may well lie outside the repeat */
    MOST_ATTEMPTS = 2000, /* at a later one */
    MOST_INPUTS = 200000, /* attempts at the whole input */
    SPARE_WORK = 1 << 21, /* the work that may be wasted, besides a multiple of the input's size */
    WASTE_FACTOR = 16,
    FEW_REJECTIONS = 8,
    MANY_REJECTIONS = 32,
    ORDER_DRAWS = 4,
    LARGE_PERCENT = 75, /* of the largest size, which an input must have to pass for that */
};

_Static_assert(COUNT_OF(((SizeCaps){0}).most) == MOST_FIELDS, "a cap for each field");

typedef struct {
    uint32_t row, column;
} LetterPosition;

/* What was settled in advance for a field's current series. */
typedef struct {
    Wide base;
    uint32_t *pool; /* distinct values that fill most of their range, as offsets from `base` */
    size_t pool_size;
    Edge *edges;               /* kept by the first end */
    LetterPosition *positions; /* of each letter of `once` */
    size_t row;
} SeriesPlan;

typedef struct {
    const Draw *draw;
    Rng rng;
    size_t largest;         /* the size of the largest attempt */
    FieldSet even;          /* the fields whose values are, until rejected, just even draws */
    unsigned most_attempts; /* at the whole input */
    DrawReport report;
    SeriesPlan plans[MOST_FIELDS];
} RandomChooser;

static void chooser_free(RandomChooser *chooser) {
    for (size_t i = 0; i < MOST_FIELDS; i++) {
        free(chooser->plans[i].pool);
        free(chooser->plans[i].edges);
        free(chooser->plans[i].positions);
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
static Wide draw_distance(Wide width, unsigned rejections, Rng *rng) {
    if (!rejections || rng_below(rng, 2))
        return 0;
    if (rejections < FEW_REJECTIONS)
        return span_draw((Span){0, MIN(width, rejections)}, rng);
    const Wide distance = draw_magnitude(width, rng);
    return rejections >= MANY_REJECTIONS && rng_below(rng, 2) ? width - distance : distance;
}

static Wide draw_from(Span span, Pick pick, unsigned rejections, Rng *rng) {
    if (pick == PICK_LEAST)
        return span.least + draw_distance(span.most - span.least, rejections, rng);
    if (pick == PICK_GREATEST)
        return span.most - draw_distance(span.most - span.least, rejections, rng);
    /* What an even draw seldom meets is often met at an end, or by something small. */
    const bool edges = pick == PICK_EDGES ? rejections < FEW_REJECTIONS || rng_below(rng, 2)
                                          : rejections >= MANY_REJECTIONS && rng_below(rng, 2);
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
static bool fit_graph(InputWalk *walk, const ChoicePoint *point, Span *span) {
    const InputFormat *format = walk->format;
    for (size_t i = point->field->op; i < format->ops.count && !point->field->choices.count; i++) {
        const Op *op = &format->ops.items[i];
        if (!op->graph || op->graph->tree || op->count.most->root->kind != EXPR_VALUE ||
            op->count.most->root->field != point->id || op->graph->vertices->series ||
            op->graph->vertices->values >> point->id)
            continue;
        Wide vertices;
        if (!walk_count(walk, op->graph->vertices, &vertices))
            return false;
        *span = span_meet(*span, graph_edge_counts(op->graph, MIN(vertices, MOST_VALUES)));
        return span->least <= span->most ||
               walk_reject(walk, causes_of(format, op->graph->vertices->values),
                           "no graph fits the range of `%s`", point->field->name);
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

static Wide draw_sorted(const ChoicePoint *point, Span span, Pick pick, unsigned rejections,
                        Rng *rng) {
    const size_t left = point->count - point->index;
    const bool ascending = point->field->order == ORDER_ASCENDING;
    const Wide room = MAX(span.most - span.least - (point->field->distinct ? left - 1 : 0), 0);
    Wide gap;
    if (pick == PICK_ANY || (pick == PICK_EDGES && rng_below(rng, left + 1)))
        gap = draw_gap(room, left, rng);
    else if (pick == PICK_EDGES)
        gap = draw_edge_value((Span){0, room}, rng);
    else
        gap = draw_from((Span){0, room},
                        (pick == PICK_LEAST) == ascending ? PICK_LEAST : PICK_GREATEST, rejections,
                        rng);
    return ascending ? span.least + gap : span.most - gap;
}

static void fill_pool(SeriesPlan *plan, Wide base, size_t size, Rng *rng) {
    free(plan->pool);
    *plan = (SeriesPlan){base, sets_new(size), .pool_size = size};
    SHUFFLE(plan->pool, plan->pool_size, rng);
}

/* Spreads the shuffled range over the series, with `other` in the places that are left. */
static Wide draw_complete(RandomChooser *chooser, const ChoicePoint *point, Wide other) {
    SeriesPlan *plan = &chooser->plans[point->id];
    const Wide size = point->codes.most - point->codes.least + 1;
    if (!point->index)
        fill_pool(plan, point->codes.least, size <= (Wide)point->count ? (size_t)size : 0,
                  &chooser->rng);
    return rng_below(&chooser->rng, point->count - point->index) < plan->pool_size
               ? plan->base + plan->pool[--plan->pool_size]
               : other;
}

/* The next of the shuffled range; after a rejection, any of those that are left. */
static Wide draw_from_pool(SeriesPlan *plan, size_t index, bool rejected, Rng *rng) {
    const size_t picked = index + (rejected ? rng_below(rng, plan->pool_size - index) : 0);
    const uint32_t offset = plan->pool[picked];
    plan->pool[picked] = plan->pool[index];
    plan->pool[index] = offset;
    return plan->base + offset;
}

static Wide draw_distinct(InputWalk *walk, const ChoicePoint *point, Span span, Pick pick) {
    enum { REDRAWS = 64 };
    RandomChooser *chooser = walk->state;
    SeriesPlan *plan = &chooser->plans[point->id];
    const Wide size = span.most - span.least + 1;
    if (!point->index)
        fill_pool(plan, span.least, size <= 2 * (Wide)point->count ? (size_t)size : 0,
                  &chooser->rng);
    Wide code;
    if ((pick == PICK_LEAST || pick == PICK_GREATEST) && !walk->rejections[point->id])
        code = pick == PICK_LEAST ? span.least + point->index : span.most - point->index;
    else if (point->index < plan->pool_size)
        code = draw_from_pool(plan, point->index, walk->rejections[point->id], &chooser->rng);
    else
        code = draw_from(span, pick, walk->rejections[point->id], &chooser->rng);
    Rng ahead = rng_after(chooser->rng, FORESIGHT);
    series_foresee(&walk->series[point->id], span_draw(span, &ahead));
    const Wide *choices = point->field->choices.items;
    for (unsigned i = 0; i < REDRAWS; i++) {
        if (span_has(span, code) &&
            !series_has(&walk->series[point->id], choices ? choices[code] : code))
            break;
        code = span_draw(span, &chooser->rng);
    }
    return code;
}

/* `code`, or else a value of `codes` that is not taken, if there is one. The steps double at first,
 * so that values that crowd at one end are soon passed. */
static Wide next_free(Series *taken, Span codes, Wide code, Rng *rng) {
    const Wide size = codes.most - codes.least + 1;
    Wide offset = code - codes.least;
    for (Wide step = 1; step < size && series_has(taken, codes.least + offset); step *= 2)
        offset = (offset + span_draw((Span){1, step}, rng)) % size;
    for (Wide left = size; left && series_has(taken, codes.least + offset); left--)
        offset = (offset + 1) % size;
    return codes.least + offset;
}

/* Leaves the later values of the series their share of its total. */
static Span within_share(const ChoicePoint *point, Span span, Pick pick) {
    const Wide left = point->count - point->index;
    const Wide spare = MAX(point->budget - MIN(span.least, point->budget / left) * left, 0);
    const Wide shares = pick == PICK_EDGES ? left : pick == PICK_ANY ? MIN(left, 2) : 1;
    span.most = MIN(span.most, span.least + (shares == left ? spare : spare * shares / left));
    return span;
}

static bool draw_number(InputWalk *walk, const ChoicePoint *point, Wide *code) {
    RandomChooser *chooser = walk->state;
    const Field *field = point->field;
    const SizeCaps *caps = chooser->draw->caps;
    const bool is_size = point->role != ROLE_VALUE ||
                         (caps ? caps->fields : walk->format->sizes) & field_bit(point->id);
    const Spread spread = is_size ? chooser->draw->sizes : chooser->draw->values;
    const bool distinct = field->distinct && point->role == ROLE_VALUE;
    /* A size is blamed for all that goes wrong in what it measures, so it gives way last. */
    const unsigned divisor = is_size && spread.pick != PICK_ANY ? 4U : 1U;
    const unsigned rejections = is_size && caps ? 0 : walk->rejections[point->id] / divisor;
    Span span = point->codes;
    if (is_size && point->role == ROLE_VALUE && !fit_graph(walk, point, &span))
        return false;
    if (distinct && !point->index && !field->index && field->count &&
        span.most - span.least < (Wide)point->count - 1 && !field->pin)
        return walk_reject(walk, field->causes, "`%s` has too few values to be distinct",
                           field->name);
    if (spread.reach && !field->choices.count && !field->permutation) {
        const Wide reach = MAX(spread.reach, distinct ? 2 * point->count : 0);
        span = within_reach(span, reach << MIN(rejections / FEW_REJECTIONS, 60));
    }
    if (field->totals.count)
        span = within_share(point, span, spread.pick);
    if (is_size && caps && caps->most[point->id] != NO_CAP && span.most > caps->most[point->id]) {
        span.most = MAX(span.least, caps->most[point->id]);
        chooser->report.capped |= field_bit(point->id);
    }
    if (field->order)
        *code = draw_sorted(point, span, spread.pick, rejections, &chooser->rng);
    else if (distinct)
        *code = draw_distinct(walk, point, span, spread.pick);
    else
        *code = draw_from(span, spread.pick, rejections, &chooser->rng);
    if (field->complete && point->role == ROLE_VALUE && !field_is_chained(field))
        *code = draw_complete(chooser, point, *code);
    if (field->unique)
        *code = next_free(&walk->taken[field->unique], point->codes, *code, &chooser->rng);
    int64_t *least = &chooser->report.least[point->id];
    if (is_size && *code < *least)
        *least = (int64_t)MAX(*code, 0);
    return true;
}

/* One of `count` rows or columns, inside the border if there is one. */
static uint32_t draw_place(const Field *field, size_t count, Rng *rng) {
    const size_t margin = field->border.len && count > 2;
    return (uint32_t)(margin + rng_below(rng, count - 2 * margin));
}

/* Settles where the letters of `once` stand: their rows first, and a column as each row comes. */
static void place_once(RandomChooser *chooser, const ChoicePoint *point, Wide length) {
    SeriesPlan *plan = &chooser->plans[point->id];
    const size_t count = point->field->once.len;
    plan->row = point->index;
    if (!plan->positions)
        plan->positions = xcalloc(count, sizeof *plan->positions);
    for (size_t i = 0; i < count; i++) {
        if (!point->index)
            plan->positions[i].row = draw_place(point->field, point->count, &chooser->rng);
        if (plan->positions[i].row == point->index && length)
            plan->positions[i].column = draw_place(point->field, (size_t)length, &chooser->rng);
    }
}

static Wide draw_letter(InputWalk *walk, const ChoicePoint *point) {
    RandomChooser *chooser = walk->state;
    const Field *field = point->field;
    const SeriesPlan *plan = &chooser->plans[point->id];
    const size_t plain = field->letters.len - field->once.len;
    const Spread spread = chooser->draw->values;
    const unsigned rejections = walk->rejections[point->id];
    if (point->codes.most - point->codes.least + 1 < (Wide)field->letters.len)
        return draw_from(point->codes, field->complete ? PICK_ANY : spread.pick, rejections,
                         &chooser->rng);
    for (size_t i = 0; i < field->once.len; i++)
        if (plan->positions[i].row == plan->row && plan->positions[i].column == point->index)
            return plain + i;
    const bool narrow = spread.reach && spread.reach + 1 < plain && rejections < FEW_REJECTIONS;
    if (field->distinct || field->complete || (spread.pick == PICK_ANY && !narrow)) {
        const char letter = field->weighted.data[rng_below(&chooser->rng, field->weighted.len)];
        return strchr(field->letters.data, letter) - field->letters.data;
    }
    return draw_from((Span){0, narrow ? spread.reach : plain - 1}, spread.pick, rejections,
                     &chooser->rng);
}

static bool plan_edges(InputWalk *walk, const Op *repeat, size_t vertices, size_t edges) {
    RandomChooser *chooser = walk->state;
    SeriesPlan *plan = &chooser->plans[repeat->field + 1];
    free(plan->edges);
    plan->edges = graph_draw(repeat->graph, vertices, edges, chooser->draw->shape, &chooser->rng);
    return true;
}

/* A rejected edge is turned round, which is all that `u < v` needs. */
static Wide draw_end(InputWalk *walk, const ChoicePoint *point, const Op *repeat) {
    RandomChooser *chooser = walk->state;
    Edge *edge = &chooser->plans[repeat->field + 1].edges[point->index];
    const bool first = point->id == repeat->field + 1;
    if (first && walk->rejections[point->id])
        *edge = (Edge){edge->to, edge->from};
    return (first ? edge->from : edge->to) + repeat->graph->first;
}

__attribute__((noinline)) static bool draw_any_code(InputWalk *walk, const ChoicePoint *point,
                                                    Wide *code) {
    const Op *repeat = &walk->format->ops.items[point->field->repeat];
    if (point->role == ROLE_LETTER)
        *code = draw_letter(walk, point);
    else if (field_is_vertex(walk->format, point->field))
        *code = draw_end(walk, point, repeat);
    else if (!draw_number(walk, point, code))
        return false;
    if (point->role == ROLE_LENGTH && point->field->once.len)
        place_once(walk->state, point, *code);
    return true;
}

static FieldSet even_fields(const InputFormat *format, Spread values) {
    FieldSet even = 0;
    for (unsigned i = 0; values.pick == PICK_ANY && !values.reach && i < format->fields.count;
         i++) {
        const Field *field = &format->fields.items[i];
        if (field->kind == FIELD_NUMBER && !field_is_chained(field) && !field->complete &&
            !field->unique && !field_is_vertex(format, field))
            even |= field_bit(i);
    }
    return even & ~format->sizes;
}

/* Most of a large input takes the short way, which gives what the long one would. */
static bool draw_code(InputWalk *walk, const ChoicePoint *point, Wide *code) {
    RandomChooser *chooser = walk->state;
    if (!(chooser->even & field_bit(point->id)) || walk->rejections[point->id] >= MANY_REJECTIONS)
        return draw_any_code(walk, point, code);
    *code = span_draw(point->codes, &chooser->rng);
    return true;
}

static void forget_sizes(DrawReport *report) {
    for (size_t i = 0; i < MOST_FIELDS; i++)
        report->least[i] = NO_CAP;
}

static bool may_retry(InputWalk *walk, size_t repetition, unsigned attempts) {
    RandomChooser *chooser = walk->state;
    chooser->largest = MAX(chooser->largest, walk->rank.size + walk->repetitions);
    const bool spent = walk->work > SPARE_WORK + WASTE_FACTOR * chooser->largest;
    if (walk->depth > 1)
        return !spent && attempts < MIN(FIRST_ATTEMPTS + 4 * repetition, MOST_ATTEMPTS);
    /* The last attempt is the one that says what goes wrong. */
    if (walk->explains)
        return false;
    walk->explains = spent || attempts + 1 >= chooser->most_attempts;
    forget_sizes(&chooser->report);
    return true;
}

DrawReport draw_input(const InputFormat *format, const Draw *draw, unsigned attempts, Buf *input,
                      Error *error) {
    static const Chooser hooks = {draw_code, plan_edges, .retry = may_retry,
                                  .edges_are_sound = true};
    Rng seeder = {draw->seed};
    AUTO(chooser_free)
    RandomChooser chooser = {draw, .rng = {rng_next(&seeder)},
                             .even = even_fields(format, draw->values), .most_attempts = attempts};
    chooser.even &= draw->caps ? ~draw->caps->fields : ~(FieldSet)0;
    forget_sizes(&chooser.report);
    AUTO(walk_free) InputWalk walk = {format, &hooks, &chooser, input, .error = error};
    chooser.report.valid = walk_run(&walk);
    chooser.report.failure = walk.failure;
    chooser.report.blame = walk.blame;
    chooser.report.values = walk.rank.size;
    chooser.report.work = walk.work;
    return chooser.report;
}

/* A requirement on the values may still be met if the sizes give way a little. */
static bool draw_nearly_as_large(const InputFormat *format, const Draw *draw, Buf *input) {
    Draw free_draw = *draw;
    free_draw.caps = NULL;
    Error ignored;
    const DrawReport report = draw_input(format, &free_draw, MOST_INPUTS, input, &ignored);
    return report.valid && report.values * 100 >= draw->caps->values * LARGE_PERCENT;
}

bool input_format_generate(const InputFormat *format, const Draw *draw, Buf *input, Error *error) {
    const DrawReport report = draw_input(format, draw, MOST_INPUTS + 1, input, error);
    if (report.valid)
        return true;
    if (report.failure == WALK_FAILED)
        return false;
    const Error cause = *error;
    if (draw->caps && report.failure == WALK_REJECTED)
        return draw_nearly_as_large(format, draw, input) ||
               fail_at(error, format->place,
                       "found no valid input of the largest size, which is about %s values; in "
                       "the last try, %p; narrow the group's `values`, or use a `generator`",
                       format_count(draw->caps->values).text, ERROR_MESSAGE(&cause));
    return fail_at(error, format->place,
                   report.failure == WALK_REJECTED
                       ? N_("found no valid input; in the last try, %p")
                       : N_("%p; narrow the sizes, or bound them with `total`"),
                   ERROR_MESSAGE(&cause));
}
