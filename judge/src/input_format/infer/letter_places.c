#include "input_format/infer/letter_places.h"

static bool is_grid(const Inference *inference, const InputColumn *column) {
    const int repeat = step_of(inference, column)->parent;
    return column->role == COLUMN_SINGLE && column->equal && column->span.least &&
           repeat != NO_STEP && inference->layout.steps[repeat].kind == STEP_REPEAT;
}

void border_find(Inference *inference, InputColumn *column) {
    if (!is_grid(inference, column))
        return;
    const char *letter = occurrence_text(inference, column, 0).data;
    bool encloses = false;
    for (size_t start = 0, end; start < column->seen.count; start = end) {
        end = series_end(column, start);
        for (size_t i = start; i < end; i++) {
            const Str row = occurrence_text(inference, column, i);
            for (size_t at = 0; at < row.len; at++) {
                if (row.data[at] == *letter)
                    continue;
                if (i == start || i + 1 == end || !at || at + 1 == row.len)
                    return;
                encloses = true;
            }
        }
    }
    column->border = encloses ? yaml_quoted(inference->arena, (Str){letter, 1}) : NULL;
}

/* The character at one end of every series; 0 if they differ. */
static char fixed_end(const Inference *inference, const InputColumn *column, bool last) {
    char letter = 0;
    for (size_t start = 0, end; start < column->seen.count; start = end) {
        end = series_end(column, start);
        const Str text = occurrence_text(inference, column, last ? end - 1 : start);
        if (!text.len || (letter && letter != text.data[last ? text.len - 1 : 0]))
            return 0;
        letter = text.data[last ? text.len - 1 : 0];
    }
    return letter;
}

/* Such as the free corners of a maze. */
static void find_fixed_end(Inference *inference, const InputColumn *column, bool last) {
    const int repeat = step_of(inference, column)->parent;
    const char letter = fixed_end(inference, column, last);
    if (!letter || letter == '"')
        return;
    const char *elsewhere =
        repeat == NO_STEP
            ? ""
            : arena_printf(inference->arena, "%s != %s or ", repeat_index(inference, repeat),
                           last ? count_text(inference, &inference->layout.steps[repeat]) : "1");
    add_requirement(inference, "%s%s[%s] == \"%c\"", elsewhere, column->name,
                    last ? column_term(inference, column) : "1", letter);
}

/* Whether each series keeps to the first `count` letters from `first` on, and reaches the last of
 * them at more than one height. `*complete` says whether each has them all. */
static bool keeps_to_first_letters(const Inference *inference, const InputColumn *column,
                                   const InputColumn *count, char first, bool *complete) {
    ColumnCursor cursor = {.column = count};
    Span reached = NO_SPAN;
    *complete = true;
    for (size_t start = 0, end; start < column->seen.count; start = end) {
        end = series_end(column, start);
        const int in_use = (int)cursor_value(&cursor, column->seen.items[start].extent);
        uint32_t letters = 0;
        for (size_t i = start; i < end; i++) {
            const Str text = occurrence_text(inference, column, i);
            for (size_t at = 0; at < text.len; at++) {
                if (text.data[at] < first || text.data[at] >= first + in_use)
                    return false;
                letters |= 1U << (text.data[at] - first);
            }
        }
        *complete &= letters + 1 == 1U << in_use;
        if (letters >> (in_use - 1))
            reached = span_with(reached, in_use);
    }
    return reached.least < reached.most;
}

static void find_letters_in_use(Inference *inference, InputColumn *column) {
    enum { LETTERS = 26 };
    const char first = column->chars[1]; /* after the quote */
    const int owner = series_owner(inference, column);
    Wide most = strchr("aA", first) ? LETTERS : 0;
    for (const InputColumn *count = inference->columns; count < column; count++) {
        bool complete;
        if (!is_integer(count) || count->span.least < 1 || count->span.most > most ||
            !column_precedes_series(inference, column, count) ||
            !keeps_to_first_letters(inference, column, count, first, &complete))
            continue;
        most = count->span.most;
        column->chars = arena_printf(inference->arena, "\"%c-%c\"", first, first + (int)most - 1);
        column->letters = count->name;
        column->complete = complete && (owner == NO_STEP || inference->lengths[owner].least);
    }
}

void letter_places_find(Inference *inference, InputColumn *column) {
    if (column->border || column->role == COLUMN_TAGGED)
        return;
    if (!column->once)
        find_letters_in_use(inference, column);
    const bool alone =
        column->role == COLUMN_SINGLE && step_of(inference, column)->parent == NO_STEP;
    if (inference->many_tests && (alone || is_grid(inference, column))) {
        find_fixed_end(inference, column, false);
        find_fixed_end(inference, column, true);
    }
}
