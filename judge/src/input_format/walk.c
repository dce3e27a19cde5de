/* The first half walks over one field: a single value, an array, or the letters of a string. The
 * second walks over lines and repeats, tests the requirements, and makes a rejected repetition
 * again if the chooser wishes. */
#include "input_format/walk.h"

#include "base/interrupt.h"
#include "base/units.h"
#include "input_format/graph.h"

static inline bool is_blank(char byte) {
    return byte == ' ' || byte == '\t' || byte == '\r';
}

Str line_first_word(Str text) {
    size_t start = 0;
    while (start < text.len && is_blank(text.data[start]))
        start++;
    size_t end = start;
    while (end < text.len &&
           (text.data[end] > ' ' || (!is_blank(text.data[end]) && text.data[end] != '\n')))
        end++;
    return (Str){text.data + start, end - start};
}

static Str after_word(Str text, Str word) {
    return str_slice(text, (size_t)(word.data - text.data) + word.len, SIZE_MAX);
}

bool line_is(Str text, Words words) {
    for (size_t i = 0; i < words.count; i++) {
        const Str word = line_first_word(text);
        if (!str_is(word, words.items[i]))
            return false;
        text = after_word(text, word);
    }
    return !line_first_word(text).len;
}

bool walk_reject(InputWalk *walk, FieldSet blame, const char *id, ...) {
    walk->failure = WALK_REJECTED;
    walk->blame = blame;
    if (!walk->explains)
        return false;
    va_list arguments;
    va_start(arguments, id);
    AUTO(arena_free) Arena arena = {0};
    const Message reason = message_of_list(&arena, id, arguments);
    va_end(arguments);
    return fail_user(walk->error, "%p", &reason);
}

/* Fails if `more` values would take the input past the limits. */
static bool walk_has_room(InputWalk *walk, Wide more) {
    const size_t bytes = walk->out ? walk->out->len : walk->input.len;
    if (MAX(walk->rank.size, walk->repetitions) + more <= MOST_VALUES && bytes <= MOST_INPUT_BYTES)
        return true;
    walk->failure = WALK_TOO_LARGE;
    return fail_user(walk->error, "an input may have at most %s values and %s",
                     format_count(MOST_VALUES).text, format_size(MOST_INPUT_BYTES).text);
}

static void walk_record(InputWalk *walk, const ChoicePoint *point, Wide code) {
    VEC_PUSH(walk->trace,
             (Decision){code, span_clamp(point->codes, 0), walk->path, (uint8_t)point->id,
                        (uint8_t)point->role, (uint8_t)walk->depth});
}

/* Opens a level of the path; `walk_step` moves along it, and `walk_leave` closes it. */
static void walk_enter(InputWalk *walk, FieldSet sized_by) {
    walk->sized_by[walk->depth++] = sized_by;
}

static void walk_leave(InputWalk *walk) {
    walk->path.at[--walk->depth] = 0;
}

/* `index` is the field that counts the level; 0 if none. */
static inline void walk_step(InputWalk *walk, unsigned index, size_t position) {
    walk->path.at[walk->depth - 1] = (uint32_t)position;
    if (index && walk->context.fields[index].name[0])
        series_replace(&walk->series[index], (SeriesItem){.value = (Wide)position + 1});
}

/* Counts one piece of work, and now and then looks at the limits and for an interrupt. */
static inline bool walk_work(InputWalk *walk) {
    return ++walk->work % (1 << 16) || (keep_going(walk->error) && walk_has_room(walk, 0));
}

static inline bool walk_choose(InputWalk *walk, const ChoicePoint *point, Wide *code) {
    if (!walk_work(walk) || !walk->chooser->choose(walk, point, code))
        return false;
    if (walk->trace)
        walk_record(walk, point, *code);
    return true;
}

bool walk_count(InputWalk *walk, const Formula *formula, Wide *count) {
    Fraction number;
    if (!formula_number(formula, &walk->context, &number, walk->error))
        return false;
    *count = MIN(number.top, MOST_MAGNITUDE);
    return (number.bottom == 1 && number.top >= 0) ||
           walk_reject(walk, causes_of(walk->format, formula_fields(formula)),
                       number.top < 0 ? N_("the count `%.200s` is negative")
                                      : N_("the count `%.200s` is not whole"),
                       formula->text);
}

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

