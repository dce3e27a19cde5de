/* The walk over one field: a single value, an array, or the letters of a string. */
#include "input_format/walk.h"

/* What the field's ranges allow; of a string, its length. */
static bool find_bounds(Walk *walk, const Field *field, size_t count, Span *bounds) {
    *bounds = field->permutation ? span_meet(field->fixed, (Span){1, count}) : field->fixed;
    for (size_t i = 0; i < field->ranges.count; i++) {
        Span span;
        if (!range_span(field->ranges.items[i], field->places, &walk->scene, &span, walk->error))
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

/* Sets the slot's budget, and `*binding` to the total that leaves no more. */
static bool find_budget(Walk *walk, Slot *slot, const Formula **binding) {
    const Field *field = slot->field;
    const Series *series = &walk->series[slot->id];
    for (size_t i = 0; i < field->totals.count; i++) {
        const Formula *total = field->totals.items[i];
        Span most;
        if (!range_span((Range){total, total}, field->places, &walk->scene, &most, walk->error))
            return false;
        if (slot->codes.least < 0)
            return fail_at(walk->error, total->place,
                           "`total` is for values that are never negative; use `sum` in `require`");
        const Wide left = most.most - (field->kind == FIELD_STRING ? series->lengths : series->sum);
        if (!i || left < slot->budget) {
            slot->budget = left;
            slot->codes.most = MIN(slot->codes.most, left);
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

static bool reject_bounds(Walk *walk, const Slot *slot, Wide value, Span bounds) {
    const Field *field = slot->field;
    AUTO(buf_free) Buf text = {0};
    decimal_write(&text, value, field->places);
    buf_puts(&text, ", outside ");
    decimal_write(&text, bounds.least, field->places);
    buf_puts(&text, "..");
    decimal_write(&text, bounds.most, field->places);
    return walk_reject(walk, field->causes, "%s`%s` is %s",
                       slot->role == ROLE_LENGTH ? "the length of " : "", field->name, text.data);
}

/* Chooses a number, a word or a string's length among the slot's codes, which start as values. */
static inline bool choose_bounded(Walk *walk, Slot *slot, const Span *bounds, Wide *value) {
    const Field *field = slot->field;
    if (field->choices.count)
        slot->codes = choices_within(field, slot->codes);
    if (walk->out && slot->codes.least > slot->codes.most)
        return walk_reject(walk, field->causes, "no value is left for `%s`", field->name);
    if (field->pin == PIN_LEAST)
        slot->codes.most = slot->codes.least;
    if (field->pin == PIN_MOST)
        slot->codes.least = slot->codes.most;
    if (!walk_choose(walk, slot, value))
        return false;
    if (field->choices.count)
        *value = field->choices.items[*value];
    return span_has(*bounds, *value) || reject_bounds(walk, slot, *value, *bounds);
}

/* What is being read may state any count, and an open repeat states none. */
static size_t likely_count(const Walk *walk, const Slot *slot) {
    if (walk->out)
        return slot->count;
    const bool open = !slot->field->count && walk->grammar->ops.items[slot->field->repeat].open;
    return open ? 0 : MIN(slot->count, walk->input.len - walk->at);
}

/* The same, where the series so far has a say. */
static bool choose_chained(Walk *walk, Slot *slot, const Span *bounds, Wide *value) {
    const Field *field = slot->field;
    Series *series = &walk->series[slot->id];
    if (!slot->index && field->distinct && !field->order)
        series_expect(series, *bounds, likely_count(walk, slot));
    series_truncate(series, slot->index);
    const Span order = in_order(field, series);
    const Formula *total = NULL;
    slot->codes = span_meet(*bounds, order);
    if (!find_budget(walk, slot, &total) || !choose_bounded(walk, slot, bounds, value))
        return false;
    if (!span_has(order, *value))
        return walk_reject(walk, field->causes, "`%s` must be %s%s", field->name,
                           field->distinct ? "strictly " : "",
                           field->order == ORDER_ASCENDING ? "ascending" : "descending");
    return !total || *value <= slot->budget ||
           walk_reject(walk, field->causes, "`%s` adds up to more than %.200s", field->name,
                       total->text);
}

static bool choose_letters(Walk *walk, const Slot *string, size_t length) {
    const Field *field = string->field;
    Slot slot = {
        {0, (Wide)field->letters.len - 1}, field, string->id, ROLE_LETTER, .count = length};
    walk_enter(walk, field_bit(slot.id) | field->bounded_by);
    for (; slot.index < length; slot.index++) {
        Wide code;
        walk_step(walk, 0, slot.index);
        if (!walk_choose(walk, &slot, &code))
            break;
        walk->rank.size++;
        walk->rank.sum += code;
        if (walk->out)
            buf_putc(walk->out, field->letters.data[code]);
    }
    walk_leave(walk);
    return slot.index == length;
}

static void write_value(Walk *walk, const Field *field, Wide value) {
    Buf *out = walk->out;
    if (out->len && out->data[out->len - 1] != '\n')
        buf_putc(out, ' ');
    walk->mark = out->len;
    if (field->kind == FIELD_NUMBER)
        decimal_write(out, value, field->places);
    else if (field->kind == FIELD_WORD)
        buf_puts(out, field->words.items[value]);
}

/* Turns the entry of a string's length into that of the string. */
static bool run_string(Walk *walk, const Slot *slot, Entry *entry) {
    if (!walk_has_room(walk, entry->value) || !choose_letters(walk, slot, (size_t)entry->value))
        return false;
    walk->mark = entry->at;
    entry->length = (uint32_t)entry->value;
    if (slot->field->distinct)
        entry->value =
            text_key((Str){entry->length ? *walk->scene.text + entry->at : "", entry->length});
    return true;
}

static bool keep(Walk *walk, const Slot *slot, Entry entry) {
    const Field *field = slot->field;
    Series *series = &walk->series[slot->id];
    series_truncate(series, slot->index);
    if (!slot->index)
        series_reserve(series, likely_count(walk, slot));
    if (field->distinct && !field->order && series_has(series, entry.value))
        return walk_reject(walk, field->causes, "`%s` has had this value before", field->name);
    series_add(series, entry);
    return true;
}

static bool run_value(Walk *walk, Slot *slot, const Span *bounds) {
    const Field *field = slot->field;
    Wide value = 0;
    slot->codes = *bounds;
    if (field_is_chained(field) ? !choose_chained(walk, slot, bounds, &value)
                                : !choose_bounded(walk, slot, bounds, &value))
        return false;
    if (walk->out)
        write_value(walk, field, value);
    Entry entry = {value, (uint32_t)walk->mark, 0};
    walk->rank.size++;
    if (slot->role == ROLE_VALUE)
        walk->rank.sum += wide_abs(value);
    else if (!run_string(walk, slot, &entry))
        return false;
    if (walk->kept & field_bit(slot->id))
        return keep(walk, slot, entry);
    series_replace(&walk->series[slot->id], entry);
    return true;
}

static bool run_array(Walk *walk, Slot *slot) {
    const Field *field = slot->field;
    Wide stated;
    if (!walk_count(walk, field->count, &stated) || !walk_has_room(walk, stated))
        return false;
    slot->count = (size_t)stated;
    Span bounds = {0};
    bool valid = true;
    walk_enter(walk, formula_fields(field->count));
    for (slot->index = 0; valid && slot->index < slot->count; slot->index++) {
        walk_step(walk, field->index, slot->index);
        valid =
            ((slot->index && !field->index) || find_bounds(walk, field, slot->count, &bounds)) &&
            run_value(walk, slot, &bounds);
    }
    walk_leave(walk);
    return valid && walk_close_series(walk, slot->id, slot->count);
}

bool walk_field(Walk *walk, unsigned id, size_t repetition, size_t repetitions) {
    const Field *field = &walk->scene.fields[id];
    const Role role = field->kind == FIELD_STRING ? ROLE_LENGTH : ROLE_VALUE;
    Slot slot = {{0, 0}, field, id, role, repetition, repetitions, 0};
    Span bounds;
    return field->count
               ? run_array(walk, &slot)
               : find_bounds(walk, field, repetitions, &bounds) && run_value(walk, &slot, &bounds);
}

static bool occurs_once(Walk *walk, unsigned id, char letter) {
    const Field *field = &walk->scene.fields[id];
    const Series *series = &walk->series[id];
    bool seen = false;
    for (size_t i = 0; i < series->entries.count; i++) {
        const Entry *entry = &series->entries.items[i];
        for (size_t at = entry->at; at < entry->at + entry->length; at++) {
            if ((*walk->scene.text)[at] != letter)
                continue;
            if (seen) {
                walk->mark = at;
                return walk_reject(walk, field->causes, "`%c` may occur only once", letter);
            }
            seen = true;
        }
    }
    return seen || walk_reject(walk, field->causes, "`%s` has no `%c`", field->name, letter);
}

bool walk_close_series(Walk *walk, unsigned id, size_t count) {
    const Str once = walk->scene.fields[id].once;
    series_truncate(&walk->series[id], count);
    for (size_t i = 0; i < once.len; i++)
        if (!occurs_once(walk, id, once.data[i]))
            return false;
    return true;
}
