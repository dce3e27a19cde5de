#include "input_format/infer/columns.h"

#include "input_format/declaration.h"

typedef struct {
    Inference *inference;
    InputColumn slots[MOST_STEPS][MOST_SLOTS];
} Gathering;

static void add_value(void *context, SlotId id, TextRange extent, size_t index) {
    Gathering *gathering = context;
    VEC_PUSH(&gathering->slots[id.step][id.slot].seen, (Occurrence){extent, (uint32_t)index});
}

static void add_length(void *context, int step, size_t length) {
    Span *lengths = &((Gathering *)context)->inference->lengths[step];
    *lengths = (Span){MIN(lengths->least, (Wide)length), MAX(lengths->most, (Wide)length)};
}

static void set_role(InputColumn *column, const LayoutStep *step, const TagTable *table) {
    const unsigned slot = column->id.slot;
    if (slot == step->head && step->kind >= STEP_ARRAY && step->kind <= STEP_ENDED_LIST)
        column->role = COLUMN_ARRAY;
    for (unsigned i = 0; step->kind == STEP_TAGGED && i < table->count; i++) {
        if (slot >= table->tags[i].first_slot) {
            column->role = COLUMN_TAGGED;
            column->tag = table->tags[i].word;
        }
    }
}

/* False if there are too many. */
static bool gather(Inference *inference) {
    AUTO_FREE Gathering *gathering = xcalloc(1, sizeof *gathering);
    AUTO_FREE LayoutReader *reader = xcalloc(1, sizeof *reader);
    const LayoutListener listener = {add_value, add_length, gathering};
    gathering->inference = inference;
    reader->text = inference->text;
    reader->layout = &inference->layout;
    reader->listener = &listener;
    for (int step = 0; step < MOST_STEPS; step++)
        inference->lengths[step] = (Span){MOST_MAGNITUDE, 0};
    for (size_t i = 0; i < inference->text->tests.count; i++)
        layout_read(reader, &inference->text->tests.items[i]);
    bool fits = true;
    for (int step = 0; step < inference->layout.count; step++) {
        for (unsigned slot = 0; slot < MOST_SLOTS; slot++) {
            InputColumn *column = &gathering->slots[step][slot];
            column->id = (SlotId){step, slot};
            set_role(column, &inference->layout.steps[step], &reader->tables[step]);
            fits &= !column->seen.count || inference->column_count < MOST_COLUMNS;
            if (fits && column->seen.count)
                inference->columns[inference->column_count++] = *column;
            else
                free(column->seen.items);
        }
    }
    return fits;
}

static bool read_numbers(const Inference *inference, InputColumn *column) {
    Decimal decimal;
    for (size_t i = 0; i < column->seen.count; i++) {
        if (!decimal_parse_plain(occurrence_text(inference, column, i), &decimal) ||
            decimal.places > MOST_PLACES)
            return false;
        column->values[i] = decimal.units;
        column->trimmed |= i && decimal.places != column->places;
        column->places = MAX(column->places, decimal.places);
    }
    for (size_t i = 0; i < column->seen.count; i++) {
        Wide *value = &column->values[i];
        if (column->places && decimal_parse(occurrence_text(inference, column, i), &decimal) &&
            __builtin_mul_overflow(*value, power_of_ten(column->places - decimal.places), value))
            return false;
        if (wide_abs(*value) > MOST_MAGNITUDE)
            return false;
    }
    return true;
}

/* Whether the number of digits always is some earlier value, as in the rows of a grid. */
static bool has_stated_length(const Inference *inference, const InputColumn *column) {
    for (const InputColumn *earlier = inference->columns; earlier < column; earlier++) {
        if (!is_integer(earlier) || earlier->span.most < 3 ||
            !column_sees(inference, column, earlier))
            continue;
        ColumnCursor cursor = {.column = earlier};
        size_t i = 0;
        for (; i < column->seen.count; i++) {
            const TextRange extent = column->seen.items[i].extent;
            if (cursor_value(&cursor, extent) != extent.len)
                break;
        }
        if (i == column->seen.count && i > 1)
            return true;
    }
    return false;
}

