#include "input_format/field.h"

#include <ctype.h>

#include "input_format/formula/formula.h"
#include "input_format/formula/scanner.h"

typedef struct {
    FormulaScope scope;
    Field *field;
    bool narrowing;
    bool places_stated;
    Error *error;
} FieldReader;

Field *index_add(Arena *arena, InputFormat *format, const char *name, Place place, Error *error) {
    if (format->fields.count == MOST_FIELDS)
        fail_at(error, place, "more than %d names and repeats", MOST_FIELDS - 1);
    else if (name_length(name) != strlen(name) || name_is_reserved(name))
        fail_at(error, place, "`%.80s` cannot be a name", name);
    else if (field_named(format, name))
        fail_at(error, place, "`%s` is read twice; give each value a name of its own", name);
    else {
        if (!format->fields.items)
            format->fields.items = ARENA_NEW(arena, Field, MOST_FIELDS);
        Field *field = &format->fields.items[format->fields.count++];
        *field = (Field){name, place, FIELD_INDEX, .op = (unsigned)format->ops.count};
        return field;
    }
    return NULL;
}

Field *field_add(Arena *arena, InputFormat *format, const char *name, Place place, Error *error) {
    Field *field = index_add(arena, format, name, place, error);
    if (!field)
        return NULL;
    field->kind = FIELD_NUMBER;
    field->fixed = (Span){-MOST_MAGNITUDE, MOST_MAGNITUDE};
    return field;
}

static bool is_constant(Range range) {
    return !formula_fields(range.least) && !formula_fields(range.most);
}

static bool read_bounds(const FieldReader *reader, const Yaml *node) {
    Field *field = reader->field;
    if (reader->narrowing && (streq(node->text, "min") || streq(node->text, "max"))) {
        field->pin = streq(node->text, "min") ? PIN_LEAST : PIN_MOST;
        return true;
    }
    Range range;
    if (!range_parse(&reader->scope, node, &range, reader->error))
        return false;
    const Formula *ends[] = {range.least, range.most};
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        if (field->kind == FIELD_NUMBER && !reader->places_stated && !formula_fields(ends[i]))
            field->places = MAX(field->places, ends[i]->places);
    if (field->places > MOST_PLACES)
        return fail_at(reader->error, node->place, "more than %d decimals", MOST_PLACES);
    field->bounded_by |= formula_fields(range.most);
    if (!is_constant(range)) {
        ARENA_PUSH(reader->scope.arena, &field->ranges, range);
        return true;
    }
    Span span;
    if (!range_span(range, field->places, &(FormulaContext){0}, &span, reader->error))
        return false;
    field->fixed = span_meet(field->fixed, span);
    return span.least <= span.most ||
           fail_at(reader->error, node->place, "no value lies in `%.80s`", node->text);
}

static bool integer_of(const Yaml *node, Wide *value) {
    FormulaScanner scanner = {.rest = node->text + (node->text[0] == '-')};
    scanner_next(&scanner);
    *value = node->text[0] == '-' ? -scanner.number.top : scanner.number.top;
    return scanner.kind == SCAN_NUMBER && !*scanner.rest && !scanner.places && !node->quoted &&
           scanner.number.top <= MOST_MAGNITUDE;
}

/* The position of a word in the field's list, which a declaration adds it to. */
static bool word_of(const FieldReader *reader, const Yaml *node, Wide *value) {
    Words *words = &reader->field->words;
    if (!yaml_expect(node, YAML_SCALAR, "a word", reader->error))
        return false;
    if (!node->text[0] || strpbrk(node->text, " \t\n\v\f\r"))
        return fail_at(reader->error, node->place, "expected one word, without spaces");
    for (*value = 0; *value < words->count; ++*value)
        if (streq(words->items[*value], node->text))
            return true;
    if (reader->narrowing)
        return fail_at(reader->error, node->place, "`%s` is never `%.80s`", reader->field->name,
                       node->text);
    ARENA_PUSH(reader->scope.arena, words, node->text);
    return true;
}

