#include "input_format/walk_field.h"

#include <limits.h>

/* What the field's ranges allow; of a string, its length. */
static bool find_bounds(InputWalk *walk, const Field *field, size_t count, Span *bounds) {
    *bounds = field->permutation ? span_meet(field->fixed, (Span){1, count}) : field->fixed;
    for (size_t i = 0; i < field->ranges.count; i++) {
        Span span;
        if (!range_span(field->ranges.items[i], field->places, &walk->context, &span, walk->error))
            return false;
        *bounds = span_meet(*bounds, span);
    }
    return true;
}

/* The values that may follow the series so far. */
static Span in_order(const Field *field, const Series *series) {
    const size_t count = series->entries.count;
    Span span = {-MOST_MAGNITUDE, MOST_MAGNITUDE};
    if (count && field->order == ORDER_ASCENDING)
        span.least = series->entries.items[count - 1].value + field->distinct;
    if (count && field->order == ORDER_DESCENDING)
        span.most = series->entries.items[count - 1].value - field->distinct;
    return span;
}

/* Sets the point's budget, and `*binding` to the total that leaves no more. */
static bool find_budget(InputWalk *walk, ChoicePoint *point, const Formula **binding) {
    const Field *field = point->field;
    const Series *series = &walk->series[point->id];
    for (size_t i = 0; i < field->totals.count; i++) {
        const Formula *total = field->totals.items[i];
        Span most;
        if (!range_span((Range){total, total}, field->places, &walk->context, &most, walk->error))
            return false;
        if (point->codes.least < 0)
            return fail_at(walk->error, total->place,
                           "`total` is for values that are never negative; use `sum` in `require`");
        const Wide left = most.most - (field->kind == FIELD_STRING ? series->lengths : series->sum);
        if (!i || left < point->budget) {
            point->budget = left;
            point->codes.most = MIN(point->codes.most, left);
            *binding = total;
        }
    }
    return true;
}

/* The positions of the field's choices that lie in `values`. */
static Span choices_within(const Field *field, Span values) {
    const Wide *choices = field->choices.items;
    Span codes = {0, (Wide)field->choices.count - 1};
    while (codes.least <= codes.most && choices[codes.least] < values.least)
        codes.least++;
    while (codes.least <= codes.most && choices[codes.most] > values.most)
        codes.most--;
    return codes;
}

static bool reject_bounds(InputWalk *walk, const ChoicePoint *point, Wide value, Span bounds) {
    const Field *field = point->field;
    AUTO(buf_free) Buf found = {0}, least = {0}, most = {0};
    decimal_write(&found, value, field->places);
    decimal_write(&least, bounds.least, field->places);
    decimal_write(&most, bounds.most, field->places);
    return walk_reject(walk, field->causes,
                       point->role == ROLE_LENGTH ? N_("the length of `%s` is %s, outside %s..%s")
                                                  : N_("`%s` is %s, outside %s..%s"),
                       field->name, found.data, least.data, most.data);
}

/* Chooses a number, a word or a string's length among the point's codes, which start as values. */
static inline bool choose_bounded(InputWalk *walk, ChoicePoint *point, const Span *bounds,
                                  Wide *value) {
    const Field *field = point->field;
    if (field->choices.count)
        point->codes = choices_within(field, point->codes);
    if (walk->out && point->codes.least > point->codes.most)
        return walk_reject(walk, field->causes, "no value is left for `%s`", field->name);
    if (field->pin == PIN_LEAST)
        point->codes.most = point->codes.least;
    if (field->pin == PIN_MOST)
        point->codes.least = point->codes.most;
    if (!walk_choose(walk, point, value))
        return false;
    if (field->choices.count)
        *value = field->choices.items[*value];
    return span_has(*bounds, *value) || reject_bounds(walk, point, *value, *bounds);
}

/* What is being read may state any count, and an open repeat states none. */
static size_t likely_count(const InputWalk *walk, const ChoicePoint *point) {
    if (walk->out)
        return point->count;
    const bool open = !point->field->count && walk->format->ops.items[point->field->repeat].open;
    return open ? 0 : MIN(point->count, walk->input.len - walk->at);
}

static bool reject_order(InputWalk *walk, const Field *field) {
    if (field->order == ORDER_ASCENDING)
        return walk_reject(walk, field->causes,
                           field->distinct ? N_("`%s` must be strictly ascending")
                                           : N_("`%s` must be ascending"),
                           field->name);
    return walk_reject(walk, field->causes,
                       field->distinct ? N_("`%s` must be strictly descending")
                                       : N_("`%s` must be descending"),
                       field->name);
}

