#include "input_format/infer/matrix_facts.h"

static bool is_square_matrix(const Inference *inference, const InputColumn *column) {
    const LayoutStep *row = step_of(inference, column);
    if (column->role != COLUMN_ARRAY || column->type != COLUMN_NUMBER || row->kind != STEP_ARRAY ||
        row->parent == NO_STEP)
        return false;
    const LayoutStep *repeat = &inference->layout.steps[row->parent];
    return repeat->kind == STEP_REPEAT && is_same_plain_count(&row->count, &repeat->count);
}

/* One end of a range: `diagonal` on the diagonal, and `other` elsewhere. */
static const char *end_text(Inference *inference, InputColumn *column, Wide diagonal, Wide other) {
    const char *off = arena_printf(inference->arena, "(%s != %s) * %s",
                                   repeat_index(inference, step_of(inference, column)->parent),
                                   column_index(inference, column),
                                   number_text(inference, other - diagonal, column->places));
    return !diagonal ? off
                     : arena_printf(inference->arena, "%s + %s",
                                    number_text(inference, diagonal, column->places), off);
}

void matrix_facts_find(Inference *inference, InputColumn *column) {
    enum { FEWEST_PAIRS = 3 };
    if (!is_square_matrix(inference, column) || column->equal || is_constant_column(column))
        return;
    bool symmetric = true, fixed_diagonal = true;
    size_t pairs = 0;
    Span others = NO_SPAN;
    for (size_t start = 0, side; start < column->seen.count; start += side * side) {
        side = series_end(column, start) - start;
        const Wide *matrix = &column->values[start];
        for (size_t i = 0; i < side; i++) {
            fixed_diagonal &= matrix[i * side + i] == column->values[0];
            for (size_t j = 0; j < i; j++, pairs++) {
                const Wide below = matrix[i * side + j], above = matrix[j * side + i];
                symmetric &= below == above;
                others = span_with(span_with(others, below), above);
            }
        }
    }
    if (pairs < FEWEST_PAIRS)
        return;
    column->symmetric = symmetric;
    if (!fixed_diagonal)
        return;
    if (others.least != column->values[0])
        ARENA_PUSH(inference->arena, &column->at_least,
                   end_text(inference, column, column->values[0], others.least));
    if (others.most != column->values[0])
        ARENA_PUSH(inference->arena, &column->at_most,
                   end_text(inference, column, column->values[0], others.most));
    column->least_implied |= others.least != column->values[0];
    column->most_implied |= others.most != column->values[0];
}