static bool read_choices(const FieldReader *reader, const Yaml *const *items, size_t count,
                         Place place) {
    enum { MOST_CHOICES = 1000 };
    Field *field = reader->field;
    if (!count || count > MOST_CHOICES)
        return fail_at(reader->error, place, "expected 1 to %d choices", MOST_CHOICES);
    Wide *values = ARENA_NEW(reader->scope.arena, Wide, count);
    for (size_t i = 0; i < count && field->kind == FIELD_NUMBER; i++) {
        if (integer_of(items[i], &values[i]) && !field->places)
            continue;
        if (reader->narrowing || field->places ||
            (!items[i]->quoted && strstr(items[i]->text, "..")))
            return fail_at(reader->error, items[i]->place,
                           "a list holds only integers, or only words; write a range without one");
        field->kind = FIELD_WORD;
    }
    for (size_t i = 0; i < count && field->kind == FIELD_WORD; i++)
        if (!word_of(reader, items[i], &values[i]))
            return false;
    qsort(values, count, sizeof *values, compare_wides);
    field->choices.items = values;
    field->choices.count = 0;
    for (size_t i = 0; i < count; i++)
        if (!i || values[i] != values[i - 1])
            values[field->choices.count++] = values[i];
    return true;
}

static bool read_range(const FieldReader *reader, const Yaml *node) {
    if (node->kind == YAML_LIST && reader->field->kind != FIELD_STRING)
        return read_choices(reader, node->items, node->count, node->place);
    if (reader->field->kind == FIELD_WORD)
        return read_choices(reader, &node, 1, node->place);
    if (streq(node->text, "permutation") && reader->field->kind == FIELD_NUMBER &&
        !reader->field->places) {
        reader->field->permutation = reader->field->distinct = true;
        return true;
    }
    return read_bounds(reader, node);
}

/* A range starts with a letter, a digit or `_`. Any other dash stands for itself, as in `+-*`. */
static bool is_letter_range(const char *at) {
    return at[1] == '-' && at[2] > at[0] && (is_digit(*at) || name_length(at));
}

/* The exceptions: all printable characters, and the runs of signs between digits and letters. */
static bool is_sign_range(const char *at) {
    static const char *const ranges[] = {" -~", "!-~", "!-/", ":-@", "[-`", "{-~"};
    for (size_t i = 0; i < COUNT_OF(ranges); i++)
        if (starts_with(at, ranges[i]))
            return true;
    return false;
}

/* A range of signs leaves out the letters of `once`, and in a group those that are not declared. */
static bool fits_sign_range(const FieldReader *reader, int letter) {
    const Field *field = reader->field;
    return !(field->once.len && strchr(field->once.data, letter)) &&
           (!reader->narrowing || strchr(field->letters.data, letter));
}

/* Spells out the ranges. Those of signs count only if `has_sign_range` is there to note them. */
static bool read_letters(const FieldReader *reader, const Yaml *node, Str *letters,
                         bool *has_sign_range) {
    if (!node)
        return true;
    if (node->kind != YAML_SCALAR || !node->text[0])
        return fail_at(reader->error, node->place, "expected characters, as `a-z` or `\".#\"`");
    AUTO(buf_free) Buf all = {0};
    for (const char *at = node->text; *at; at++) {
        const bool signs = has_sign_range && is_sign_range(at);
        const char *last = signs || is_letter_range(at) ? at + 2 : at;
        for (int letter = (uint8_t)*at; letter <= (uint8_t)*last; letter++) {
            if (letter < ' ' || letter > '~')
                return fail_at(reader->error, node->place, "expected printable ASCII characters");
            if (!signs || fits_sign_range(reader, letter))
                buf_putc(&all, (char)letter);
        }
        if (signs)
            *has_sign_range = true;
        at = last;
    }
    *letters = str_copy(reader->scope.arena, buf_str(&all));
    return all.len || fail_at(reader->error, node->place, "no value lies in `%.80s`", node->text);
}

/* Whether the text has `z-a`, `a..z` or `[a-z]`, which are valid but seldom mean what they say. */
static bool resembles_range(const char *text) {
    for (const char *at = text; at[0] && at[1] && at[2]; at++) {
        const bool reversed =
            at[1] == '-' && at[2] < at[0] && isalnum((uint8_t)at[0]) && isalnum((uint8_t)at[2]);
        const bool dotted = strchr("aA01", at[0]) && starts_with(at + 1, "..") &&
                            at[3] > at[0] + 1 && isalnum((uint8_t)at[3]) &&
                            !isalpha((uint8_t)at[0]) == !isalpha((uint8_t)at[3]);
        if (reversed || dotted || (is_letter_range(at) && text[0] == '[' && ends_with(text, "]")))
            return true;
    }
    return false;
}

