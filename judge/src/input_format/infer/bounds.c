#include "input_format/infer/bounds.h"

/* An expression that might bound a column. */
typedef enum {
    FORM_VALUE, /* a */
    FORM_INDEX,
    FORM_ROW, /* the repetition in which `a` was read */
    FORM_NEGATIVE,
    FORM_ELEMENT, /* the same position of an array or repeat of the same length */
    FORM_HALF,
    FORM_TWICE,
    FORM_THRICE,
    FORM_FOUR_TIMES,
    FORM_PAIRS,
    FORM_SQUARE,
    FORM_PRODUCT,
    FORM_DIFFERENCE,
    FORM_SUM,
} BoundForm;

typedef struct {
    BoundForm form;
    const InputColumn *a, *b;
} Bound;

/* How a column lies against a bound. */
typedef struct {
    Span excess; /* of the column over the bound */
    Span bound;
    size_t unequal;
    bool one_below; /* somewhere it is one less than the bound */
    Span met;       /* the bounds above 1 that it equals; empty if none */
} BoundComparison;

/* Products of values up to this cannot overflow. */
#define MOST_FACTOR ((Wide)1000000000000000000)

static bool is_small(const InputColumn *column) {
    return wide_abs(column->span.least) <= MOST_FACTOR &&
           wide_abs(column->span.most) <= MOST_FACTOR;
}

static int factor_of(BoundForm multiple) {
    return 2 + (int)(multiple - FORM_TWICE);
}

static Wide bound_value(BoundForm form, Wide a, Wide b) {
    switch (form) {
    case FORM_HALF:
        return a / 2;
    case FORM_NEGATIVE:
        return -a;
    case FORM_TWICE ... FORM_FOUR_TIMES:
        return factor_of(form) * a;
    case FORM_PAIRS:
        return a * (a - 1) / 2;
    case FORM_SQUARE:
        return a * a;
    case FORM_PRODUCT:
        return a * b;
    case FORM_DIFFERENCE:
        return a - b;
    case FORM_SUM:
        return a + b;
    default:
        return a;
    }
}

static BoundComparison compare_with(const InputColumn *column, Bound bound) {
    BoundComparison result = {NO_SPAN, NO_SPAN, .met = NO_SPAN};
    ColumnCursor a = {.column = bound.a}, b = {.column = bound.b};
    const Wide scale = bound.a ? power_of_ten(column->places - bound.a->places) : 1;
    for (size_t i = 0; i < column->seen.count; i++) {
        const Occurrence *seen = &column->seen.items[i];
        Wide first = !bound.a                     ? seen->index + 1
                     : bound.form == FORM_ELEMENT ? bound.a->values[i]
                                                  : cursor_value(&a, seen->extent);
        if (bound.a && bound.form == FORM_ROW)
            first = bound.a->seen.items[a.at].index + 1;
        const Wide value =
            scale * bound_value(bound.form, first, bound.b ? cursor_value(&b, seen->extent) : 0);
        result.excess = span_with(result.excess, column->values[i] - value);
        result.bound = span_with(result.bound, value);
        result.unequal += column->values[i] != value;
        result.one_below |= column->values[i] == value - 1;
        if (column->values[i] == value && value > 1)
            result.met = span_with(result.met, value);
        if (bound.form > FORM_ELEMENT && result.excess.most > 1)
            break;
    }
    return result;
}

