#include "input_format/infer/layout.h"

enum {
    MOST_COUNT_DIGITS = 8,
    MOST_EXPONENT = 40,
    MOST_BLANK_LINES = 1000, /* that a repeat may read past the end of a test */
};

const TextLine *layout_next_line(const LayoutReader *reader) {
    static const TextLine blank = {0};
    return reader->line < reader->end_line ? &reader->text->lines.items[reader->line] : &blank;
}

bool layout_sees(const Layout *layout, int step, int earlier) {
    const int repeat = layout->steps[earlier].parent;
    return repeat == NO_STEP || layout->steps[repeat].close == NO_STEP ||
           layout->steps[repeat].close > step;
}

/* -1 unless the value could be a count. */
static int64_t count_at(const LayoutReader *reader, SlotId id) {
    const TextLine *line = reader->latest[id.step];
    if (!line || id.slot >= line->width)
        return -1;
    const Str word = word_text(reader->text, line, id.slot);
    if (word.len > MOST_COUNT_DIGITS || (word.len > 1 && word.data[0] == '0'))
        return -1;
    int64_t count = 0;
    for (size_t i = 0; i < word.len; i++) {
        if (!is_digit(word.data[i]))
            return -1;
        count = count * 10 + (word.data[i] - '0');
    }
    return count;
}

int64_t layout_count(const LayoutReader *reader, const CountRule *rule, int parent) {
    const int64_t index = parent == NO_STEP ? 0 : (int64_t)reader->repetition[parent] + 1;
    if (rule->kind == COUNT_CONSTANT || rule->kind == COUNT_INDEX)
        return rule->offset + (rule->kind == COUNT_INDEX ? index : 0);
    const bool binary = rule->kind == COUNT_PRODUCT || rule->kind == COUNT_SUM;
    const int64_t a = count_at(reader, rule->a), b = binary ? count_at(reader, rule->b) : 0;
    if (a < 0 || b < 0)
        return -1;
    const int64_t counts[] = {[COUNT_VALUE] = a,
                              [COUNT_MULTIPLE] = rule->factor * a,
                              [COUNT_PAIRS] = a * (a - 1) / 2,
                              [COUNT_HALF] = a / 2,
                              [COUNT_POWER] = INT64_C(1) << MIN(a, MOST_EXPONENT),
                              [COUNT_PRODUCT] = a * b,
                              [COUNT_SUM] = a + b,
                              [COUNT_LEFT] = a - index};
    return counts[rule->kind] + rule->offset;
}

static void tell_length(const LayoutReader *reader, int at, size_t length) {
    if (reader->listener && reader->listener->length)
        reader->listener->length(reader->listener->context, at, length);
}

static void tell_single(const LayoutReader *reader, SlotId id, TextRange extent) {
    const int parent = reader->layout->steps[id.step].parent;
    if (reader->listener)
        reader->listener->value(reader->listener->context, id, extent,
                                parent == NO_STEP ? 0 : reader->repetition[parent]);
}

/* The words from `position` on go to the slots from `id` on. */
static void tell_singles(const LayoutReader *reader, SlotId id, size_t position, size_t count) {
    for (size_t i = 0; reader->listener && i < count; i++, id.slot++)
        tell_single(reader, id, word_extent(reader->text, reader->latest[id.step], position + i));
}

/* Reads the `count` values after the head, which must leave `after` words on the line. */
static bool read_values(const LayoutReader *reader, int at, int64_t count, unsigned after) {
    const unsigned head = reader->layout->steps[at].head;
    const TextLine *line = reader->latest[at];
    if (count < 0 || head + count + after != line->width)
        return false;
    for (size_t i = 0; reader->listener && i < (size_t)count; i++)
        reader->listener->value(reader->listener->context, (SlotId){at, head},
                                word_extent(reader->text, line, head + i), i);
    tell_length(reader, at, (size_t)count);
    return true;
}

static bool read_ended_list(LayoutReader *reader, int at) {
    const LayoutStep *step = &reader->layout->steps[at];
    const TextLine *line = reader->latest[at];
    size_t end = step->head;
    while (end < line->width && !str_equal(word_text(reader->text, line, end), step->sentinel))
        end++;
    reader->work += end;
    return read_values(reader, at, (int64_t)(end - step->head), 1);
}