/* Like choose_bounded, where the series so far has a say. */
static bool choose_chained(InputWalk *walk, ChoicePoint *point, const Span *bounds, Wide *value) {
    const Field *field = point->field;
    Series *series = &walk->series[point->id];
    if (!point->index && field->distinct && !field->order)
        series_expect(series, *bounds, likely_count(walk, point));
    series_truncate(series, point->index);
    const Span order = in_order(field, series);
    const Formula *total = NULL;
    point->codes = span_meet(*bounds, order);
    if (!find_budget(walk, point, &total) || !choose_bounded(walk, point, bounds, value))
        return false;
    if (!span_has(order, *value))
        return reject_order(walk, field);
    return !total || *value <= point->budget ||
           walk_reject(walk, field->causes, "`%s` adds up to more than %.200s", field->name,
                       total->text);
}

/* The positions of the letters that the field's strings may have. */
static bool find_letters(InputWalk *walk, const Field *field, Span *codes) {
    Wide count = field->letters.len;
    if (field->in_use && !walk_count(walk, field->in_use, &count))
        return false;
    *codes = (Span){0, MIN(count, (Wide)field->letters.len) - 1};
    return true;
}

static bool choose_letter(InputWalk *walk, const ChoicePoint *point) {
    const Field *field = point->field;
    Wide code;
    walk_step(walk, 0, point->index);
    if (walk->out && point->codes.least > point->codes.most)
        return walk_reject(walk, field->causes, "no value is left for `%s`", field->name);
    if (!walk_choose(walk, point, &code))
        return false;
    if (!span_has(point->codes, code))
        return walk_reject(walk, field->causes, "`%s` cannot have `%c` here", field->name,
                           field->letters.data[code]);
    walk->rank.size++;
    walk->rank.sum += code;
    if (walk->out)
        buf_putc(walk->out, field->letters.data[code]);
    return true;
}

static bool choose_letters(InputWalk *walk, const ChoicePoint *string, size_t length) {
    const Field *field = string->field;
    Span codes;
    if (!find_letters(walk, field, &codes))
        return false;
    const Wide border =
        field->border.len ? strchr(field->letters.data, field->border.data[0]) - field->letters.data
                          : -1;
    const bool outer_row = !string->index || string->index + 1 == string->count;
    ChoicePoint point = {codes, field, string->id, ROLE_LETTER, .count = length};
    walk_enter(walk, field_bit(point.id) | field->bounded_by);
    for (; point.index < length; point.index++) {
        if (border >= 0)
            point.codes = outer_row || !point.index || point.index + 1 == length
                              ? (Span){border, border}
                              : codes;
        if (!choose_letter(walk, &point))
            break;
    }
    walk_leave(walk);
    return point.index == length;
}

static void write_value(InputWalk *walk, const Field *field, Wide value) {
    Buf *out = walk->out;
    if (out->len && out->data[out->len - 1] != '\n')
        buf_putc(out, ' ');
    walk->mark = out->len;
    unsigned places = field->places;
    for (; field->trimmed && places && value % 10 == 0; places--)
        value /= 10;
    if (field->kind == FIELD_NUMBER)
        decimal_write(out, value, places);
    else if (field->kind == FIELD_WORD)
        buf_puts(out, field->words.items[value]);
}

/* Turns the entry of a string's length into that of the string. */
static bool run_string(InputWalk *walk, const ChoicePoint *point, SeriesItem *entry) {
    if (!walk_has_room(walk, entry->value) || !choose_letters(walk, point, (size_t)entry->value))
        return false;
    walk->mark = entry->at;
    entry->length = (uint32_t)entry->value;
    if (point->field->distinct)
        entry->value =
            text_key((Str){entry->length ? *walk->context.text + entry->at : "", entry->length});
    return true;
}

static bool keep(InputWalk *walk, const ChoicePoint *point, SeriesItem entry) {
    const Field *field = point->field;
    Series *series = &walk->series[point->id];
    series_truncate(series, point->index);
    if (!point->index)
        series_reserve(series, likely_count(walk, point));
    if (field->distinct && !field->order && series_has(series, entry.value))
        return walk_reject(walk, field->causes, "`%s` has had this value before", field->name);
    series_add(series, entry);
    return true;
}

static bool avoids_exception(InputWalk *walk, const Field *field, Wide value) {
    Span excepted;
    if (!range_span((Range){field->except, field->except}, field->places, &walk->context, &excepted,
                    walk->error))
        return false;
    return !span_has(excepted, value) || walk_reject(walk, field->causes, "`%s` must not be %.200s",
                                                     field->name, field->except->text);
}

static bool run_value(InputWalk *walk, ChoicePoint *point, const Span *bounds) {
    const Field *field = point->field;
    Wide value = 0;
    point->codes = *bounds;
    Series *taken = field->unique ? &walk->taken[field->unique] : NULL;
    if (field_is_chained(field) ? !choose_chained(walk, point, bounds, &value)
                                : !choose_bounded(walk, point, bounds, &value))
        return false;
    if (field->except && !avoids_exception(walk, field, value))
        return false;
    if (walk->out)
        write_value(walk, field, value);
    SeriesItem entry = {value, (uint32_t)walk->mark, 0};
    if (taken && series_has(taken, value))
        return walk_reject(walk, field->causes | causes_of(walk->format, field_bit(field->unique)),
                           "`%s` has a value that has occurred before", field->name);
    if (taken)
        series_add(taken, entry);
    walk->rank.size++;
    if (point->role == ROLE_VALUE)
        walk->rank.sum += wide_abs(value);
    else if (!run_string(walk, point, &entry))
        return false;
    if (walk->kept & field_bit(point->id))
        return keep(walk, point, entry);
    series_replace(&walk->series[point->id], entry);
    return true;
}

