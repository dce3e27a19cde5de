#include "input_format/infer/gaps.h"

#include "input_format/series.h"

/* The greatest number that divides all differences between the values. */
static Wide stride_of(const InputColumn *column) {
    Wide stride = 0;
    for (size_t i = 1; i < column->seen.count && stride != 1; i++)
        stride = common_divisor(stride, column->values[i] - column->values[0]);
    return stride;
}

/* Keeps to the few values that recur, or to the multiples that they all are. */
static void find_gaps(Inference *inference, InputColumn *column) {
    enum { MOST_LISTED = 200, FEW = 6, RECURRENCES = 8, MOST_STRIDE = 20 };
    AUTO(series_free) Series set = {0};
    Wide different[MOST_LISTED + 1];
    size_t count = 0;
    for (size_t i = 0; i < column->seen.count && count <= MOST_LISTED; i++)
        if (series_insert(&set, column->values[i]))
            different[count++] = column->values[i];
    if ((Wide)count > column->span.most - column->span.least)
        return;
    const Wide stride = stride_of(column);
    /* People type round numbers, and small ones are all even by chance. */
    const size_t needed = stride % 5 == 0 ? 2 * MANY_TESTS : stride == 2 ? MANY_TESTS : FEW - 1;
    const bool strided = stride > 1 && count >= needed;
    const bool is_number = column->type == COLUMN_NUMBER;
    const bool recur = is_number && count <= FEW && column->seen.count >= RECURRENCES * count &&
                       !column->is_count && !column->at_most.count && !column->at_least.count;
    if (!recur && strided && stride <= MOST_STRIDE && column->role == COLUMN_SINGLE) {
        add_requirement(inference, "%s %% %d == %d", column_term(inference, column), (int)stride,
                        (int)((column->values[0] % stride + stride) % stride));
    } else if (recur || (is_number && strided && count <= MOST_LISTED && !column->at_most.count)) {
        qsort(different, count, sizeof *different, compare_wides);
        for (size_t i = 0; i < count; i++)
            ARENA_PUSH(inference->arena, &column->choices, number_text(inference, different[i], 0));
    }
}

static void avoid_zero(Inference *inference, const InputColumn *column) {
    if (!span_has(column->span, 0) || column->choices.count || !inference->many_tests)
        return;
    for (size_t i = 0; i < column->seen.count; i++)
        if (!column->values[i])
            return;
    add_requirement(inference, column->role == COLUMN_SINGLE ? "%s != 0" : "count(%s, 0) == 0",
                    column->name);
}

/* A count and a value beside it that are never both large, as the sides of a grid often are not. */
static void limit_products(Inference *inference, const InputColumn *column) {
    enum { LARGE_PRODUCT = 10000, LARGEST_SIZE = 1000000 };
    for (const InputColumn *other = inference->columns; other < column; other++) {
        const bool sizes = other->is_count && column->is_count;
        const bool budget = (other->is_count || column->is_count) && inference->many_tests &&
                            is_integer(other) && other->role == COLUMN_SINGLE &&
                            column->role == COLUMN_SINGLE &&
                            MIN(other->span.least, column->span.least) >= 0 &&
                            MAX(other->span.most, column->span.most) <= LARGEST_SIZE;
        if (!(sizes || budget) || other->id.step != column->id.step)
            continue;
        Wide most = 0;
        for (size_t i = 0; i < column->seen.count; i++)
            most = MAX(most, column->values[i] * other->values[i]);
        if (other->span.most * column->span.most > MAX((sizes ? 4 : 100) * most, LARGE_PRODUCT))
            add_requirement(inference, "%s * %s <= %s", other->name, column->name,
                            number_text(inference, most, 0));
    }
}

/* Whether `x`, and the value after it, could be the coordinates of a point. */
static bool starts_point(const InputColumn *x) {
    return x->type == COLUMN_NUMBER && x[1].type == COLUMN_NUMBER && x->role == COLUMN_SINGLE &&
           x[1].role == COLUMN_SINGLE && x->id.step == x[1].id.step && !x->is_count &&
           !x[1].is_count;
}

