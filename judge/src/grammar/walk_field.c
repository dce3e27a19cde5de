/* The walk over one field: a single value, an array, or the letters of a string. */
#include "grammar/walk.h"

static bool is_kept(const Walk *walk, unsigned id) {
    const FieldSet probed = walk->probe ? walk->probe->formula->series : 0;
    return (walk->grammar->kept | probed) & field_bit(id);
}

/* What the field's ranges allow; of a string, its length. */
static bool find_bounds(Walk *walk, const Field *field, size_t count, Span *bounds) {
    *bounds = (Span){field->kind == FIELD_STRING ? 0 : -MOST_MAGNITUDE, MOST_MAGNITUDE};
    if (field->permutation)
        *bounds = (Span){1, count};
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

static bool find_budget(Walk *walk, Slot *slot) {
    const Field *field = slot->field;
    const Series *series = &walk->series[slot->id];
    Span total;
    if (!range_span((Range){field->total, field->total}, field->places, &walk->scene, &total,
                    walk->error))
        return false;
    slot->budget = total.most - (field->kind == FIELD_STRING ? series->lengths : series->sum);
    return slot->codes.least >= 0 ||
           fail_at(walk->error, field->total->place,
                   "`total` is for values that are never negative; use `sum` in `require`");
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
    decimal_write(&text, (Decimal){value, field->places});
    buf_puts(&text, ", outside ");
    decimal_write(&text, (Decimal){bounds.least, field->places});
    buf_puts(&text, "..");
    decimal_write(&text, (Decimal){bounds.most, field->places});
    return walk_reject(walk, field->causes, "%s`%s` is %s",
                       slot->role == ROLE_LENGTH ? "the length of " : "", field->name, text.data);
}

/* Chooses a number, a word or a string's length. */
static bool choose_bounded(Walk *walk, Slot *slot, Span bounds, Wide *value) {
    const Field *field = slot->field;
    const Span order = in_order(field, &walk->series[slot->id]);
    slot->codes = span_meet(bounds, order);
    if (field->total && !find_budget(walk, slot))
        return false;
    if (field->total)
        slot->codes.most = MIN(slot->codes.most, slot->budget);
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
    if (!span_has(bounds, *value))
        return reject_bounds(walk, slot, *value, bounds);
    if (!span_has(order, *value))
        return walk_reject(walk, field->causes, "`%s` must be %s%s", field->name,
                           field->distinct ? "strictly " : "",
                           field->order == ORDER_ASCENDING ? "ascending" : "descending");
    return !field->total || *value <= slot->budget ||
           walk_reject(walk, field->causes, "`%s` adds up to more than %.200s", field->name,
                       field->total->text);
}

static bool choose_letters(Walk *walk, const Slot *string, size_t length) {
    const Field *field = string->field;
    Slot slot = {
        {0, (Wide)field->letters.len - 1}, field, string->id, ROLE_LETTER, .count = length};
    walk_enter(walk, field_bit(slot.id) | formula_fields(field->ranges.items[0].most));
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
        decimal_write(out, (Decimal){value, field->places});
    else if (field->kind == FIELD_WORD)
        buf_puts(out, field->words.items[value]);
}

static bool run_value(Walk *walk, unsigned id, Span bounds, size_t index, size_t count) {
    const Field *field = &walk->scene.fields[id];
    const bool is_string = field->kind == FIELD_STRING;
    Series *series = &walk->series[id];
    Slot slot = {bounds, field, id, is_string ? ROLE_LENGTH : ROLE_VALUE, index, count, 0};
    series_truncate(series, is_kept(walk, id) ? index : 0);
    Wide value = 0;
    if (!choose_bounded(walk, &slot, bounds, &value))
        return false;
    if (walk->out)
        write_value(walk, field, value);
    Entry entry = {value, (uint32_t)walk->mark, 0};
    walk->rank.size++;
    if (is_string) {
        if (!walk_has_room(walk, value) || !choose_letters(walk, &slot, (size_t)value))
            return false;
        walk->mark = entry.at;
        entry.length = (uint32_t)value;
        if (field->distinct)
            entry.value = text_key((Str){value ? *walk->scene.text + entry.at : "", entry.length});
    } else {
        walk->rank.sum += wide_abs(value);
    }
    if (field->distinct && !field->order && series_has(series, entry.value))
        return walk_reject(walk, field->causes, "`%s` has had this value before", field->name);
    series_add(series, entry);
    return true;
}

static bool run_array(Walk *walk, unsigned id) {
    const Field *field = &walk->scene.fields[id];
    Wide stated;
    if (!walk_count(walk, field->count, &stated) || !walk_has_room(walk, stated))
        return false;
    const size_t count = (size_t)stated;
    Span bounds = {0};
    bool valid = true;
    walk_enter(walk, formula_fields(field->count));
    for (size_t i = 0; valid && i < count; i++) {
        walk_step(walk, field->index, i);
        valid = ((i && !field->index) || find_bounds(walk, field, count, &bounds)) &&
                run_value(walk, id, bounds, i, count);
    }
    walk_leave(walk);
    return valid && walk_close_series(walk, id, count);
}

bool walk_field(Walk *walk, unsigned id, size_t repetition, size_t repetitions) {
    const Field *field = &walk->scene.fields[id];
    Span bounds;
    return field->count ? run_array(walk, id)
                        : find_bounds(walk, field, repetitions, &bounds) &&
                              run_value(walk, id, bounds, repetition, repetitions);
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