/* The letters of `once`, of `some`, and with `complete` all in use. */
static bool has_required_letters(InputWalk *walk, const Field *field, const Series *series) {
    bool once[UCHAR_MAX + 1] = {0}, seen[UCHAR_MAX + 1] = {0};
    for (size_t i = 0; i < field->once.len; i++)
        once[(uint8_t)field->once.data[i]] = true;
    for (size_t i = 0; i < series->entries.count; i++) {
        const SeriesItem *entry = &series->entries.items[i];
        for (size_t at = entry->at; at < entry->at + entry->length; at++) {
            const uint8_t letter = (uint8_t)(*walk->context.text)[at];
            if (once[letter] && seen[letter]) {
                walk->mark = at;
                return walk_reject(walk, field->causes, "`%c` may occur only once", letter);
            }
            seen[letter] = true;
        }
    }
    Span codes = {0, -1};
    if (field->complete && !find_letters(walk, field, &codes))
        return false;
    const Str required[] = {field->once, field->some,
                            str_slice(field->letters, 0, (size_t)(codes.most + 1))};
    for (size_t kind = 0; kind < COUNT_OF(required); kind++)
        for (size_t i = 0; i < required[kind].len; i++)
            if (!seen[(uint8_t)required[kind].data[i]])
                return walk_reject(walk, field->causes, "`%s` has no `%c`", field->name,
                                   required[kind].data[i]);
    return true;
}

static bool has_whole_range(InputWalk *walk, const Field *field, Series *series) {
    Span bounds;
    if (!find_bounds(walk, field, series->entries.count, &bounds))
        return false;
    while (bounds.least <= bounds.most && series_has(series, bounds.least))
        bounds.least++;
    return bounds.least > bounds.most ||
           walk_reject(walk, field->causes, "`%s` must take every value of its range", field->name);
}

bool walk_close_series(InputWalk *walk, unsigned id, size_t count) {
    const Field *field = &walk->context.fields[id];
    Series *series = &walk->series[id];
    series_truncate(series, count);
    if (field->kind != FIELD_STRING)
        return !field->complete || has_whole_range(walk, field, series);
    return !(field->once.len || field->some.len || field->complete) ||
           has_required_letters(walk, field, series);
}

/* A value below the diagonal can only be the one above it. */
static bool run_mirrored(InputWalk *walk, ChoicePoint *point, size_t row, Span bounds) {
    Series *matrix = &walk->matrices[point->id];
    const Series *values = &walk->series[point->id];
    series_truncate(matrix, row * point->count + point->index);
    if (row >= point->count || matrix->entries.count != row * point->count + point->index)
        return walk_reject(walk, point->field->causes, "`%s` is not square", point->field->name);
    if (point->index < row) {
        const Wide mirrored = matrix->entries.items[point->index * point->count + row].value;
        bounds = span_meet(bounds, (Span){mirrored, mirrored});
    }
    if (!run_value(walk, point, &bounds))
        return false;
    series_add(matrix, values->entries.items[values->entries.count - 1]);
    return true;
}

static bool run_array(InputWalk *walk, ChoicePoint *point) {
    const size_t row = point->index;
    const Field *field = point->field;
    Wide stated;
    if (!walk_count(walk, field->count, &stated) || !walk_has_room(walk, stated))
        return false;
    point->count = (size_t)stated;
    Span bounds = {0};
    bool valid = true;
    walk_enter(walk, formula_fields(field->count));
    for (point->index = 0; valid && point->index < point->count; point->index++) {
        walk_step(walk, field->index, point->index);
        valid =
            ((point->index && !field->index) || find_bounds(walk, field, point->count, &bounds)) &&
            (field->symmetric ? run_mirrored(walk, point, row, bounds)
                              : run_value(walk, point, &bounds));
    }
    walk_leave(walk);
    return valid && walk_close_series(walk, point->id, point->count);
}

bool walk_field(InputWalk *walk, unsigned id, size_t repetition, size_t repetitions) {
    const Field *field = &walk->context.fields[id];
    const Role role = field->kind == FIELD_STRING ? ROLE_LENGTH : ROLE_VALUE;
    ChoicePoint point = {{0, 0}, field, id, role, repetition, repetitions, 0};
    Span bounds;
    if (field->count)
        return run_array(walk, &point);
    /* Outside every repeat, its series is over at once, while the input can still be drawn again.
     */
    return find_bounds(walk, field, repetitions, &bounds) && run_value(walk, &point, &bounds) &&
           (field->repeat || walk_close_series(walk, id, 1));
}