static bool read_tagged(LayoutReader *reader, int at) {
    const unsigned head = reader->layout->steps[at].head;
    const TextLine *line = reader->latest[at];
    const Str word = word_text(reader->text, line, head - 1);
    const unsigned width = line->width - head;
    TagTable *table = &reader->tables[at];
    unsigned tag = 0;
    while (tag < table->count && !str_equal(table->tags[tag].word, word))
        tag++;
    if (tag == table->count) {
        /* A tag has to stand in an expression, between quotes and brackets. */
        if (strcspn(word.data, "\"[]\n") < word.len)
            return false;
        if (tag == MOST_TAGS || width > MOST_SINGLES || head + table->slots + width > MOST_SLOTS)
            return false;
        table->tags[tag].word = word;
        table->tags[tag].first_slot = head + table->slots;
        table->tags[tag].width = width;
        table->slots += width;
        table->count++;
    }
    if (table->tags[tag].width != width)
        return false;
    tell_singles(reader, (SlotId){at, table->tags[tag].first_slot}, head, width);
    return true;
}

static void read_text(const LayoutReader *reader, int at) {
    tell_single(reader, (SlotId){at, 0}, reader->latest[at]->extent);
}

static bool read_line(LayoutReader *reader, int at) {
    const LayoutStep *step = &reader->layout->steps[at];
    const TextLine *line = reader->latest[at] = layout_next_line(reader);
    reader->work++;
    if (line->width < step->head || reader->line++ > reader->end_line + MOST_BLANK_LINES)
        return false;
    tell_singles(reader, (SlotId){at, 0}, 0, step->head);
    switch (step->kind) {
    case STEP_ARRAY:
        if (!read_values(reader, at, layout_count(reader, &step->count, step->parent), step->tail))
            return false;
        tell_singles(reader, (SlotId){at, step->head + 1}, line->width - step->tail, step->tail);
        return true;
    case STEP_LIST:
        return read_values(reader, at, line->width - step->head, 0);
    case STEP_ENDED_LIST:
        return read_ended_list(reader, at);
    case STEP_TAGGED:
        return read_tagged(reader, at);
    case STEP_TEXT:
        read_text(reader, at);
        return true;
    default:
        return line->width == step->head;
    }
}

static bool at_sentinel(const LayoutReader *reader, const LayoutStep *step) {
    return str_equal(str_trim(extent_text(reader->text, layout_next_line(reader)->extent)),
                     step->sentinel);
}

static bool repeats_again(const LayoutReader *reader, const LayoutStep *step, int64_t left) {
    if (step->kind == STEP_REPEAT)
        return left > 0;
    return reader->line < reader->end_line &&
           (step->kind == STEP_UNTIL_END || !at_sentinel(reader, step));
}

/* Passes at once over up to `most` repetitions of one line of single values. Gives how many. */
static size_t skip_rows(LayoutReader *reader, int repeat, size_t most) {
    const LayoutStep *step = &reader->layout->steps[repeat];
    const TextLine *line = layout_next_line(reader);
    if (step->close != repeat + 2 || step[1].kind != STEP_SINGLES || step[1].head != line->width)
        return 0;
    const size_t rows = MIN(line->alike, most);
    reader->line += rows;
    return rows;
}

static Fit read_steps(LayoutReader *reader, int from, int to);

static Fit read_repeat(LayoutReader *reader, int at) {
    const LayoutStep *step = &reader->layout->steps[at];
    const int64_t stated =
        step->kind == STEP_REPEAT ? layout_count(reader, &step->count, step->parent) : 0;
    if (stated < 0 || (stated > 1 && reader->line + (size_t)stated - 1 > reader->end_line))
        return FIT_NO;
    size_t *done = &reader->repetition[at];
    *done = stated > 1 && !reader->listener ? skip_rows(reader, at, (size_t)stated - 1) : 0;
    for (; repeats_again(reader, step, stated - (int64_t)*done); ++*done) {
        if (step->close == NO_STEP)
            return read_steps(reader, at + 1, reader->layout->count);
        const size_t start = reader->line;
        if (read_steps(reader, at + 1, step->close) == FIT_NO || reader->line == start)
            return FIT_NO;
    }
    if (step->close == NO_STEP)
        return FIT_UNTRIED;
    tell_length(reader, at, *done);
    if (step->kind != STEP_UNTIL_LINE)
        return FIT_YES;
    return reader->line++ < reader->end_line ? FIT_YES : FIT_NO;
}

static Fit read_steps(LayoutReader *reader, int from, int to) {
    for (int at = from; at < to; at++) {
        const LayoutStep *step = &reader->layout->steps[at];
        if (!step_repeats(step)) {
            if (!read_line(reader, at))
                return FIT_NO;
            continue;
        }
        const Fit fit = read_repeat(reader, at);
        if (fit != FIT_YES || step->close == NO_STEP)
            return fit;
        at = step->close;
    }
    return FIT_YES;
}

Fit layout_read(LayoutReader *reader, const TextTest *test) {
    reader->line = test->first_line;
    reader->end_line = test->end_line;
    return read_steps(reader, 0, reader->layout->count);
}