static bool is_bit_string(const Inference *inference, const InputColumn *column) {
    enum { FEWEST_BITS = 4 };
    size_t irregular = 0, powers_of_ten = 0;
    for (size_t i = 0; i < column->seen.count; i++) {
        const Str word = occurrence_text(inference, column, i);
        if (strspn(word.data, "01") < word.len)
            return false;
        if (word.len >= FEWEST_BITS)
            ++*(memchr(word.data + 1, '1', word.len - 1) ? &irregular : &powers_of_ten);
    }
    return irregular > MAX(powers_of_ten, 1);
}

static void settle_type(const Inference *inference, InputColumn *column) {
    column->values = xcalloc(column->seen.count, sizeof *column->values);
    if (step_of(inference, column)->kind == STEP_TEXT || !read_numbers(inference, column) ||
        (!column->is_count && !column->places &&
         (has_stated_length(inference, column) || is_bit_string(inference, column)))) {
        column->type = COLUMN_STRING;
        column->places = 0;
        for (size_t i = 0; i < column->seen.count; i++)
            column->values[i] = column->seen.items[i].extent.len;
    }
    column->span = NO_SPAN;
    for (size_t i = 0; i < column->seen.count; i++)
        column->span = span_with(column->span, column->values[i]);
}

static void mark_counts(Inference *inference) {
    for (int i = 0; i < inference->layout.count; i++) {
        const CountRule *rule = &inference->layout.steps[i].count;
        if (rule->kind != COUNT_CONSTANT && rule->kind != COUNT_INDEX)
            column_at(inference, rule->a)->is_count = true;
        if (rule->kind == COUNT_PRODUCT || rule->kind == COUNT_SUM)
            column_at(inference, rule->b)->is_count = true;
    }
}

/* Whether the words of a list have spaces in front that matter: two, or one at a line's start. */
static bool is_spaced_freely(const Inference *inference, const InputColumn *column) {
    for (size_t i = 0; i < column->seen.count; i++) {
        const char *word = occurrence_text(inference, column, i).data;
        if (word[-1] == ' ' && (word[-2] == ' ' || word[-2] == '\n'))
            return true;
    }
    return false;
}

/* Whether a line's own count, as in `1 x` and `2 x y`, is more likely the kind of a query. */
static bool is_counted_by_tag(const Inference *inference, const InputColumn *column) {
    enum { FEWEST_LINES = 12, MOST_KINDS = 3 };
    const LayoutStep *step = step_of(inference, column);
    return step->kind == STEP_ARRAY && step->head == 1 && !step->tail && !column->id.slot &&
           step->parent != NO_STEP && step->count.kind == COUNT_VALUE &&
           step->count.a.step == column->id.step && column->seen.count >= FEWEST_LINES &&
           column->span.least >= 1 && column->span.most <= MOST_KINDS;
}

/* Whether the first value of a row decides how large another can be, as in `1 i x` and `2 l r`. */
static bool is_kind_of_query(const Inference *inference, const InputColumn *column) {
    enum { MOST_KINDS = 4, MOST_ARGUMENTS = 4, FEWEST_LINES = 12, FAR_GREATER = 100 };
    const LayoutStep *step = step_of(inference, column);
    if (step->kind != STEP_SINGLES || step->parent == NO_STEP || column->id.slot ||
        step->head > 1 + MOST_ARGUMENTS)
        return false;
    struct {
        Str word;
        size_t lines;
        Wide most[1 + MOST_ARGUMENTS];
    } kinds[MOST_KINDS] = {0};
    for (size_t i = 0; i < column->seen.count; i++) {
        const Str word = occurrence_text(inference, column, i);
        size_t kind = 0;
        while (kind < MOST_KINDS && kinds[kind].lines && !str_equal(kinds[kind].word, word))
            kind++;
        if (kind == MOST_KINDS || strcspn(word.data, "\"[]\n") < word.len)
            return false;
        kinds[kind].word = word;
        kinds[kind].lines++;
        for (unsigned slot = 1; slot < step->head; slot++)
            kinds[kind].most[slot] = MAX(kinds[kind].most[slot], wide_abs(column[slot].values[i]));
    }
    for (unsigned slot = 1; slot < step->head; slot++) {
        Span greatest = NO_SPAN;
        for (size_t kind = 0; kind < MOST_KINDS; kind++)
            if (kinds[kind].lines >= FEWEST_LINES)
                greatest = span_with(greatest, kinds[kind].most[slot]);
        if (greatest.most / FAR_GREATER > greatest.least)
            return true;
    }
    return false;
}

