#include "input_format/infer/links.h"

#include "input_format/infer/string_facts.h"
#include "input_format/series.h"

enum { FEWEST_SIGHTINGS = 6 };

static bool always_differs(const Inference *inference, const InputColumn *column,
                           const InputColumn *other) {
    ColumnCursor cursor = {.column = other};
    for (size_t i = 0; i < column->seen.count; i++) {
        cursor_value(&cursor, column->seen.items[i].extent);
        if (str_equal(occurrence_text(inference, column, i),
                      occurrence_text(inference, other, cursor.at)))
            return false;
    }
    return true;
}

/* Whether each value is in the series of `names` that was read last before it. */
static bool always_among(const Inference *inference, const InputColumn *column,
                         const InputColumn *names) {
    AUTO(series_free) Series known = {0};
    size_t next = 0;
    for (size_t i = 0; i < column->seen.count; i++) {
        const uint32_t at = column->seen.items[i].extent.at;
        for (; next < names->seen.count && names->seen.items[next].extent.at < at; next++) {
            if (!names->seen.items[next].index)
                series_truncate(&known, 0);
            series_insert(&known, column_key(inference, names, next));
        }
        if (!series_has(&known, column_key(inference, column, i)))
            return false;
    }
    return true;
}

/* Whether the whole series of `names` is known where `column` is read. */
static bool sees_series(const Inference *inference, const InputColumn *column,
                        const InputColumn *names) {
    const Layout *layout = &inference->layout;
    if (names->role == COLUMN_ARRAY)
        return layout_sees(layout, column->id.step, names->id.step);
    const int repeat = step_of(inference, names)->parent;
    return names->role == COLUMN_SINGLE && repeat != NO_STEP &&
           layout->steps[repeat].close < column->id.step &&
           layout_sees(layout, column->id.step, repeat);
}

static bool link_words(Inference *inference, InputColumn *column, InputColumn *other,
                       Error *error) {
    if (inference->many_tests && are_neighbours(inference, other, column) &&
        span_meet(column->span, other->span).least <= span_meet(column->span, other->span).most &&
        always_differs(inference, column, other))
        add_requirement(inference, "%s != %s", column->name, other->name);
    if (!sees_series(inference, column, other) || column->seen.count < FEWEST_SIGHTINGS ||
        (column->type == COLUMN_WORD && column->choices.count <= 2) ||
        !always_among(inference, column, other))
        return true;
    /* Random strings would hardly ever be equal. */
    if (column->role == COLUMN_ARRAY || !strings_list_words(inference, other) ||
        !strings_list_words(inference, column))
        return fail_to_infer(error, MSG("some of their words name others that were read earlier"));
    if (column->role == COLUMN_SINGLE)
        add_requirement(inference, "count(%s, %s) > 0", other->name, column->name);
    else
        add_requirement(inference, "len(%s) == 0 or count(%s, %s[1]) > 0", column->name,
                        other->name, column->name);
    return true;
}

/* A number that is always one of an earlier list of different numbers. */
static void link_numbers(Inference *inference, const InputColumn *column,
                         const InputColumn *other) {
    if (inference->many_tests && column->role == COLUMN_SINGLE && !column->is_vertex &&
        !is_constant_column(column) && other->distinct && !other->permutation &&
        sees_series(inference, column, other) && always_among(inference, column, other))
        add_requirement(inference, "count(%s, %s) > 0", other->name, column->name);
}

/* Whether no test has a value twice among the columns of `group`, which has a bit for each. */
static bool all_differ(const Inference *inference, uint64_t group) {
    size_t next[MOST_COLUMNS] = {0};
    for (size_t i = 0; i < inference->text->tests.count; i++) {
        const TextTest *test = &inference->text->tests.items[i];
        if (test->first_line == test->end_line)
            continue;
        const TextRange last = inference->text->lines.items[test->end_line - 1].extent;
        AUTO(series_free) Series set = {0};
        for (uint64_t left = group; left; left &= left - 1) {
            const InputColumn *column = &inference->columns[__builtin_ctzll(left)];
            size_t *at = &next[column - inference->columns];
            for (;
                 *at < column->seen.count && column->seen.items[*at].extent.at < last.at + last.len;
                 ++*at)
                if (!series_insert(&set, column->values[*at]))
                    return false;
        }
    }
    return true;
}

static bool may_be_unique(const InputColumn *column) {
    return is_integer(column) && column->distinct && !column->permutation &&
           !column->choices.count && !column->unique;
}

static bool have_like_ranges(Span a, Span b) {
    const Span shared = span_meet(a, b);
    return 2 * (shared.most - shared.least) > MAX(a.most - a.least, b.most - b.least);
}

/* Lists of different numbers that share none with each other: those of several names, or the rows
 * of a matrix. */
static void find_unique(Inference *inference, InputColumn *first) {
    uint64_t group = column_bit(inference, first);
    if (!may_be_unique(first) || !all_differ(inference, group))
        return;
    const int repeat = step_of(inference, first)->parent;
    if (first->role == COLUMN_ARRAY && repeat != NO_STEP && inference->lengths[repeat].most > 1)
        first->unique = "true";
    for (InputColumn *other = first + 1; other < inference->columns + inference->column_count;
         other++) {
        if (!may_be_unique(other) || !have_like_ranges(first->span, other->span) ||
            !all_differ(inference, group | column_bit(inference, other)))
            continue;
        group |= column_bit(inference, other);
        first->unique = "true";
        other->unique = first->name;
    }
}

bool links_find(Inference *inference, Error *error) {
    InputColumn *columns = inference->columns;
    for (InputColumn *column = columns; column < columns + inference->column_count; column++) {
        for (InputColumn *other = columns; other < column; other++) {
            if (is_integer(column) && is_integer(other))
                link_numbers(inference, column, other);
            else if (column->type != COLUMN_NUMBER && other->type != COLUMN_NUMBER &&
                     !link_words(inference, column, other, error))
                return false;
        }
        if (inference->many_tests)
            find_unique(inference, column);
    }
    return true;
}
