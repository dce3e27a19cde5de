#include "input_format/traits.h"

#include <math.h>

#include "input_format/walk.h"

typedef enum {
    TRAIT_PARITY,    /* of a whole number */
    TRAIT_SHARED,    /* whether a value is among those of another field */
    TRAIT_DIFFERENT, /* the count of different values, against a single number */
    TRAIT_ODD,       /* the symbols that occur an odd number of times */
    TRAIT_BORDER,    /* the symbols in the first and last rows and columns */
    TRAIT_DOUBLED,   /* whether a symbol follows itself */
    TRAIT_AHEAD,     /* of two symbols, which has occurred more often at some point */
    TRAIT_MORE,      /* the same, at the end */
    TRAIT_REPEATS,   /* whether a value occurs a third time */
    TRAIT_PAIRS,     /* whether a pair, and its reverse, is among the rows of two fields */
    TRAIT_LOOPS,     /* whether the two values of a row are equal */
    TRAIT_INTERVALS, /* whether two rows lie apart, touch, overlap or nest */
    TRAIT_CIRCLES,   /* whether two rows overlap, taken as a centre and a radius */
    TRAIT_KINDS,
} TraitKind;

enum { MOST_OUTCOMES = 64, FEW_SYMBOLS = 8, BALANCED_SYMBOLS = 3, MOST_COMPARED_ROWS = 300 };

typedef struct {
    Wide value;
    uint32_t row, place; /* which list it is in, and where in that */
} TraitValue;

/* The values of one field; of a string, its letters. */
typedef struct {
    const Field *field; /* NULL while there are none */
    VEC(TraitValue) values;
    Series different;
} FieldValues;

typedef struct {
    Traits *traits;
    size_t count;
    FieldValues fields[MOST_FIELDS + 1]; /* an empty one follows the last */
} TraitReader;

static size_t table_size(const InputFormat *format) {
    return TRAIT_KINDS * format->fields.count * format->fields.count;
}

static void note(const TraitReader *reader, TraitKind kind, const FieldValues *a,
                 const FieldValues *b, int outcome) {
    const size_t row = kind * reader->count + (size_t)(a - reader->fields);
    reader->traits->outcomes[row * reader->count + (size_t)(b - reader->fields)] |= 1ULL << outcome;
}

/* 0, 1 or 2. */
static int order_outcome(Wide a, Wide b) {
    return ORDER(a, b) + 1;
}

static bool has_numbers(const FieldValues *own) {
    return own->values.count && own->field->kind == FIELD_NUMBER;
}

static bool are_comparable(const FieldValues *a, const FieldValues *b) {
    return has_numbers(a) && has_numbers(b) && a->field->places == b->field->places;
}

static bool is_single(const FieldValues *own) {
    return has_numbers(own) && !own->field->count && !own->field->repeat;
}

/* Whether the field and the next stand side by side in the rows of a repeat. */
static bool starts_rows(const FieldValues *own) {
    return are_comparable(own, own + 1) && own->field->repeat && !own->field->count &&
           !own[1].field->count && own[1].field->op == own->field->op + 1;
}

static void read_value(TraitReader *reader, const Decision *decision) {
    FieldValues *own = &reader->fields[decision->field];
    own->field = &reader->traits->format->fields.items[decision->field];
    const bool chosen = decision->role == ROLE_VALUE && own->field->choices.count;
    const Wide value = chosen ? own->field->choices.items[decision->code] : decision->code;
    const uint32_t *path_end = decision->path.at + decision->depth;
    VEC_PUSH(&own->values,
             (TraitValue){value, decision->depth > 1 ? path_end[-2] : 0, path_end[-1]});
    series_insert(&own->different, value);
    if (has_numbers(own) && !own->field->places)
        note(reader, TRAIT_PARITY, own, own, (int)(value & 1));
}

static void note_shared(const TraitReader *reader, const FieldValues *own, FieldValues *other) {
    const size_t count = own->different.entries.count;
    if (is_single(other) && !is_single(own))
        note(reader, TRAIT_DIFFERENT, own, other, order_outcome(count, other->values.items->value));
    for (size_t i = 0; i < count && are_comparable(own, other) && !is_single(other); i++)
        note(reader, TRAIT_SHARED, own, other,
             series_has(&other->different, own->different.entries.items[i].value));
}

/* The letters of a string, a few words or a few numbers. Empty for other fields. */
static Span symbols_of(const Field *field) {
    if (field->kind == FIELD_STRING)
        return (Span){0, field->letters.len <= MOST_OUTCOMES ? (Wide)field->letters.len - 1 : -1};
    const Span span =
        field->kind == FIELD_WORD ? (Span){0, (Wide)field->words.count - 1} : field->fixed;
    return span.most - span.least < FEW_SYMBOLS ? span : (Span){0, -1};
}

/* Brackets and the operations on a stack are balanced in this way. */
static void note_balance(const TraitReader *reader, const FieldValues *own, Span symbols) {
    size_t counts[BALANCED_SYMBOLS] = {0};
    for (size_t i = 0; i < own->values.count; i++) {
        const int symbol = (int)(own->values.items[i].value - symbols.least);
        counts[symbol]++;
        for (int other = 0; other < BALANCED_SYMBOLS; other++)
            if (counts[symbol] > counts[other])
                note(reader, TRAIT_AHEAD, own, own, symbol * FEW_SYMBOLS + other);
    }
    for (int symbol = 0; symbol < BALANCED_SYMBOLS; symbol++)
        for (int other = 0; other < BALANCED_SYMBOLS; other++)
            if (counts[symbol] > counts[other])
                note(reader, TRAIT_MORE, own, own, symbol * FEW_SYMBOLS + other);
}