static bool choose_letters(InputWalk *walk, const ChoicePoint *string, size_t length) {
    const Field *field = string->field;
    ChoicePoint point = {
        {0, (Wide)field->letters.len - 1}, field, string->id, ROLE_LETTER, .count = length};
    walk_enter(walk, field_bit(point.id) | field->bounded_by);
    for (; point.index < length; point.index++) {
        Wide code;
        walk_step(walk, 0, point.index);
        if (!walk_choose(walk, &point, &code))
            break;
        walk->rank.size++;
        walk->rank.sum += code;
        if (walk->out)
            buf_putc(walk->out, field->letters.data[code]);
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
    if (field_is_chained(field) ? !choose_chained(walk, point, bounds, &value)
                                : !choose_bounded(walk, point, bounds, &value))
        return false;
    if (field->except && !avoids_exception(walk, field, value))
        return false;
    if (walk->out)
        write_value(walk, field, value);
    SeriesItem entry = {value, (uint32_t)walk->mark, 0};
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

static bool occurs_once(InputWalk *walk, unsigned id, char letter) {
    const Field *field = &walk->context.fields[id];
    const Series *series = &walk->series[id];
    bool seen = false;
    for (size_t i = 0; i < series->entries.count; i++) {
        const SeriesItem *entry = &series->entries.items[i];
        for (size_t at = entry->at; at < entry->at + entry->length; at++) {
            if ((*walk->context.text)[at] != letter)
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

static bool occurs(InputWalk *walk, unsigned id, char letter) {
    const Field *field = &walk->context.fields[id];
    const Series *series = &walk->series[id];
    for (size_t i = 0; i < series->entries.count; i++) {
        const SeriesItem *entry = &series->entries.items[i];
        if (entry->length && memchr(*walk->context.text + entry->at, letter, entry->length))
            return true;
    }
    return walk_reject(walk, field->causes, "`%s` has no `%c`", field->name, letter);
}

static bool walk_close_series(InputWalk *walk, unsigned id, size_t count) {
    const Str once = walk->context.fields[id].once, some = walk->context.fields[id].some;
    series_truncate(&walk->series[id], count);
    for (size_t i = 0; i < once.len; i++)
        if (!occurs_once(walk, id, once.data[i]))
            return false;
    for (size_t i = 0; i < some.len; i++)
        if (!occurs(walk, id, some.data[i]))
            return false;
    return true;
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

static bool walk_field(InputWalk *walk, unsigned id, size_t repetition, size_t repetitions) {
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

static bool test_conditions(InputWalk *walk, unsigned op) {
    Truth truth;
    for (size_t i = 0; i < walk->format->requirements.count; i++) {
        const Condition *condition = walk->format->requirements.items[i];
        const Formula *formula = condition->formula;
        if (condition->after != op)
            continue;
        if (!formula_truth(formula, &walk->context, &truth, walk->error))
            return false;
        if (truth == TRUTH_NO)
            return walk_reject(walk, causes_of(walk->format, formula_fields(formula)),
                               "`%.200s` does not hold", formula->text);
    }
    if (!walk->probe || walk->probe->after != op)
        return true;
    if (!formula_truth(walk->probe->formula, &walk->context, &truth, walk->error))
        return false;
    walk->truth = walk->probe->quantifier == ON_ANY_REPETITION ? truth_or(walk->truth, truth)
                                                               : truth_and(walk->truth, truth);
    return true;
}

static inline bool meets_requirements(InputWalk *walk, unsigned op) {
    return !(walk->tested_ops >> op % 64 & 1) || test_conditions(walk, op);
}

static bool end_line(InputWalk *walk) {
    if (!walk->out)
        return walk->chooser->end_line(walk);
    buf_putc(walk->out, '\n');
    return true;
}

static bool run_repeat(InputWalk *walk, unsigned at);

static bool run_body(InputWalk *walk, unsigned repeat, size_t repetition, size_t count) {
    const Op *ops = walk->format->ops.items;
    walk->repetitions++;
    walk_step(walk, ops[repeat].field, repetition);
    bool valid = walk_work(walk) && meets_requirements(walk, repeat);
    for (unsigned at = repeat + 1; valid && at < ops[repeat].end; at++) {
        if (ops[at].kind == OP_NEWLINE) {
            valid = end_line(walk);
        } else if (ops[at].kind == OP_VALUE) {
            valid =
                walk_field(walk, ops[at].field, repetition, count) && meets_requirements(walk, at);
        } else {
            valid = run_repeat(walk, at) && meets_requirements(walk, ops[at].end);
            at = ops[at].end;
        }
    }
    return valid;
}

/* A repetition that starts with the closing line would be read as the end. */
static bool avoids_closing_line(InputWalk *walk, const Op *repeat, size_t start) {
    if (!walk->out || !repeat->until.count ||
        !line_is(str_slice(buf_str(walk->out), start, SIZE_MAX), repeat->until))
        return true;
    return walk_reject(walk, ~(FieldSet)0 << repeat->field, "a case looks like the closing line");
}

static bool is_new_row(InputWalk *walk, const Op *repeat, size_t repetition) {
    if (!repeat->distinct)
        return true;
    Wide values[MOST_FIELDS];
    size_t count = 0;
    for (FieldSet fields = repeat->distinct; fields; fields &= fields - 1) {
        const Series *series = &walk->series[__builtin_ctzll(fields)];
        values[count++] = series->entries.items[series->entries.count - 1].value;
    }
    Series *rows = &walk->rows[walk->depth - 1];
    series_truncate(rows, repetition);
    return series_insert(rows, text_key((Str){(const char *)values, count * sizeof *values})) ||
           walk_reject(walk, causes_of(walk->format, repeat->distinct),
                       "these values have occurred together before");
}

/* Counts a rejection against the blamed fields inside the repeat, or forgets those counts. */
static void count_rejections(InputWalk *walk, unsigned repeat, bool rejected) {
    const unsigned end = walk->format->ops.items[repeat].end;
    for (unsigned i = walk->format->ops.items[repeat].field + 1;
         i < walk->format->fields.count && walk->context.fields[i].op <= end; i++) {
        if (!rejected)
            walk->rejections[i] = 0;
        else if (walk->blame & field_bit(i) && walk->rejections[i] < UINT16_MAX)
            walk->rejections[i]++;
    }
}

/* One repetition, made again for as long as the chooser wishes. Series need no undoing: each value
 * cuts its own back to its position. */
static bool run_repetition(InputWalk *walk, unsigned repeat, size_t repetition, size_t count) {
    const size_t start = walk->out ? walk->out->len : 0, repetitions = walk->repetitions;
    const Rank rank = walk->rank;
    for (unsigned attempts = 1;; attempts++) {
        if (run_body(walk, repeat, repetition, count) &&
            avoids_closing_line(walk, &walk->format->ops.items[repeat], start) &&
            is_new_row(walk, &walk->format->ops.items[repeat], repetition)) {
            if (attempts > 1)
                count_rejections(walk, repeat, false);
            return true;
        }
        if (walk->failure != WALK_REJECTED || !walk->chooser->retry ||
            !walk->chooser->retry(walk, repetition, attempts))
            return false;
        count_rejections(walk, repeat, true);
        buf_truncate(walk->out, start);
        walk->failure = WALK_FAILED;
        walk->rank = rank;
        walk->repetitions = repetitions;
    }
}

/* Runs the repetitions, and leaves how many there were in `*count`. */
static bool run_repetitions(InputWalk *walk, unsigned at, size_t least, size_t *count) {
    const Op *repeat = &walk->format->ops.items[at];
    const bool reads_on = repeat->open && walk->chooser->more;
    walk_enter(walk, repeat->open ? field_bit(repeat->field) : formula_fields(repeat->count.most));
    bool valid = true;
    size_t done = 0;
    for (; valid && done < *count; done++) {
        if (reads_on && !walk->chooser->more(walk, repeat, done < least))
            break;
        valid = run_repetition(walk, at, done, *count);
    }
    walk_leave(walk);
    *count = done;
    for (unsigned i = repeat->field; valid && i < walk->format->fields.count; i++) {
        const Field *field = &walk->context.fields[i];
        if (field->repeat == at && field->kind != FIELD_INDEX && !field->count)
            valid = walk_close_series(walk, i, done);
    }
    return valid;
}

static bool close_open_repeat(InputWalk *walk, const Op *repeat) {
    if (!walk->out)
        return walk->chooser->end_open(walk, repeat);
    if (repeat->in_line && repeat->until.count) {
        const bool follows = walk->out->len && walk->out->data[walk->out->len - 1] != '\n';
        buf_printf(walk->out, "%s%s", follows ? " " : "", repeat->until.items[0]);
        return true;
    }
    for (size_t i = 0; i < repeat->until.count; i++) {
        buf_puts(walk->out, repeat->until.items[i]);
        buf_putc(walk->out, i + 1 < repeat->until.count ? ' ' : '\n');
    }
    return true;
}

static bool run_open_repeat(InputWalk *walk, unsigned at) {
    const Op *repeat = &walk->format->ops.items[at];
    const Field *index = &walk->context.fields[repeat->field];
    ChoicePoint point = {.field = index, .id = repeat->field, .role = ROLE_COUNT, .count = 1};
    if (!range_span(repeat->count, 0, &walk->context, &point.codes, walk->error))
        return false;
    point.codes = span_meet(point.codes, (Span){0, MOST_VALUES});
    if (point.codes.least > point.codes.most)
        return walk_reject(walk, index->causes, "no count lies in `%.200s`",
                           repeat->count.most->text);
    /* A reader learns the count last, but its place in the trace is here. */
    const size_t decision = walk->trace ? walk->trace->count : 0;
    Wide most = point.codes.most;
    if (walk->chooser->more && walk->trace)
        walk_record(walk, &point, most);
    if (!walk->chooser->more && !walk_choose(walk, &point, &most))
        return false;
    size_t count = (size_t)most;
    if (!run_repetitions(walk, at, (size_t)point.codes.least, &count))
        return false;
    if (count < point.codes.least)
        return walk_reject(walk, 0,
                           repeat->in_line ? N_("expected %.200s values, found %zu")
                                           : N_("expected %.200s cases, found %zu"),
                           repeat->count.most->text, count);
    if (walk->trace)
        walk->trace->items[decision].code = count;
    return close_open_repeat(walk, repeat);
}

static bool run_edges(InputWalk *walk, unsigned at, Wide edges) {
    const Op *repeat = &walk->format->ops.items[at];
    const Graph *graph = repeat->graph;
    const FieldSet causes = walk->context.fields[repeat->field].causes;
    Wide vertices;
    if (!walk_count(walk, graph->vertices, &vertices) || !walk_has_room(walk, vertices))
        return false;
    edges -= graph->tree;
    if (!span_has(graph_edge_counts(graph, vertices), edges))
        return walk_reject(walk, causes, "no such graph has %zu vertices and %zu edges",
                           (size_t)vertices, (size_t)MAX(edges, 0));
    size_t count = (size_t)edges;
    if ((walk->chooser->begin_edges &&
         !walk->chooser->begin_edges(walk, repeat, (size_t)vertices, count)) ||
        !run_repetitions(walk, at, count, &count))
        return false;
    if (walk->chooser->edges_are_sound && !graph->directed)
        return true;
    const Series *ends = &walk->series[repeat->field + 1];
    const char *fault = graph_fault(graph, (size_t)vertices, &ends[0], &ends[1], &walk->mark);
    return !fault ||
           walk_reject(walk, causes | field_bit(repeat->field + 1), "%p", &(Message){fault});
}

static bool run_repeat(InputWalk *walk, unsigned at) {
    const Op *repeat = &walk->format->ops.items[at];
    if (repeat->open)
        return run_open_repeat(walk, at);
    Wide stated;
    if (!walk_count(walk, repeat->count.most, &stated) || !walk_has_room(walk, stated))
        return false;
    size_t count = (size_t)stated;
    return repeat->graph ? run_edges(walk, at, stated) : run_repetitions(walk, at, count, &count);
}

bool walk_run(InputWalk *walk) {
    walk->context = (FormulaContext){
        walk->format->fields.items, walk->series,
        walk->out ? (const char **)&walk->out->data : &walk->input.data, walk->answer};
    walk->failure = WALK_FAILED;
    walk->truth =
        walk->probe && walk->probe->quantifier == ON_ANY_REPETITION ? TRUTH_NO : TRUTH_YES;
    walk->kept = walk->format->kept | (walk->probe ? walk->probe->formula->series : 0);
    walk->tested_ops = walk->probe ? UINT64_C(1) << walk->probe->after % 64 : 0;
    for (size_t i = 0; i < walk->format->requirements.count; i++)
        walk->tested_ops |= UINT64_C(1) << walk->format->requirements.items[i]->after % 64;
    walk->rank = (Rank){0};
    walk->repetitions = 0;
    if (walk->out)
        buf_truncate(walk->out, 0);
    if (walk->trace)
        walk->trace->count = 0;
    size_t once = 1;
    return walk_has_room(walk, 0) && run_repetitions(walk, 0, once, &once) &&
           walk_has_room(walk, 0);
}

void walk_free(InputWalk *walk) {
    for (size_t i = 0; i < walk->format->fields.count; i++) {
        series_free(&walk->series[i]);
        series_free(&walk->matrices[i]);
    }
    for (size_t i = 0; i < MOST_DEPTH; i++)
        series_free(&walk->rows[i]);
}

int trace_compare(const Trace *a, const Trace *b) {
    for (size_t i = 0; i < MIN(a->count, b->count); i++)
        if (a->items[i].code != b->items[i].code)
            return ORDER(a->items[i].code, b->items[i].code);
    return ORDER(a->count, b->count);
}