/* Two points that are never the same, though each coordinate is at times. `y` ends the second. */
static void keep_points_apart(Inference *inference, const InputColumn *y) {
    for (const InputColumn *first = inference->columns; first + 2 < y; first++) {
        const bool aligned =
            first->id.step == y->id.step
                ? first + 3 == y
                : first[1].id.slot == y->id.slot && are_neighbours(inference, first + 1, y);
        if (!aligned || !starts_point(first) || !starts_point(y - 1) ||
            first->places != y[-1].places || first[1].places != y->places)
            continue;
        ColumnCursor a = {.column = first}, b = {.column = first + 1};
        unsigned seen = 0; /* a bit for each way in which coordinates agree */
        for (size_t i = 0; i < y->seen.count; i++) {
            const TextRange place = y->seen.items[i].extent;
            seen |= 1U << ((cursor_value(&a, place) == y[-1].values[i]) +
                           2 * (cursor_value(&b, place) == y->values[i]));
        }
        if (seen >> 1 == 3)
            add_requirement(inference, "%s != %s or %s != %s", first->name, y[-1].name,
                            first[1].name, y->name);
    }
}

/* Two neighbours that are equal at times but never both at their simplest, as when a grid has more
 * than one cell or a point is not the origin. */
static void avoid_simplest_pair(Inference *inference, const InputColumn *y) {
    const InputColumn *x = y - 1;
    const Wide simplest = span_clamp(y->span, 0);
    if (y->id.slot != 1 || !is_integer(x) || x->is_vertex || !are_neighbours(inference, x, y) ||
        simplest != span_clamp(x->span, 0) || !span_has((Span){0, 1}, simplest))
        return;
    bool equal = false, x_simplest = false, y_simplest = false;
    for (size_t i = 0; i < y->seen.count; i++) {
        if (x->values[i] == simplest && y->values[i] == simplest)
            return;
        equal |= x->values[i] == y->values[i];
        x_simplest |= x->values[i] == simplest;
        y_simplest |= y->values[i] == simplest;
    }
    if (equal && x_simplest && y_simplest)
        add_requirement(inference, "%s != %d or %s != %d", x->name, (int)simplest, y->name,
                        (int)simplest);
}

static bool is_share(const InputColumn *column, const InputColumn *last) {
    return column->type == COLUMN_NUMBER && column->role == COLUMN_SINGLE && !column->is_count &&
           !column->is_vertex && column->places == last->places && column->span.least >= 0 &&
           !is_constant_column(column);
}

/* Whether the value before it is on its line, or each of the two is alone on a line. */
static bool follows_closely(const Inference *inference, const InputColumn *column) {
    const LayoutStep *step = step_of(inference, column);
    return column->id.slot || (column->id.step && step->kind == STEP_SINGLES && step->head == 1 &&
                               step[-1].kind == STEP_SINGLES && step[-1].head == 1);
}

/* The values that end a line as shares of a whole: their sum is fixed, or they are probabilities or
 * percentages that never pass it. */
static void limit_shares(Inference *inference, InputColumn *last) {
    enum { FEWEST_LINES = 4, PERCENT = 100 };
    const InputColumn *first = last;
    while (follows_closely(inference, first) && is_share(first - 1, last))
        first--;
    if (first == last || !is_share(last, last) ||
        last->id.slot + 1 != step_of(inference, last)->head || last->seen.count < FEWEST_LINES)
        return;
    Span sums = NO_SPAN;
    for (size_t i = 0; i < last->seen.count; i++) {
        Wide sum = 0;
        for (const InputColumn *share = first; share <= last; share++)
            sum += share->values[i];
        sums = span_with(sums, sum);
    }
    Span possible = last->span;
    const char *others = "";
    for (const InputColumn *share = first; share < last; share++) {
        possible = (Span){possible.least + share->span.least, possible.most + share->span.most};
        others = arena_printf(inference->arena, "%s - %s", others, share->name);
    }
    const Wide one = power_of_ten(last->places);
    const bool of_whole = inference->many_tests && possible.most > sums.most &&
                          ((last->places && sums.most <= one) || sums.most == PERCENT * one);
    if (sums.least < sums.most && !of_whole)
        return;
    ARENA_PUSH(inference->arena, &last->at_most,
               arena_printf(inference->arena, "%s%s",
                            number_text(inference, sums.most, last->places), others));
    if (sums.least > possible.least)
        ARENA_PUSH(inference->arena, &last->at_least,
                   arena_printf(inference->arena, "%s%s",
                                number_text(inference, sums.least, last->places), others));
}

void gaps_find(Inference *inference, InputColumn *column) {
    if (column->equal || column->is_vertex)
        return;
    limit_shares(inference, column);
    if (column->places)
        return;
    find_gaps(inference, column);
    if (column->type != COLUMN_NUMBER)
        return;
    if (inference->many_tests) {
        keep_points_apart(inference, column);
        avoid_simplest_pair(inference, column);
    }
    avoid_zero(inference, column);
    limit_products(inference, column);
}
