#include "input_format/infer/series_facts.h"

#include "input_format/series.h"

enum { FEWEST_SERIES = 4 };

bool columns_are_distinct(const Inference *inference, const InputColumn *first, size_t width) {
    AUTO(series_free) Series set = {0};
    for (size_t i = 0; i < first->seen.count; i++) {
        if (!first->seen.items[i].index)
            series_truncate(&set, 0);
        Wide keys[MOST_SINGLES];
        for (size_t k = 0; k < width; k++)
            keys[k] = column_key(inference, &first[k], i);
        if (!series_insert(&set, width == 1
                                     ? keys[0]
                                     : text_key((Str){(const char *)keys, width * sizeof *keys})))
            return false;
    }
    return true;
}

/* Of a value against the one before it. Words are in the order of their list: the shorter first. */
static int step_at(const Inference *inference, const InputColumn *column, size_t i) {
    if (column->type == COLUMN_NUMBER)
        return ORDER(column->values[i], column->values[i - 1]);
    const Str word = occurrence_text(inference, column, i),
              last = occurrence_text(inference, column, i - 1);
    return word.len != last.len ? ORDER(word.len, last.len)
                                : memcmp(word.data, last.data, word.len);
}

static void find_sorting(const Inference *inference, InputColumn *column) {
    enum { FEWEST_STEPS = 5 };
    size_t rises = 0, falls = 0;
    for (size_t i = 1; i < column->seen.count; i++) {
        const int step = column->seen.items[i].index ? step_at(inference, column, i) : 0;
        rises += step > 0;
        falls += step < 0;
    }
    if (rises + falls >= FEWEST_STEPS && (!rises || !falls))
        column->sorted = rises ? "ascending" : "descending";
}

static void find_distinctness(const Inference *inference, InputColumn *column) {
    enum { EXPECTED_REPEATS = 2 };
    const LayoutStepKind kind = inference->layout.steps[series_owner(inference, column)].kind;
    bool permutation = is_integer(column) && (kind == STEP_ARRAY || kind == STEP_REPEAT);
    double pairs = 0;
    for (size_t start = 0, end; start < column->seen.count; start = end) {
        end = series_end(column, start);
        pairs += (double)(end - start) * (double)(end - start - 1) / 2;
        for (size_t i = start; permutation && i < end; i++)
            permutation = span_has((Span){1, end - start}, column->values[i]);
    }
    const double values = column->type == COLUMN_NUMBER
                              ? (double)(column->span.most - column->span.least + 1)
                          : column->type == COLUMN_WORD ? (double)column->choices.count
                                                        : pairs;
    const bool telling = pairs >= EXPECTED_REPEATS * values || permutation ||
                         (inference->many_tests && pairs >= MANY_TESTS);
    column->distinct = pairs > 2 && telling && columns_are_distinct(inference, column, 1);
    column->permutation = permutation && column->distinct && !column->sorted;
}

static Wide sum_of(const InputColumn *column, size_t start, size_t end) {
    Wide sum = 0;
    for (size_t i = start; i < end; i++)
        sum += column->values[i];
    return sum;
}

typedef enum { SERIES_SUM, SERIES_FIRST, SERIES_LAST } SeriesPart;

/* By how much that part of each series passes an earlier value, or else zero. */
static Span excess_over(const InputColumn *column, SeriesPart part, const InputColumn *other) {
    ColumnCursor cursor = {.column = other};
    Span excess = NO_SPAN;
    for (size_t start = 0, end; start < column->seen.count; start = end) {
        end = series_end(column, start);
        const Wide base = other ? cursor_value(&cursor, column->seen.items[start].extent) : 0;
        excess = span_with(excess, sum_of(column, part == SERIES_LAST ? end - 1 : start,
                                          part == SERIES_FIRST ? start + 1 : end) -
                                       base);
    }
    return excess;
}

static bool has_several_series(const InputColumn *column) {
    size_t series = 0;
    for (size_t i = 0; i < column->seen.count; i++)
        series += !column->seen.items[i].index;
    return series >= FEWEST_SERIES;
}

static void relate_sum(Inference *inference, InputColumn *column, const InputColumn *other) {
    const Span excess = excess_over(column, SERIES_SUM, other);
    const bool never_empty = inference->lengths[series_owner(inference, column)].least > 0;
    if (!has_several_series(column))
        return;
    const bool always_equal = !excess.least && !excess.most;
    if (excess.most <= 0 && !column->total && (always_equal || inference->many_tests))
        column->total = excess.most ? arena_printf(inference->arena, "%s - %s", other->name,
                                                   number_text(inference, 1, column->places))
                                    : other->name;
    if (never_empty &&
        (always_equal || (!excess.least && !other->is_count && inference->many_tests)))
        add_requirement(inference, "sum(%s) %s %s", column->name,
                        always_equal ? "==" : ">=", other->name);
}

static void find_sums(Inference *inference, InputColumn *column) {
    enum { LARGE_TOTAL = 1000 };
    const int owner = series_owner(inference, column);
    for (const InputColumn *other = inference->columns; other < column; other++)
        if (other->places == column->places && column_precedes_series(inference, column, other))
            relate_sum(inference, column, other);
    const Span sums = excess_over(column, SERIES_SUM, NULL);
    const Span lengths = inference->lengths[owner];
    const bool fixed = has_several_series(column) && sums.least == sums.most && lengths.least > 0;
    if (!column->total && (fixed || (column->is_count && lengths.most * column->span.most >
                                                             MAX(2 * sums.most, LARGE_TOTAL))))
        column->total = number_text(inference, sums.most, column->places);
    if (fixed)
        add_requirement(inference, "sum(%s) == %s", column->name,
                        number_text(inference, sums.most, column->places));
    else if (!column->span.least && sums.least > 0 && lengths.least > 0 && inference->many_tests)
        add_requirement(inference, "sum(%s) > 0", column->name);
}