static const char *form_text(Inference *inference, InputColumn *column, Bound bound) {
    static const char *const signs[] = {
        [FORM_PRODUCT] = "*", [FORM_DIFFERENCE] = "-", [FORM_SUM] = "+"};
    Arena *arena = inference->arena;
    if (!bound.a)
        return column_index(inference, column);
    if (bound.form == FORM_ROW)
        return repeat_index(inference, step_of(inference, column)->parent);
    const char *a = column_term(inference, bound.a);
    if (bound.b)
        return arena_printf(arena, "%s %s %s", a, signs[bound.form],
                            column_term(inference, bound.b));
    switch (bound.form) {
    case FORM_ELEMENT:
        return arena_printf(arena, "%s[%s]", a, column_index(inference, column));
    case FORM_HALF:
        return arena_printf(arena, "%s // 2", a);
    case FORM_NEGATIVE:
        return arena_printf(arena, "-%s", a);
    case FORM_TWICE ... FORM_FOUR_TIMES:
        return arena_printf(arena, "%d * %s", factor_of(bound.form), a);
    case FORM_PAIRS:
        return arena_printf(arena, "%s * (%s - 1) // 2", a, a);
    case FORM_SQUARE:
        return arena_printf(arena, "%s * %s", a, a);
    default:
        return a;
    }
}

static const char *bound_text(Inference *inference, InputColumn *column, Bound bound, Wide offset) {
    Arena *arena = inference->arena;
    const char *text = form_text(inference, column, bound);
    return !offset ? text
                   : arena_printf(arena, "%s %c %s", text, offset < 0 ? '-' : '+',
                                  number_text(inference, wide_abs(offset), column->places));
}

static void add_upper(Inference *inference, InputColumn *column, Bound bound, Wide offset,
                      Wide most) {
    ARENA_PUSH(inference->arena, &column->at_most, bound_text(inference, column, bound, offset));
    column->most_implied |= most + offset <= column->span.most;
}

static void add_lower(Inference *inference, InputColumn *column, Bound bound, Wide offset,
                      Wide least) {
    ARENA_PUSH(inference->arena, &column->at_least, bound_text(inference, column, bound, offset));
    column->least_implied |= least + offset >= column->span.least;
}

/* Whether chance alone would have made the two equal somewhere. */
static bool would_meet(const Inference *inference, const InputColumn *column,
                       BoundComparison comparison) {
    return inference->many_tests ||
           (Wide)column->seen.count / 3 > comparison.excess.most - comparison.excess.least;
}

/* How often an order must be seen. The more pairs there are, the likelier is one by chance. */
static size_t needed_sightings(const Inference *inference, const InputColumn *earlier) {
    return earlier && (earlier->is_count || step_of(inference, earlier)->head <= 2) ? 3 : 5;
}

static void find_order(Inference *inference, InputColumn *column, Bound bound,
                       BoundComparison comparison) {
    const InputColumn *other = bound.form == FORM_ROW ? NULL : bound.a;
    const uint64_t bit = bound.form == FORM_VALUE ? column_bit(inference, other) : 0;
    const bool strict = would_meet(inference, column, comparison);
    const bool near_size =
        !other || ((other->is_count || column->is_count) && inference->many_tests);
    /* A count may have been let go below what the tests show. */
    const Span range = other && other->places == column->places ? other->span : comparison.bound;
    const Span excess = comparison.excess;
    if (excess.most <= (near_size && !column->places ? 1 : 0)) {
        /* Rows or positions that count from 0 are one less than their index. */
        const bool names_earlier = strict && !other && !column->span.least;
        const bool from_zero = other && other->is_count && !column->span.least;
        const Wide offset = MAX(excess.most, names_earlier ? -2 : strict || from_zero ? -1 : 0);
        if (column->span.most > range.least + offset &&
            (!(column->not_above & bit) || excess.most == -1))
            add_upper(inference, column, bound, offset, range.most);
        column->not_above |= bit && offset <= 0 ? bit | other->not_above : 0;
    }
    if (excess.least >= -(near_size && (column->is_count || !other))) {
        const Wide offset = MIN(excess.least, strict ? 1 : 0);
        if (column->span.least < range.most + offset &&
            (!(column->not_below & bit) || excess.least == 1))
            add_lower(inference, column, bound, offset, range.least);
        column->not_below |= bit && offset >= 0 ? bit | other->not_below : 0;
    }
}