static bool has_count(const Inference *inference, int step) {
    for (size_t i = 0; i < inference->column_count; i++)
        if (inference->columns[i].id.step == step && inference->columns[i].is_count)
            return true;
    return false;
}

/* Changes the steps that the values show to be of another kind. False if there is none. */
static bool revise_layout(Inference *inference) {
    bool found = false;
    for (size_t i = 0; i < inference->column_count; i++) {
        const InputColumn *column = &inference->columns[i];
        LayoutStep *step = &inference->layout.steps[column->id.step];
        if (step->kind == STEP_LIST && !step->head && column->type == COLUMN_STRING &&
            is_spaced_freely(inference, column)) {
            step->kind = STEP_TEXT;
            found = true;
        } else if (is_counted_by_tag(inference, column) ||
                   (is_kind_of_query(inference, column) &&
                    !has_count(inference, column->id.step))) {
            step->kind = STEP_TAGGED;
            step->head = 1;
            step->count = (CountRule){.kind = COUNT_CONSTANT};
            found = true;
        }
    }
    return found;
}

/* Whether each name of the layout has a value in some test. */
static bool all_have_values(const Inference *inference) {
    for (int i = 0; i < inference->layout.count; i++) {
        const LayoutStep *step = &inference->layout.steps[i];
        const bool lists = step->kind >= STEP_ARRAY && step->kind <= STEP_ENDED_LIST;
        if ((step->head && !column_at(inference, (SlotId){i, 0})) ||
            (lists && !column_at(inference, (SlotId){i, step->head})))
            return false;
    }
    return true;
}

bool columns_gather(Inference *inference, Error *error) {
    do {
        inference_free(inference);
        if (!gather(inference))
            return fail_to_infer(error, MSG("they have too many values of different kinds"));
        if (!all_have_values(inference))
            return fail_to_infer(error, MSG("their lines follow no common layout"));
        mark_counts(inference);
        for (size_t i = 0; i < inference->column_count; i++)
            settle_type(inference, &inference->columns[i]);
    } while (revise_layout(inference));
    return true;
}

static bool counts_cases(const Inference *inference, const InputColumn *column) {
    const Layout *layout = &inference->layout;
    return column == inference->columns && layout->steps[0].head == 1 && layout->count > 4 &&
           layout->steps[1].kind == STEP_REPEAT && layout->steps[1].close == layout->count - 1;
}

/* The letters that such a column is usually called by. */
static const char *usual_names(const Inference *inference, const InputColumn *column) {
    if (column->is_count)
        return counts_cases(inference, column) ? "t" : "nmkqr";
    if (column->is_vertex)
        return "uv";
    if (column->type != COLUMN_NUMBER)
        return "swtr";
    return column->role == COLUMN_ARRAY || step_of(inference, column)->parent == NO_STEP
               ? "abcdefgh"
               : "xyzpdefgh";
}

void columns_name(Inference *inference) {
    bool taken[128] = {0};
    unsigned numbered = 0;
    for (size_t i = 0; i < inference->column_count; i++) {
        InputColumn *column = &inference->columns[i];
        const char *letters = usual_names(inference, column), *letter = letters;
        while (*letter && taken[(uint8_t)*letter])
            letter++;
        taken[(uint8_t)*letter] = true;
        column->name = *letter ? arena_copy(inference->arena, letter, 1)
                               : arena_printf(inference->arena, "%c%u", letters[0], ++numbered);
    }
}
