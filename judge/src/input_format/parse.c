#include "input_format/parse.h"

#include "input_format/field.h"
#include "input_format/formula/formula.h"
#include "input_format/lines.h"

/* Goes up when every declaration comes to give other inputs, which makes all test data stale. */
enum { DRAWING_VERSION = 1 };

void hasher_yaml(Hasher *hasher, const Yaml *node) {
    hasher_number(hasher, node->kind);
    hasher_number(hasher, node->count);
    hasher_text(hasher, node->text);
    for (size_t i = 0; i < node->count; i++) {
        if (node->kind == YAML_MAP)
            hasher_text(hasher, node->keys[i]->text);
        hasher_yaml(hasher, node->items[i]);
    }
}

/* Notes the series that `formula` needs, and gives the fields that it reads. */
static FieldSet note(InputFormat *format, const Formula *formula) {
    format->kept |= formula ? formula->series : 0;
    return formula_fields(formula);
}

static FieldSet note_range(InputFormat *format, Range range) {
    return note(format, range.least) | note(format, range.most);
}

static void analyse_field(InputFormat *format, unsigned index) {
    Field *field = &format->fields.items[index];
    const Op *repeat = &format->ops.items[field->repeat];
    FieldSet counts = note(format, field->count),
             bounds = note(format, field->except) | note(format, field->in_use);
    for (size_t i = 0; i < field->totals.count; i++)
        bounds |= note(format, field->totals.items[i]);
    for (size_t i = 0; i < field->ranges.count; i++)
        *(field->kind == FIELD_STRING ? &counts : &bounds) |=
            note_range(format, field->ranges.items[i]);
    if (repeat->field == index)
        counts |= note_range(format, repeat->count) |
                  note(format, repeat->graph ? repeat->graph->vertices : NULL);
    format->sizes |= counts;
    format->unique |= field->unique ? field_bit(field->unique) : 0;
    field->causes =
        field_bit(index) | causes_of(format, counts | bounds | field_bit(repeat->field));
    if (field_is_chained(field) || field->once.len || field->some.len || field->complete)
        format->kept |= field_bit(index);
}

static void analyse(InputFormat *format) {
    for (unsigned i = 0; i < format->fields.count; i++)
        analyse_field(format, i);
    for (size_t i = 0; i < format->requirements.count; i++)
        note(format, format->requirements.items[i]->formula);
}

static const Condition *parse_condition(const FormulaScope *scope, const Yaml *node,
                                        Quantifier quantifier, Error *error) {
    if (!yaml_expect(node, YAML_SCALAR, "a condition such as `x < y`", error))
        return NULL;
    Condition *condition = ARENA_NEW(scope->arena, Condition, 1);
    *condition = (Condition){scope->format, formula_parse(scope, node->text, node->place, error),
                             .quantifier = quantifier};
    return condition->formula &&
                   formula_anchor(scope->format, condition->formula, &condition->after, error)
               ? condition
               : NULL;
}

const Condition *condition_parse(Arena *arena, const InputFormat *format, const Yaml *node,
                                 Quantifier quantifier, Error *error) {
    return parse_condition(&(FormulaScope){arena, format, ANY_OP, .answer = true}, node, quantifier,
                           error);
}

bool condition_uses_answer(const Condition *condition) {
    return condition->formula->uses_answer;
}

static bool read_requirements(Arena *arena, InputFormat *format, const Yaml *node, Error *error) {
    const FormulaScope scope = {arena, format, .op = ANY_OP};
    for (size_t i = 0; i < entry_count(node); i++) {
        const Condition *condition =
            parse_condition(&scope, entry_at(node, i), ON_EVERY_REPETITION, error);
        if (!condition)
            return false;
        ARENA_PUSH(arena, &format->requirements, condition);
    }
    return true;
}

static bool check_names(const InputFormat *format, const Yaml *values, Error *error) {
    const char *names[MOST_FIELDS + 1] = {0};
    size_t count = 0;
    for (size_t i = 0; i < format->fields.count; i++)
        if (format->fields.items[i].kind != FIELD_INDEX)
            names[count++] = format->fields.items[i].name;
    return !values || yaml_check_keys(values, names, error);
}

const InputFormat *input_format_parse(Arena *arena, const Yaml *node, Error *error) {
    static const char *const keys[] = {"lines", "values", "require", NULL};
    InputFormat *format = ARENA_NEW(arena, InputFormat, 1);
    const Yaml *values = yaml_get(node, "values");
    if (!yaml_check_keys(node, keys, error) ||
        (values && !yaml_expect(values, YAML_MAP, "`name: range` pairs", error)) ||
        !lines_parse(arena, format, node, error) || !check_names(format, values, error) ||
        !read_requirements(arena, format, yaml_get(node, "require"), error))
        return NULL;
    analyse(format);
    Hasher hasher;
    hasher_start(&hasher, "grammar");
    hasher_number(&hasher, DRAWING_VERSION);
    hasher_yaml(&hasher, node);
    format->hash = hasher_finish(&hasher);
    format->place = node->place;
    return format;
}

Hash input_format_hash(const InputFormat *format) {
    return format->hash;
}

const InputFormat *input_format_narrow(Arena *arena, const InputFormat *format, const Yaml *values,
                                       const Condition *const *where, size_t count, Error *error) {
    if (!check_names(format, values, error))
        return NULL;
    if (!values && !count)
        return format;
    InputFormat *narrow = ARENA_NEW(arena, InputFormat, 1);
    *narrow = *format;
    narrow->fields.items = ARENA_NEW(arena, Field, format->fields.count);
    memcpy(narrow->fields.items, format->fields.items, format->fields.count * sizeof(Field));
    for (size_t i = 0; values && i < values->count; i++) {
        Field *field = &narrow->fields.items[field_named(format, values->keys[i]->text)];
        if (!field_narrow(arena, narrow, field, values->items[i], error))
            return NULL;
    }
    /* The list is shared with the declaration, so the next push must copy it. */
    narrow->requirements.capacity = narrow->requirements.count;
    for (size_t i = 0; i < count; i++)
        ARENA_PUSH(arena, &narrow->requirements, where[i]);
    analyse(narrow);
    return narrow;
}