/* The words of a line, with a space between them, are no longer than the longest line seen. */
static void limit_line(Inference *inference, InputColumn *column) {
    Wide longest = 0;
    for (size_t start = 0, end; start < column->seen.count; start = end) {
        end = series_end(column, start);
        longest = MAX(longest, sum_of(column, start, end) + (Wide)(end - start));
    }
    if (inference->lengths[column->id.step].most > 1)
        column->total =
            arena_printf(inference->arena, "%s - %s", number_text(inference, longest, 0),
                         column_index(inference, column));
}

/* A word that each list has exactly once is a separator or a keyword. */
static void find_keywords(Inference *inference, const InputColumn *column) {
    const size_t first_end = series_end(column, 0);
    for (size_t candidate = 0; candidate < MIN(first_end, MOST_SINGLES); candidate++) {
        const Str word = occurrence_text(inference, column, candidate);
        size_t series = 0, once = 0;
        for (size_t start = 0, end; start < column->seen.count && series == once; start = end) {
            size_t count = 0;
            end = series_end(column, start);
            for (size_t i = start; i < end; i++)
                count += str_equal(occurrence_text(inference, column, i), word);
            series++;
            once += count == 1;
        }
        if (once == series && series >= MANY_TESTS && !memchr(word.data, '"', word.len))
            add_requirement(inference, "count(%s, \"%.*s\") == 1", column->name, (int)word.len,
                            word.data);
    }
}

/* Whether each series has exactly the first `kinds` numbers from the column's least on. */
static bool has_all_kinds(const InputColumn *column, const InputColumn *kinds) {
    ColumnCursor cursor = {.column = kinds};
    for (size_t start = 0, end; start < column->seen.count; start = end) {
        end = series_end(column, start);
        const Wide count = cursor_value(&cursor, column->seen.items[start].extent);
        AUTO(series_free) Series set = {0};
        for (size_t i = start; i < end; i++) {
            if (column->values[i] - column->span.least >= count)
                return false;
            series_insert(&set, column->values[i]);
        }
        if (set.entries.count != count)
            return false;
    }
    return true;
}

/* Values that name one of k kinds, each of which occurs. */
static void find_completeness(Inference *inference, InputColumn *column) {
    if (!is_integer(column) || column->distinct || column->choices.count ||
        !span_has((Span){0, 1}, column->span.least))
        return;
    for (const InputColumn *kinds = inference->columns; kinds < column; kinds++) {
        if (kinds->places || !column_precedes_series(inference, column, kinds) ||
            !has_all_kinds(column, kinds))
            continue;
        column->at_least = column->at_most = (Words){0};
        ARENA_PUSH(
            inference->arena, &column->at_most,
            arena_printf(inference->arena, column->span.least ? "%s" : "%s - 1", kinds->name));
        column->complete = column->most_implied = true;
        column->least_implied = false;
        return;
    }
}

/* A series that always starts or ends with the same number, or with an earlier value. */
static void find_fixed_end(Inference *inference, const InputColumn *column, SeriesPart end) {
    const Span ends = excess_over(column, end, NULL);
    const char *value =
        ends.least == ends.most ? number_text(inference, ends.least, column->places) : NULL;
    for (const InputColumn *other = inference->columns; !value && other < column; other++) {
        if (other->places != column->places || !column_precedes_series(inference, column, other))
            continue;
        const Span excess = excess_over(column, end, other);
        if (!excess.least && !excess.most)
            value = other->name;
    }
    if (value && end == SERIES_LAST)
        add_requirement(inference, "%s[len(%s)] == %s", column->name, column->name, value);
    else if (value)
        add_requirement(inference, "%s[1] == %s", column->name, value);
}

static void find_fixed_ends(Inference *inference, const InputColumn *column) {
    const int owner = series_owner(inference, column);
    /* A bound such as `1..i` fixes the start already. */
    if (!column->at_most.count || !(column->index || inference->rows[owner].index))
        find_fixed_end(inference, column, SERIES_FIRST);
    find_fixed_end(inference, column, SERIES_LAST);
}

void series_facts_find(Inference *inference, InputColumn *column) {
    if (!column_has_series(inference, column) || column->is_vertex || column->symmetric ||
        (column->equal && column->type == COLUMN_NUMBER))
        return;
    if (column->type != COLUMN_STRING)
        find_sorting(inference, column);
    find_distinctness(inference, column);
    if (column->type == COLUMN_NUMBER && !is_constant_column(column) && inference->many_tests &&
        inference->lengths[series_owner(inference, column)].least) {
        find_completeness(inference, column);
        find_fixed_ends(inference, column);
    }
    if (column->type == COLUMN_WORD && column->role == COLUMN_ARRAY &&
        inference->lengths[column->id.step].least)
        find_keywords(inference, column);
    if (column->type == COLUMN_STRING && step_of(inference, column)->kind == STEP_LIST)
        limit_line(inference, column);
    if (column->type == COLUMN_NUMBER && column->span.least >= 0 && !column->choices.count &&
        !column->permutation && !is_constant_column(column))
        find_sums(inference, column);
}