static void find_inequality(Inference *inference, InputColumn *column, Bound bound,
                            BoundComparison comparison) {

    const bool neighbours =
        bound.a && is_integer(bound.a) && are_neighbours(inference, bound.a, column);
    const bool names_row =
        !bound.a && column->span.least >= 0 && column->span.most <= comparison.bound.most;
    if (column->role != COLUMN_SINGLE || !is_integer(column) || !(neighbours || names_row) ||
        comparison.unequal < column->seen.count || comparison.excess.least > 0 ||
        comparison.excess.most < 0 || !would_meet(inference, column, comparison) ||
        (column->is_vertex && neighbours))
        return;
    add_requirement(inference, "%s != %s", column->name, bound_text(inference, column, bound, 0));
}

/* In a few short tests, most orders with a length or a position hold by chance. */
static bool shows_in_few_tests(const InputColumn *column, Bound bound, BoundComparison comparison) {
    enum { FEWEST_POSITIONS = 6 };
    if (bound.form == FORM_INDEX || bound.form == FORM_ROW)
        return comparison.excess.most <= 1 && column->span.least >= 0 &&
               column->seen.count >= FEWEST_POSITIONS;
    return column->type != COLUMN_STRING;
}

static void relate(Inference *inference, InputColumn *column, Bound bound) {
    const BoundComparison comparison = compare_with(column, bound);
    const Span excess = comparison.excess;
    const bool varies = comparison.bound.least < comparison.bound.most;
    /* A row as long as a count that never varies is still a row of a grid. */
    const bool is_row = column->type == COLUMN_STRING && !excess.least && bound.a &&
                        is_integer(bound.a) && (bound.a->is_count || column->span.most > 2);
    if (excess.least == excess.most && !column->is_vertex &&
        (is_row || (varies && column->seen.count >= 3)))
        column->equal = bound_text(inference, column, bound, excess.least);
    else if (!inference->many_tests && !shows_in_few_tests(column, bound, comparison))
        return;
    else if (comparison.unequal >= needed_sightings(inference, bound.a) ||
             (bound.a && bound.a->is_count && !is_constant_column(column)))
        find_order(inference, column, bound, comparison);
    if (!column->equal)
        find_inequality(inference, column, bound, comparison);
}

static bool is_comparable(const InputColumn *column, const InputColumn *other) {
    return other->type != COLUMN_WORD &&
           (other->places == column->places || (!other->places && is_small(other)));
}

static bool runs_beside(const Inference *inference, const InputColumn *column,
                        const InputColumn *other) {
    const LayoutStep *a = step_of(inference, column), *b = step_of(inference, other);
    if (column->role != COLUMN_ARRAY || other->role != COLUMN_ARRAY || a->parent != b->parent ||
        a->kind != STEP_ARRAY || b->kind != STEP_ARRAY || other->type != COLUMN_NUMBER)
        return false;
    return is_same_plain_count(&a->count, &b->count);
}

/* The single value that starts each repetition of the column's repeat; NULL if there is none. */
static const InputColumn *row_head(const Inference *inference, const InputColumn *column) {
    const int repeat = step_of(inference, column)->parent;
    const InputColumn *head =
        repeat == NO_STEP ? NULL : column_at(inference, (SlotId){repeat + 1, 0});
    return head && head->role == COLUMN_SINGLE && head < column ? head : NULL;
}

static void find_plain_bounds(Inference *inference, InputColumn *column) {
    const InputColumn *vertices =
        column->is_vertex ? inference->rows[step_of(inference, column)->parent].vertices : NULL;
    for (const InputColumn *other = column; other-- > inference->columns && !column->equal;) {
        if (!is_comparable(column, other) || (vertices && other->id.step != column->id.step))
            continue;
        if (column_sees(inference, column, other))
            relate(inference, column, (Bound){FORM_VALUE, .a = other});
        else if (runs_beside(inference, column, other))
            relate(inference, column, (Bound){FORM_ELEMENT, .a = other});
    }
    if (!column->equal && !column->places && !vertices && column_has_series(inference, column))
        relate(inference, column, (Bound){.form = FORM_INDEX});
    const InputColumn *head = row_head(inference, column);
    if (!column->equal && is_integer(column) && column->role != COLUMN_SINGLE && head)
        relate(inference, column, (Bound){FORM_ROW, .a = head});
}