/* The value of a key that is one expression, and that a group cannot state a second time. */
static bool read_formula(const FieldReader *reader, const Yaml *map, const char *key,
                         const Formula **formula) {
    const Yaml *node = yaml_get(map, key);
    if (!node)
        return true;
    if (*formula)
        return fail_at(reader->error, node->place, "`%s` already has its `%s`", reader->field->name,
                       key);
    if (!yaml_expect(node, YAML_SCALAR, "a number", reader->error))
        return false;
    *formula = formula_parse(&reader->scope, node->text, node->place, reader->error);
    return *formula;
}

/* The keys that say where the letters of a string stand. */
static bool read_letter_rules(const FieldReader *reader, const Yaml *node) {
    Field *field = reader->field;
    if (!read_letters(reader, yaml_get(node, "some"), &field->some, NULL) ||
        !read_letters(reader, yaml_get(node, "border"), &field->border, NULL) ||
        !read_formula(reader, node, "letters", &field->in_use))
        return false;
    if (field->some.len && strspn(field->some.data, field->letters.data) < field->some.len)
        return fail_at(reader->error, node->place, "`some` has a character that `chars` lacks");
    if (field->in_use && (field->once.len || field->border.len))
        return fail_at(reader->error, node->place, "`letters` cannot go with `once` or `border`");
    const bool is_row =
        !field->count && field->repeat && !reader->scope.format->ops.items[field->repeat].open;
    return !field->border.len ||
           (is_row && field->border.len == 1 &&
            strchr(field->weighted.data, field->border.data[0])) ||
           fail_at(
               reader->error, node->place,
               "`border` is one character of `chars`, for rows in a repeat with a stated count");
}

static bool read_string(const FieldReader *reader, InputFormat *format, const Yaml *node) {
    Field *field = reader->field;
    const Yaml *length = yaml_get(node, "length"), *chars = yaml_get(node, "chars");
    if (!reader->narrowing && (!length || !chars))
        return fail_at(reader->error, node->place, "a string needs both `chars` and `length`");
    field->kind = FIELD_STRING;
    field->fixed.least = MAX(field->fixed.least, 0);
    if (!read_letters(reader, yaml_get(node, "once"), &field->once, NULL) ||
        !read_letters(reader, chars, &field->weighted, &format->has_sign_range))
        return false;
    if (chars && resembles_range(chars->text))
        print_warning(
            "%s:%u:%u: `%.80s` stands for the characters `%.200s`; a range is written as `a-z`",
            chars->place.file, chars->place.line, chars->place.column, chars->text,
            field->weighted.data);
    char *letters = ARENA_NEW(reader->scope.arena, char, 128);
    size_t count = 0;
    for (size_t i = 0; i < field->weighted.len; i++)
        if (!strchr(letters, field->weighted.data[i]))
            letters[count++] = field->weighted.data[i];
    for (size_t i = 0; i < field->once.len; i++) {
        if (strchr(letters, field->once.data[i]))
            return fail_at(reader->error, node->place, "give `%c` in `once` alone, and one time",
                           field->once.data[i]);
        letters[count++] = field->once.data[i];
    }
    field->letters = (Str){letters, count};
    return read_letter_rules(reader, node) && (!length || read_bounds(reader, length));
}

