#include "input_format/infer/word_links.h"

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
            if (!names->seen.items[next].index) {
                series_free(&known);
                known = (Series){0};
            }
            series_insert(&known, text_key(occurrence_text(inference, names, next)));
        }
        if (!series_has(&known, text_key(occurrence_text(inference, column, i))))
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

static bool link_to(Inference *inference, InputColumn *column, InputColumn *other, Error *error) {
    if (has_many_tests(inference) && are_neighbours(inference, other, column) &&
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

bool word_links_find(Inference *inference, Error *error) {
    InputColumn *columns = inference->columns;
    for (size_t i = 0; i < inference->column_count; i++)
        for (size_t j = 0; j < i && columns[i].type != COLUMN_NUMBER; j++)
            if (columns[j].type != COLUMN_NUMBER &&
                !link_to(inference, &columns[i], &columns[j], error))
                return false;
    return true;
}