/* A computed bound counts only if the tests reach it, at more than one height. */
static void try_computed(Inference *inference, InputColumn *column, Bound bound) {
    const BoundComparison comparison = compare_with(column, bound);
    if (column->equal || comparison.excess.most > 0)
        return;
    const bool reached = comparison.met.least < comparison.met.most ||
                         (bound.form == FORM_HALF && comparison.excess.most >= -1 &&
                          column->span.most > comparison.bound.least);
    if (reached && !comparison.unequal && column->seen.count > 2)
        column->equal = bound_text(inference, column, bound, 0);
    else if (!inference->many_tests)
        return;
    else if (reached || (bound.form == FORM_PRODUCT && bound.a->is_count && bound.b->is_count &&
                         !column->at_most.count && column->span.least >= 0 &&
                         column->span.most > bound.a->span.least * bound.b->span.least))
        add_upper(inference, column, bound, 0, comparison.bound.most);
}

static bool may_compute_with(const Inference *inference, const InputColumn *column,
                             const InputColumn *other) {
    return is_integer(other) && is_small(other) && other->span.least >= 0 &&
           !is_constant_column(other) && column_sees(inference, column, other);
}

static void find_computed_bounds(Inference *inference, InputColumn *column) {
    for (const InputColumn *a = inference->columns; a < column; a++) {
        if (!may_compute_with(inference, column, a))
            continue;
        const bool within = column->not_above & column_bit(inference, a);
        const Bound negative = {FORM_NEGATIVE, .a = a};
        if (within && inference->many_tests && column->span.least < -a->span.least &&
            compare_with(column, negative).excess.least >= 0)
            add_lower(inference, column, negative, 0, -a->span.most);
        for (BoundForm form = FORM_HALF; form <= FORM_SQUARE; form++)
            if (within == (form == FORM_HALF))
                try_computed(inference, column, (Bound){form, .a = a});
        for (const InputColumn *b = inference->columns; b < column; b++) {
            if (b == a || !may_compute_with(inference, column, b))
                continue;
            if (within)
                try_computed(inference, column, (Bound){FORM_DIFFERENCE, a, b});
            if (within || b < a || column->not_above & column_bit(inference, b))
                continue;
            try_computed(inference, column, (Bound){FORM_PRODUCT, a, b});
            try_computed(inference, column, (Bound){FORM_SUM, a, b});
        }
    }
}

/* An array whose values are numbers of rows, or else of its own positions, but never their own. */
static void avoid_own_position(Inference *inference, InputColumn *column) {
    const Wide first = column->span.least;
    if (column->role != COLUMN_ARRAY || !span_has((Span){0, 1}, first) || column->index ||
        column->span.most < 3 || !inference->many_tests)
        return;
    const InputColumn *head = row_head(inference, column);
    const int owners[] = {head ? step_of(inference, head)->parent : NO_STEP, column->id.step};
    const Bound bounds[] = {{FORM_ROW, .a = head}, {.form = FORM_INDEX}};
    for (size_t i = !head; i < COUNT_OF(bounds) && !column->except; i++) {
        const BoundComparison comparison = compare_with(column, bounds[i]);
        const bool meets = first ? comparison.unequal < column->seen.count : comparison.one_below;
        if (!meets && span_has(comparison.excess, first - 1) &&
            column->span.most <= inference->lengths[owners[i]].most)
            column->except = bound_text(inference, column, bounds[i], first - 1);
    }
}

void bounds_find(Inference *inference, InputColumn *column) {
    if (column->is_count || (column->type == COLUMN_STRING && !is_constant_column(column)))
        column->span.least = least_size(inference, column->span);
    find_plain_bounds(inference, column);
    if (column->equal || column->is_vertex || column->places)
        return;
    find_computed_bounds(inference, column);
    if (!column->equal && column->type == COLUMN_NUMBER)
        avoid_own_position(inference, column);
}