static bool read_number(FieldReader *reader, const Yaml *node) {
    static const char *const orders[] = {"false", "ascending", "descending", "true", NULL};
    Field *field = reader->field;
    const Yaml *range = yaml_get(node, "range"), *decimals = yaml_get(node, "decimals");
    int64_t places = field->places;
    int order = (int)field->order;
    Yaml most = decimals ? *decimals : (Yaml){0};
    if (decimals && starts_with(most.text, "0..")) {
        most.text += strlen("0..");
        field->trimmed = true;
    }
    if (!yaml_integer(decimals ? &most : NULL, 0, MOST_PLACES, &places, reader->error) ||
        !yaml_choice(yaml_get(node, "sorted"), orders, &order, reader->error))
        return false;

    field->places = (unsigned)places;
    field->order = order > ORDER_DESCENDING ? ORDER_ASCENDING : (Order)order;
    reader->places_stated |= decimals != NULL;
    if (range)
        return read_range(reader, range);
    return reader->narrowing || field_is_vertex(reader->scope.format, field) ||
           fail_at(reader->error, node->place, "expected `range`, or `chars` and `length`");
}

static bool read_index(FieldReader *reader, InputFormat *format, const Yaml *node) {
    Field *field = reader->field;
    /* A list is a repeat, which has taken the name. */
    if (!node || (format->ops.items[field->repeat].in_line && !reader->narrowing))
        return true;
    if (!field->count || reader->narrowing || !node->text[0])
        return fail_at(reader->error, node->place, "`index` names a position in a declared array");
    Field *index = index_add(reader->scope.arena, format, node->text, node->place, reader->error);
    if (!index)
        return false;
    index->op = field->op;
    index->repeat = field->repeat;
    reader->scope.index = field->index = (unsigned)format->fields.count - 1;
    return true;
}

/* `true`, or the name of an earlier field that is unique. */
static bool read_unique(const FieldReader *reader, const Yaml *node) {
    if (!node)
        return true;
    const Field *fields = reader->scope.format->fields.items;
    Field *field = reader->field;
    if (field->unique)
        return fail_at(reader->error, node->place, "`%s` already has its `%s`", field->name,
                       "unique");
    const unsigned other = field_named(reader->scope.format, node->text);
    bool alone = false;
    if (!other && !yaml_bool(node, &alone, reader->error))
        return false;
    field->unique = alone ? (unsigned)(field - fields) : fields[other].unique;
    return !other || field->unique ||
           fail_at(reader->error, node->place, "`%s` needs `unique: true` too", node->text);
}

static bool read_map(FieldReader *reader, InputFormat *format, const Yaml *node) {
    static const char *const number_keys[] = {"range",    "decimals", "sorted",    "distinct",
                                              "total",    "index",    "symmetric", "except",
                                              "complete", "unique",   NULL};
    static const char *const string_keys[] = {"chars",    "length",   "once",  "some",
                                              "distinct", "total",    "index", "border",
                                              "letters",  "complete", NULL};
    Field *field = reader->field;
    const bool string = reader->narrowing ? field->kind == FIELD_STRING
                                          : yaml_get(node, "chars") || yaml_get(node, "length");
    const Yaml *total = yaml_get(node, "total");
    if (!yaml_check_keys(node, string ? string_keys : number_keys, reader->error) ||
        !yaml_bool(yaml_get(node, "distinct"), &field->distinct, reader->error) ||
        !yaml_bool(yaml_get(node, "symmetric"), &field->symmetric, reader->error) ||
        !yaml_bool(yaml_get(node, "complete"), &field->complete, reader->error) ||
        (total && !yaml_expect(total, YAML_SCALAR, "a number", reader->error)))
        return false;
    if (total) {
        const Formula *most =
            formula_parse(&reader->scope, total->text, total->place, reader->error);
        if (!most)
            return false;
        ARENA_PUSH(reader->scope.arena, &field->totals, most);
    }
    return read_index(reader, format, yaml_get(node, "index")) &&
           read_unique(reader, yaml_get(node, "unique")) &&
           read_formula(reader, node, "except", &field->except) &&
           (string ? read_string(reader, format, node) : read_number(reader, node));
}

/* Whether the values that the field may take depend on something that is read within its series. */
static bool varies_along_series(const InputFormat *format, const Field *field) {
    FieldSet read = formula_fields(field->in_use);
    for (size_t i = 0; field->kind != FIELD_STRING && i < field->ranges.count; i++)
        read |= formula_fields(field->ranges.items[i].least) |
                formula_fields(field->ranges.items[i].most);
    if (field->count)
        return field->index && read & field_bit(field->index);
    return field->repeat && read >> format->ops.items[field->repeat].field;
}

