/* A declaration as a whole: its parts parsed, and what follows from them together. */
#include "base/text.h"
#include "input_format/formula/formula.h"

/* One goes up whenever the same declaration and seed come to give other inputs. There are two, so
 * that a change in how sizes are drawn leaves the data of inputs without any current. */
enum { DRAWING_VERSION = 1, SIZED_DRAWING_VERSION = 2 };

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

FieldSet size_fields(const InputFormat *grammar) {
    FieldSet sizes = grammar->sizes;
    for (unsigned i = 0; i < grammar->fields.count; i++) {
        const Field *field = &grammar->fields.items[i];
        const Op *repeat = &grammar->ops.items[field->repeat];
        if (field->kind == FIELD_STRING || (repeat->open && repeat->field == i))
            sizes |= field_bit(i);
    }
    return sizes;
}

FieldSet causes_of(const InputFormat *grammar, FieldSet fields) {
    FieldSet causes = 0;
    for (; fields; fields &= fields - 1)
        causes |= grammar->fields.items[__builtin_ctzll(fields)].causes;
    return causes;
}

/* Notes the series that `formula` needs, and gives the fields that it reads. */
static FieldSet note(InputFormat *grammar, const Formula *formula) {
    grammar->kept |= formula ? formula->series : 0;
    return formula_fields(formula);
}

static FieldSet note_range(InputFormat *grammar, Range range) {
    return note(grammar, range.least) | note(grammar, range.most);
}

static void analyse_field(InputFormat *grammar, unsigned index) {
    Field *field = &grammar->fields.items[index];
    const Op *repeat = &grammar->ops.items[field->repeat];
    FieldSet counts = note(grammar, field->count), bounds = 0;
    for (size_t i = 0; i < field->totals.count; i++)
        bounds |= note(grammar, field->totals.items[i]);
    for (size_t i = 0; i < field->ranges.count; i++)
        *(field->kind == FIELD_STRING ? &counts : &bounds) |=
            note_range(grammar, field->ranges.items[i]);
    if (repeat->field == index)
        counts |= note_range(grammar, repeat->count) |
                  note(grammar, repeat->graph ? repeat->graph->vertices : NULL);
    grammar->sizes |= counts;
    field->causes =
        field_bit(index) | causes_of(grammar, counts | bounds | field_bit(repeat->field));
    if (field_is_chained(field) || field->once.len)
        grammar->kept |= field_bit(index);
}

static void analyse(InputFormat *grammar) {
    for (unsigned i = 0; i < grammar->fields.count; i++)
        analyse_field(grammar, i);
    for (size_t i = 0; i < grammar->requirements.count; i++)
        note(grammar, grammar->requirements.items[i]->formula);
}

static const Condition *parse_condition(const Scope *scope, const Yaml *node, Quantifier quantifier,
                                        Error *error) {
    if (!yaml_expect(node, YAML_SCALAR, "a condition such as `x < y`", error))
        return NULL;
    Condition *condition = ARENA_NEW(scope->arena, Condition, 1);
    *condition = (Condition){scope->grammar, formula_parse(scope, node->text, node->place, error),
                             .quantifier = quantifier};
    return condition->formula &&
                   formula_anchor(scope->grammar, condition->formula, &condition->after, error)
               ? condition
               : NULL;
}

const Condition *condition_parse(Arena *arena, const InputFormat *grammar, const Yaml *node,
                                 Quantifier quantifier, Error *error) {
    return parse_condition(&(Scope){arena, grammar, ANY_OP, .answer = true}, node, quantifier,
                           error);
}

bool condition_uses_answer(const Condition *condition) {
    return condition->formula->uses_answer;
}

static bool read_requirements(Arena *arena, InputFormat *grammar, const Yaml *node, Error *error) {
    const Scope scope = {arena, grammar, .op = ANY_OP};
    for (size_t i = 0; i < entry_count(node); i++) {
        const Condition *condition =
            parse_condition(&scope, entry_at(node, i), ON_EVERY_REPETITION, error);
        if (!condition)
            return false;
        ARENA_PUSH(arena, &grammar->requirements, condition);
    }
    return true;
}

static bool check_names(const InputFormat *grammar, const Yaml *values, Error *error) {
    const char *names[MOST_FIELDS + 1] = {0};
    size_t count = 0;
    for (size_t i = 0; i < grammar->fields.count; i++)
        if (grammar->fields.items[i].kind != FIELD_INDEX)
            names[count++] = grammar->fields.items[i].name;
    return !values || yaml_check_keys(values, names, error);
}

const InputFormat *input_format_parse(Arena *arena, const Yaml *node, Error *error) {
    static const char *const keys[] = {"lines", "values", "require", NULL};
    InputFormat *grammar = ARENA_NEW(arena, InputFormat, 1);
    const Yaml *values = yaml_get(node, "values");
    if (!yaml_check_keys(node, keys, error) ||
        (values && !yaml_expect(values, YAML_MAP, "`name: range` pairs", error)) ||
        !lines_parse(arena, grammar, node, error) || !check_names(grammar, values, error) ||
        !read_requirements(arena, grammar, yaml_get(node, "require"), error))
        return NULL;
    analyse(grammar);
    Hasher hasher;
    hasher_start(&hasher, "grammar");
    hasher_number(&hasher, size_fields(grammar) ? SIZED_DRAWING_VERSION : DRAWING_VERSION);
    hasher_yaml(&hasher, node);
    grammar->hash = hasher_finish(&hasher);
    grammar->place = node->place;
    return grammar;
}

Hash input_format_hash(const InputFormat *grammar) {
    return grammar->hash;
}

const InputFormat *input_format_narrow(Arena *arena, const InputFormat *grammar, const Yaml *values,
                                       const Condition *const *where, size_t count, Error *error) {
    if (!check_names(grammar, values, error))
        return NULL;
    if (!values && !count)
        return grammar;
    InputFormat *narrow = ARENA_NEW(arena, InputFormat, 1);
    *narrow = *grammar;
    narrow->fields.items = ARENA_NEW(arena, Field, grammar->fields.count);
    memcpy(narrow->fields.items, grammar->fields.items, grammar->fields.count * sizeof(Field));
    for (size_t i = 0; values && i < values->count; i++) {
        Field *field = &narrow->fields.items[field_named(grammar, values->keys[i]->text)];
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