static void note_symbols(const TraitReader *reader, const FieldValues *own) {
    const Span symbols = symbols_of(own->field);
    if (is_single(own) || symbols.least > symbols.most)
        return;
    uint64_t odd = 0;
    const TraitValue *first = own->values.items, *last = first + own->values.count - 1;
    for (const TraitValue *at = first; at <= last; at++) {
        const int symbol = (int)(at->value - symbols.least);
        const int corner = at == first ? 1 : at == last ? 2 : 0;
        odd ^= 1ULL << symbol;
        if (at != first && at->place && at[-1].value == at->value)
            note(reader, TRAIT_DOUBLED, own, own, 0);
        if (symbols.most - symbols.least < FEW_SYMBOLS &&
            (corner || !at->row || at->row == last->row || !at->place || !at[1].place))
            note(reader, TRAIT_BORDER, own, own, corner * FEW_SYMBOLS + symbol);
    }
    for (; odd; odd &= odd - 1)
        note(reader, TRAIT_ODD, own, own, __builtin_ctzll(odd));
    if (symbols.most - symbols.least < BALANCED_SYMBOLS)
        note_balance(reader, own, symbols);
}

static void note_repeats(const TraitReader *reader, const FieldValues *own) {
    AUTO(series_free) Series once = {0}, twice = {0};
    for (size_t i = 0; i < own->values.count; i++) {
        const Wide value = own->values.items[i].value;
        if (!series_insert(&once, value) && !series_insert(&twice, value)) {
            note(reader, TRAIT_REPEATS, own, own, 0);
            return;
        }
    }
}

static void note_overlaps(const TraitReader *reader, const FieldValues *rows) {
    const TraitValue *x = rows->values.items, *y = rows[1].values.items;
    const TraitValue *radii = starts_rows(rows + 1) ? rows[2].values.items : NULL;
    bool intervals = true;
    for (size_t i = 0; i < rows->values.count; i++)
        intervals &= x[i].value <= y[i].value;
    for (size_t i = 0; i < MIN(rows->values.count, MOST_COMPARED_ROWS); i++) {
        for (size_t k = 0; k < i; k++) {
            const Wide across = x[i].value - x[k].value, up = y[i].value - y[k].value;
            const Wide start = MAX(x[i].value, x[k].value), end = MIN(y[i].value, y[k].value);
            const bool nested = ORDER(across, 0) * ORDER(up, 0) < 0;
            if (intervals)
                note(reader, TRAIT_INTERVALS, rows, rows, nested ? 3 : order_outcome(start, end));
            if (radii)
                note(reader, TRAIT_CIRCLES, rows, rows,
                     hypot((double)across, (double)up) <=
                         (double)(radii[i].value + radii[k].value));
        }
    }
}

static Wide pair_key(Wide first, Wide second) {
    const Wide pair[] = {first, second};
    return text_key((Str){(const char *)pair, sizeof pair});
}

/* A pair is the two values of a row, or one step along an array. */
static void note_pairs(const TraitReader *reader, const FieldValues *rows) {
    AUTO(series_free) Series keys = {0};
    for (size_t i = 0; i < rows->values.count; i++) {
        const Wide first = rows->values.items[i].value, second = rows[1].values.items[i].value;
        series_insert(&keys, pair_key(first, second));
        if (first == second)
            note(reader, TRAIT_LOOPS, rows, rows, 0);
    }
    for (const FieldValues *own = reader->fields; own < reader->fields + reader->count; own++) {
        const bool in_rows = starts_rows(own), in_array = has_numbers(own) && own->field->count;
        for (size_t i = 0; i < own->values.count && (in_rows || in_array); i++) {
            const TraitValue *at = &own->values.items[i];
            if (in_array && !at->place)
                continue;
            const Wide beside = in_rows ? own[1].values.items[i].value : at[-1].value;
            note(reader, TRAIT_PAIRS, own, rows,
                 2 * series_has(&keys, pair_key(at->value, beside)) +
                     series_has(&keys, pair_key(beside, at->value)));
        }
    }
}

static void note_field(TraitReader *reader, const FieldValues *own) {
    note_symbols(reader, own);
    note_repeats(reader, own);
    for (FieldValues *other = reader->fields; other < reader->fields + reader->count; other++)
        if (other != own)
            note_shared(reader, own, other);
    if (starts_rows(own)) {
        note_overlaps(reader, own);
        note_pairs(reader, own);
    }
}

bool traits_add(Traits *traits, Str input) {
    const InputFormat *format = traits->format;
    if (!traits->outcomes)
        traits->outcomes = xcalloc(table_size(format), sizeof *traits->outcomes);
    TraitReader reader = {traits, .count = format->fields.count};
    Trace trace = {0};
    const bool valid = input_trace(format, input, &(Rank){0}, &trace, &(Error){0});
    for (size_t i = 0; valid && i < trace.count; i++)
        if (trace.items[i].role == ROLE_VALUE || trace.items[i].role == ROLE_LETTER)
            read_value(&reader, &trace.items[i]);
    free(trace.items);
    for (size_t i = 0; i < reader.count; i++)
        if (reader.fields[i].values.count)
            note_field(&reader, &reader.fields[i]);
    for (size_t i = 0; i < reader.count; i++) {
        free(reader.fields[i].values.items);
        series_free(&reader.fields[i].different);
    }
    return valid;
}

bool traits_cover(const Traits *traits, Str input) {
    AUTO(traits_free) Traits own = {.format = traits->format};
    traits_add(&own, input);
    for (size_t i = 0; i < table_size(traits->format); i++)
        if (own.outcomes[i] & ~traits->outcomes[i])
            return false;
    return true;
}

void traits_free(Traits *traits) {
    free(traits->outcomes);
}