static bool check_series(const FieldReader *reader, Place place) {
    const Field *field = reader->field;
    const bool integer = field->kind == FIELD_NUMBER && !field->places && !field->choices.count;
    if (!integer && field_is_vertex(reader->scope.format, field))
        return fail_at(reader->error, place, "a vertex needs no entry, or a range of integers");
    if (field_is_chained(field) && !field->count && !field->repeat)
        return fail_at(reader->error, place, "`%s` is a single value; make it an array, as `%s[n]`",
                       field->name, field->name);
    if (field->unique && !integer)
        return fail_at(reader->error, place, "`unique` needs a range of integers");
    if (field->complete && field->kind != FIELD_STRING && !integer)
        return fail_at(reader->error, place, "`complete` needs a range of integers, or a string");
    if (field->complete && varies_along_series(reader->scope.format, field))
        return fail_at(reader->error, place, "`complete` needs the same range all along `%s`",
                       field->name);
    if (field->symmetric && (!field->count || !field->repeat))
        return fail_at(reader->error, place, "`symmetric` needs rows, as `a[n]` in a `repeat: n`");
    if (field->permutation && !field->count && reader->scope.format->ops.items[field->repeat].open)
        return fail_at(reader->error, place, "a permutation needs a repeat with a stated count");
    return !field->totals.count || (field->kind != FIELD_WORD && !field->choices.count) ||
           fail_at(reader->error, place, "`total` needs a range, not a list");
}

static bool read_entry(Arena *arena, InputFormat *format, Field *field, const Yaml *node,
                       bool narrowing, Error *error) {
    FieldReader reader = {{arena, format, field->op, field->index, false},
                          field,
                          narrowing,
                          .places_stated = narrowing,
                          .error = error};
    return (node->kind == YAML_MAP ? read_map(&reader, format, node) : read_range(&reader, node)) &&
           check_series(&reader, node->place);
}

bool field_declare(Arena *arena, InputFormat *format, Field *field, const Yaml *node,
                   Error *error) {
    return read_entry(arena, format, field, node, false, error);
}

static bool has_choice(const Field *field, Wide value) {
    return !field->choices.count ||
           bsearch(&value, field->choices.items, field->choices.count, sizeof value, compare_wides);
}

static bool has_same_values(const Field *a, const Field *b) {
    if (a->kind == FIELD_STRING)
        return a->letters.len == b->letters.len && a->in_use == b->in_use;
    return a->ranges.count == b->ranges.count && a->fixed.least == b->fixed.least &&
           a->fixed.most == b->fixed.most;
}

/* The key by which `narrow` allows what `field` does not, or NULL. Bounds only ever add up. */
static const char *widening(const Field *field, const Field *narrow) {
    for (size_t i = 0; i < narrow->choices.count; i++)
        if (!has_choice(field, narrow->choices.items[i]))
            return "range";
    for (size_t i = 0; i < narrow->letters.len; i++)
        if (!strchr(field->letters.data, narrow->letters.data[i]))
            return "chars";
    if (field->once.len && !str_equal(field->once, narrow->once))
        return "once";
    if (field->some.len && !str_equal(field->some, narrow->some))
        return "some";
    if (field->border.len && !str_equal(field->border, narrow->border))
        return "border";
    if (field->in_use && !str_starts(field->letters, narrow->letters.data))
        return "chars";
    if (field->complete && (!narrow->complete || !has_same_values(field, narrow)))
        return "complete";
    if (field->order && field->order != narrow->order)
        return "sorted";
    if (field->symmetric && !narrow->symmetric)
        return "symmetric";
    if (field->distinct && !narrow->distinct)
        return "distinct";
    return field->places != narrow->places ? "decimals" : NULL;
}

bool field_narrow(Arena *arena, InputFormat *format, Field *field, const Yaml *node, Error *error) {
    const Field declared = *field;
    /* The lists are shared with the declaration, so the next push must copy them. */
    field->ranges.capacity = field->ranges.count;
    field->totals.capacity = field->totals.count;
    if (!read_entry(arena, format, field, node, true, error))
        return false;
    const char *key = widening(&declared, field);
    return !key ||
           fail_at(error, node->place, "a group can only narrow `%s`, and this `%s` does not",
                   field->name, key);
}
