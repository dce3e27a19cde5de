#include "input_format/infer/inference.h"

#include "input_format/series.h"

void inference_free(Inference *inference) {
    for (size_t i = 0; i < inference->column_count; i++) {
        free(inference->columns[i].seen.items);
        free(inference->columns[i].values);
    }
    inference->column_count = 0;
}

InputColumn *column_at(const Inference *inference, SlotId id) {
    for (size_t i = 0; i < inference->column_count; i++)
        if (inference->columns[i].id.step == id.step && inference->columns[i].id.slot == id.slot)
            return (InputColumn *)&inference->columns[i];
    return NULL;
}

bool column_sees(const Inference *inference, const InputColumn *column,
                 const InputColumn *earlier) {
    if (earlier >= column || earlier->role == COLUMN_ARRAY)
        return false;
    if (earlier->role == COLUMN_TAGGED)
        return earlier->id.step == column->id.step && str_equal(earlier->tag, column->tag);
    return layout_sees(&inference->layout, column->id.step, earlier->id.step);
}

bool are_neighbours(const Inference *inference, const InputColumn *earlier,
                    const InputColumn *column) {
    enum { SHORT_LINE = 4 };
    const LayoutStep *a = step_of(inference, earlier), *b = step_of(inference, column);
    if (earlier->role != COLUMN_SINGLE || column->role != COLUMN_SINGLE)
        return false;
    return a == b ? a->head <= SHORT_LINE
                  : a->parent == b->parent && a->head == b->head && !earlier->is_count &&
                        !column->is_count && earlier->id.slot == column->id.slot;
}

bool column_has_series(const Inference *inference, const InputColumn *column) {
    return column->role == COLUMN_ARRAY ||
           (column->role == COLUMN_SINGLE && step_of(inference, column)->parent != NO_STEP);
}

int series_owner(const Inference *inference, const InputColumn *column) {
    return column->role == COLUMN_ARRAY ? column->id.step : step_of(inference, column)->parent;
}

Wide column_key(const Inference *inference, const InputColumn *column, size_t i) {
    return column->type == COLUMN_NUMBER ? column->values[i]
                                         : text_key(occurrence_text(inference, column, i));
}

bool column_precedes_series(const Inference *inference, const InputColumn *column,
                            const InputColumn *earlier) {
    const int owner = series_owner(inference, column);
    return earlier->type == COLUMN_NUMBER && earlier->role == COLUMN_SINGLE &&
           !is_constant_column(earlier) && (owner == NO_STEP || earlier->id.step <= owner) &&
           column_sees(inference, column, earlier);
}

const char *column_term(const Inference *inference, const InputColumn *column) {
    const char *value = column->role == COLUMN_TAGGED
                            ? arena_printf(inference->arena, "%s[1]", column->name)
                            : column->name;
    return column->type == COLUMN_STRING ? arena_printf(inference->arena, "len(%s)", value) : value;
}

const char *repeat_index(Inference *inference, int repeat) {
    unsigned depth = 0;
    for (int at = repeat; (at = inference->layout.steps[at].parent) != NO_STEP;)
        depth++;
    return inference->rows[repeat].index =
               depth ? arena_printf(inference->arena, "i%u", depth + 1) : "i";
}

const char *column_index(Inference *inference, InputColumn *column) {
    if (column->role == COLUMN_ARRAY)
        return column->index = "j";
    return repeat_index(inference, step_of(inference, column)->parent);
}

const char *number_text(const Inference *inference, Wide units, unsigned places) {
    AUTO(buf_free) Buf text = {0};
    decimal_write(&text, units, places);
    return str_copy(inference->arena, buf_str(&text)).data;
}

const char *count_text(Inference *inference, const LayoutStep *step) {
    static const char *const signs[] = {[COUNT_PRODUCT] = "*", [COUNT_SUM] = "+"};
    const CountRule *rule = &step->count;
    Arena *arena = inference->arena;
    if (rule->kind == COUNT_CONSTANT)
        return number_text(inference, rule->offset, 0);
    const char *text = rule->kind == COUNT_INDEX ? repeat_index(inference, step->parent)
                                                 : column_at(inference, rule->a)->name;
    if (rule->kind == COUNT_MULTIPLE)
        text = arena_printf(arena, "%d * %s", (int)rule->factor, text);
    else if (rule->kind == COUNT_PAIRS)
        text = arena_printf(arena, "%s * (%s - 1) // 2", text, text);
    else if (rule->kind == COUNT_HALF || rule->kind == COUNT_POWER)
        text = arena_printf(arena, rule->kind == COUNT_HALF ? "%s // 2" : "2**%s", text);
    else if (rule->kind == COUNT_LEFT)
        text = arena_printf(arena, "%s - %s", text, repeat_index(inference, step->parent));
    else if (rule->kind == COUNT_PRODUCT || rule->kind == COUNT_SUM)
        text = arena_printf(arena, "%s %s %s", text, signs[rule->kind],
                            column_at(inference, rule->b)->name);
    return rule->offset ? arena_printf(arena, "%s %c 1", text, rule->offset < 0 ? '-' : '+') : text;
}

const char *yaml_quoted(Arena *arena, Str text) {
    AUTO(buf_free) Buf out = {0};
    buf_putc(&out, '"');
    for (size_t i = 0; i < text.len; i++) {
        if (text.data[i] == '"' || text.data[i] == '\\')
            buf_putc(&out, '\\');
        buf_putc(&out, text.data[i]);
    }
    buf_putc(&out, '"');
    return str_copy(arena, buf_str(&out)).data;
}

void add_requirement(Inference *inference, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_take(inference->arena, xvasprintf(format, arguments));
    va_end(arguments);
    ARENA_PUSH(inference->arena, &inference->requirements, text);
}

/* Many tests mostly include the least size that the statement allows, unless all are large. A few
 * seldom do, and statements seldom ask for more than two. */
Wide least_size(const Inference *inference, Span sizes) {
    enum { USUAL_LEAST = 2, SAFE_LEAST = 3, MOST_STATED_LEAST = 10 };
    if (!inference->many_tests)
        return MIN(sizes.least, USUAL_LEAST);
    return sizes.least > MOST_STATED_LEAST && sizes.least < sizes.most ? SAFE_LEAST : sizes.least;
}

bool fail_to_infer(Error *error, Message reason) {
    return fail_user(error, "no declaration of the input can be read off the tests: %p", &reason);
}
