#include "input_format/infer/corners.h"

#include "base/units.h"
#include "input_format/walk.h"

enum { MOST_TRACED_BYTES = 512 * KIB };

typedef enum {
    CORNER_UNIFORM,    /* a field has several values, all equal */
    CORNER_SAME_LINES, /* a line of several values is followed by its copy */
    CORNER_LEAST,      /* two sizes are both at their least */
    CORNER_FEW_KINDS,  /* a field has fewer different values than a single number says */
    CORNER_MANY_KINDS, /* or more */
    CORNER_KINDS,
} CornerKind;

/* For each kind and field, the other fields that it has the corner with, or else itself. */
struct Corners {
    FieldSet with[CORNER_KINDS][MOST_FIELDS];
};

typedef struct {
    size_t count, different;
    Wide first;
    Series set;
} FieldValues;

static void gather_values(const InputFormat *format, const Trace *trace, FieldValues *values) {
    for (size_t i = 0; i < trace->count; i++) {
        const Decision *decision = &trace->items[i];
        if (decision->role != ROLE_VALUE && decision->role != ROLE_LETTER)
            continue;
        const Field *field = &format->fields.items[decision->field];
        FieldValues *own = &values[decision->field];
        if (!own->count++)
            own->first = field->choices.count && decision->role == ROLE_VALUE
                             ? field->choices.items[decision->code]
                             : decision->code;
        own->different += series_insert(&own->set, decision->code);
    }
    for (size_t i = 0; i < format->fields.count; i++)
        series_free(&values[i].set);
}

static bool is_single_integer(const Field *field) {
    return field->kind == FIELD_NUMBER && !field->count && !field->repeat && !field->places;
}

static bool repeats_a_line(Str input) {
    for (Str last = {0}, line; str_next(&input, '\n', &line); last = line)
        if (line.len && str_equal(line, last) && memchr(line.data, ' ', line.len))
            return true;
    return false;
}

static void add_corners(const InputFormat *format, Str input, Corners *corners) {
    Trace trace = {0};
    FieldValues values[MOST_FIELDS] = {0};
    if (input_trace(format, input, &(Rank){0}, &trace, &(Error){0}))
        gather_values(format, &trace, values);
    free(trace.items);
    corners->with[CORNER_SAME_LINES][0] |= repeats_a_line(input);
    const Field *fields = format->fields.items;
    for (unsigned a = 0; a < format->fields.count; a++) {
        if (values[a].count > 1 && values[a].different == 1)
            corners->with[CORNER_UNIFORM][a] |= field_bit(a);
        for (unsigned b = 0; b < format->fields.count && values[a].count; b++) {
            if (b == a || !values[b].count || !is_single_integer(&fields[b]))
                continue;
            if (!is_single_integer(&fields[a])) {
                if ((Wide)values[a].different != values[b].first)
                    corners->with[(Wide)values[a].different < values[b].first
                                      ? CORNER_FEW_KINDS
                                      : CORNER_MANY_KINDS][a] |= field_bit(b);
            } else if (values[a].first == fields[a].fixed.least &&
                       values[b].first == fields[b].fixed.least) {
                corners->with[CORNER_LEAST][a] |= field_bit(b);
            }
        }
    }
}

const Corners *corners_of_tests(Arena *arena, const InputFormat *format, const Str *inputs,
                                size_t count) {
    Corners *corners = ARENA_NEW(arena, Corners, 1);
    for (size_t i = 0; i < count; i++)
        if (inputs[i].len <= MOST_TRACED_BYTES)
            add_corners(format, inputs[i], corners);
    return corners;
}

bool input_has_new_corner(const InputFormat *format, Str input) {
    if (!format->corners || input.len > MOST_TRACED_BYTES)
        return false;
    Corners own = {0};
    add_corners(format, input, &own);
    for (int kind = 0; kind < CORNER_KINDS; kind++)
        for (size_t i = 0; i < format->fields.count; i++)
            if (own.with[kind][i] & ~format->corners->with[kind][i])
                return true;
    return false;
}
