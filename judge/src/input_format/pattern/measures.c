#include "input_format/pattern/measures.h"

#include <math.h>

#include "input_format/walk.h"

enum {
    MOST_AMOUNTS = 8 << 20, /* of all measures together */
    MOST_COUNTED = 8,       /* letters or words of one name */
    MOST_PAIRED = 6,
};

typedef enum {
    SUMMARY_FIRST,
    SUMMARY_LAST,
    SUMMARY_LENGTH,
    SUMMARY_LEAST,
    SUMMARY_GREATEST,
    SUMMARY_SUM,
    SUMMARY_COUNT,
    SUMMARY_REPEATS,
    SUMMARY_ASCENDS,
    SUMMARY_LEAST_RECURS,
    SUMMARY_GREATEST_RECURS,
} SummaryKind;

/* How one measure comes from the values of a field. */
typedef struct {
    SummaryKind kind;
    unsigned field;
    Amount counted;
} FieldSummary;

typedef VEC(Amount) Amounts;

typedef struct {
    Arena *arena;
    const InputFormat *format;
    unsigned cases; /* the repeat that runs once, or 0 */
    Measures measures;
    VEC(FieldSummary) summaries; /* of the first measures */
    Amounts values[MOST_FIELDS]; /* of the current input */
    bool shared_bytes[256];      /* those that every failing input has */
} Measuring;

/* The repeat that is all of the input but for its count; 0 if there is none. */
static unsigned find_cases(const InputFormat *format) {
    unsigned values = 0;
    for (unsigned at = 1; at < format->ops.count; at++) {
        const Op *op = &format->ops.items[at];
        if (op->kind == OP_REPEAT)
            return values <= 1 && !op->in_line && !op->graph && op->end + 2 >= format->ops.count
                       ? at
                       : 0;
        values += op->kind == OP_VALUE;
    }
    return 0;
}

static void plan(Measuring *measuring, FieldSummary summary, Measure measure) {
    ARENA_PUSH(measuring->arena, &measuring->summaries, summary);
    ARENA_PUSH(measuring->arena, &measuring->measures.list, measure);
}

static void plan_counts(Measuring *measuring, unsigned id, Words choices) {
    const char *name = measuring->format->fields.items[id].name;
    for (size_t i = 0, planned = 0; i < choices.count && planned < MOST_COUNTED; i++) {
        const char *choice = choices.items[i];
        if (choices.count > MOST_COUNTED && !measuring->shared_bytes[(uint8_t)*choice])
            continue;
        planned++;
        plan(measuring, (FieldSummary){SUMMARY_COUNT, id, i},
             (Measure){.name = arena_printf(measuring->arena, "count(%s, \"%s\")", name, choice),
                       .cost = 1,
                       .is_basic = choices.count <= 3});
    }
}

static void plan_string(Measuring *measuring, unsigned id, bool single) {
    Arena *arena = measuring->arena;
    const Field *field = &measuring->format->fields.items[id];
    const char *name = field->name;
    Words letters = {0};
    for (size_t i = 0; i < field->letters.len; i++)
        ARENA_PUSH(arena, &letters, arena_copy(arena, &field->letters.data[i], 1));
    plan_counts(measuring, id, letters);
    if (!single)
        return;
    plan(measuring, (FieldSummary){SUMMARY_LENGTH, .field = id},
         (Measure){.name = arena_printf(arena, "len(%s)", name), .is_basic = true});
    plan(measuring, (FieldSummary){SUMMARY_FIRST, .field = id},
         (Measure){MEASURE_CHOICE, arena_printf(arena, "%s[1]", name), letters, .cost = 2});
    plan(measuring, (FieldSummary){SUMMARY_LAST, .field = id},
         (Measure){MEASURE_CHOICE, arena_printf(arena, "%s[len(%s)]", name, name), letters,
                   .cost = 2});
}

static Measure recurrence(Arena *arena, SummaryKind kind, const char *names) {
    const bool least = kind == SUMMARY_LEAST_RECURS;
    return (Measure){MEASURE_FLAG, .cost = 2,
                     .if_set = message_new(arena,
                                           least ? N_("the smallest of %s occurs more than once")
                                                 : N_("the largest of %s occurs more than once"),
                                           names),
                     .if_clear = message_new(arena,
                                             least ? N_("the smallest of %s occurs only once")
                                                   : N_("the largest of %s occurs only once"),
                                             names)};
}

static void plan_series(Measuring *measuring, unsigned id) {
    static const struct {
        const char *before, *after;
        SummaryKind kind;
        unsigned cost;
    } forms[] = {{"max(", ")", SUMMARY_GREATEST, 1}, {"min(", ")", SUMMARY_LEAST, 1},
                 {"sum(", ")", SUMMARY_SUM, 1},      {"len(", ")", SUMMARY_LENGTH, 1},
                 {"", "[1]", SUMMARY_FIRST, 1},      {"count(", ", 0)", SUMMARY_COUNT, 2}};
    Arena *arena = measuring->arena;
    const char *name = measuring->format->fields.items[id].name;
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        plan(measuring, (FieldSummary){forms[i].kind, .field = id},
             (Measure){.name = arena_printf(arena, "%s%s%s", forms[i].before, name, forms[i].after),
                       .cost = forms[i].cost,
                       .is_basic = forms[i].kind != SUMMARY_COUNT});
    plan(measuring, (FieldSummary){SUMMARY_LAST, .field = id},
         (Measure){
             .name = arena_printf(arena, "%s[len(%s)]", name, name), .cost = 2, .is_basic = true});
    plan(measuring, (FieldSummary){SUMMARY_REPEATS, .field = id},
         (Measure){MEASURE_FLAG, .if_set = message_new(arena, "two values of %s are equal", name),
                   .if_clear = message_new(arena, "all values of %s differ", name), .cost = 1});
    plan(measuring, (FieldSummary){SUMMARY_ASCENDS, .field = id},
         (Measure){MEASURE_FLAG, .if_set = message_new(arena, "%s is sorted", name),
                   .if_clear = message_new(arena, "%s is not sorted", name), .cost = 1});
    for (SummaryKind kind = SUMMARY_LEAST_RECURS; kind <= SUMMARY_GREATEST_RECURS; kind++)
        plan(measuring, (FieldSummary){kind, .field = id}, recurrence(arena, kind, name));
}

static void plan_field(Measuring *measuring, unsigned id) {
    const Field *field = &measuring->format->fields.items[id];
    const bool single = !field->count && (!field->repeat || field->repeat == measuring->cases);
    if (field->kind == FIELD_INDEX || (measuring->cases && field->op < measuring->cases))
        return;
    if (field->kind == FIELD_STRING)
        plan_string(measuring, id, single);
    else if (single && field->kind == FIELD_WORD)
        plan(measuring, (FieldSummary){SUMMARY_FIRST, .field = id},
             (Measure){MEASURE_CHOICE, field->name, .choices = field->words});
    else if (single)
        plan(measuring, (FieldSummary){SUMMARY_FIRST, .field = id},
             (Measure){.name = field->name, .is_basic = true, .is_scalar = true});
    else if (field->kind == FIELD_WORD)
        plan_counts(measuring, id, field->words);
    else
        plan_series(measuring, id);
}

static int compare_amounts(const void *a, const void *b) {
    return ORDER(*(const Amount *)a, *(const Amount *)b);
}

static bool has_repeat(const Amount *values, size_t count) {
    for (size_t i = 1; i < MIN(count, MOST_PAIRED); i++)
        for (size_t k = 0; k < i; k++)
            if (values[i] == values[k])
                return true;
    if (count <= MOST_PAIRED)
        return false;
    AUTO_FREE Amount *sorted = xcalloc(count + 1, sizeof *sorted);
    for (size_t i = 0; i < count; i++)
        sorted[i] = values[i];
    qsort(sorted, count, sizeof *sorted, compare_amounts);
    for (size_t i = 1; i < count; i++)
        if (sorted[i] == sorted[i - 1])
            return true;
    return false;
}

static bool extreme_recurs(const Amount *values, size_t count, Amount sign) {
    size_t extreme = 0, ties = 0;
    for (size_t i = 1; i < count; i++) {
        ties += values[i] == values[extreme];
        if (sign * values[i] > sign * values[extreme]) {
            extreme = i;
            ties = 0;
        }
    }
    return ties;
}

static Amount summarise(FieldSummary summary, Amounts amounts) {
    const Amount *values = amounts.items;
    const size_t count = amounts.count;
    const SummaryKind kind = summary.kind;
    if (kind == SUMMARY_LENGTH || kind == SUMMARY_REPEATS)
        return kind == SUMMARY_LENGTH ? count : has_repeat(values, count);
    if (kind == SUMMARY_LEAST_RECURS || kind == SUMMARY_GREATEST_RECURS)
        return extreme_recurs(values, count, kind == SUMMARY_LEAST_RECURS ? -1 : 1);
    if (kind == SUMMARY_FIRST || kind == SUMMARY_LAST)
        return count ? values[kind == SUMMARY_FIRST ? 0 : count - 1] : NAN;
    Amount result = kind == SUMMARY_LEAST || kind == SUMMARY_GREATEST ? NAN : 0;
    for (size_t i = 0; i < count; i++) {
        if (kind == SUMMARY_LEAST || kind == SUMMARY_GREATEST)
            result = (kind == SUMMARY_LEAST ? fminl : fmaxl)(result, values[i]);
        else if (kind == SUMMARY_ASCENDS)
            result += i && values[i] < values[i - 1];
        else
            result += kind == SUMMARY_SUM ? values[i] : values[i] == summary.counted;
    }
    return kind == SUMMARY_ASCENDS ? result == 0 : result;
}

/* Fills `values`. False if the input is not one to compare. */
static bool read_values(Measuring *measuring, Str input, Trace *trace) {
    const InputFormat *format = measuring->format;
    Error invalid;
    if (!input_trace(format, input, &(Rank){0}, trace, &invalid))
        return false;
    for (size_t i = 0; i < format->fields.count; i++)
        measuring->values[i].count = 0;
    for (size_t i = 0; i < trace->count; i++) {
        const Decision *decision = &trace->items[i];
        const Field *field = &format->fields.items[decision->field];
        if (measuring->cases && field->op > measuring->cases && decision->path.at[1])
            return false;
        if (decision->role != ROLE_VALUE && decision->role != ROLE_LETTER)
            continue;
        const bool chosen = decision->role == ROLE_VALUE && field->choices.count;
        const Wide units = chosen ? field->choices.items[decision->code] : decision->code;
        ARENA_PUSH(measuring->arena, &measuring->values[decision->field],
                   (Amount)units / (Amount)power_of_ten(field->places));
    }
    return true;
}

static Amount answer_amount(Str answer) {
    Decimal decimal;
    return decimal_parse(str_trim(answer), &decimal)
               ? (Amount)decimal.units / (Amount)power_of_ten(decimal.places)
               : NAN;
}

static void measure_inputs(Measuring *measuring, const Observation *observations, size_t count,
                           bool failed) {
    Measures *measures = &measuring->measures;
    Trace trace = {0};
    for (size_t i = 0; i < count; i++) {
        if (observations[i].failed != failed ||
            !read_values(measuring, observations[i].input, &trace))
            continue;
        Measure *measure = measures->list.items;
        for (size_t k = 0; k < measuring->summaries.count; k++, measure++) {
            const FieldSummary summary = measuring->summaries.items[k];
            measure->values[measures->count] = summarise(summary, measuring->values[summary.field]);
        }
        measure->values[measures->count++] = answer_amount(observations[i].answer);
    }
    free(trace.items);
}

static Amount *add_measure(Measuring *measuring, Measure measure) {
    measure.values = ARENA_NEW(measuring->arena, Amount, measuring->measures.count + 1);
    ARENA_PUSH(measuring->arena, &measuring->measures.list, measure);
    return measure.values;
}

static void add_pair(Measuring *measuring, Measure a, Measure b) {
    static const char *const forms[][3] = {{"", " + ", ""},     {"", " - ", ""},
                                           {"", " * ", ""},     {"min(", ", ", ")"},
                                           {"max(", ", ", ")"}, {"abs(", " - ", ")"}};
    const size_t count = measuring->measures.count;
    if ((measuring->measures.list.count + COUNT_OF(forms)) * count > MOST_AMOUNTS)
        return;
    Amount *values[COUNT_OF(forms)];
    for (size_t k = 0; k < COUNT_OF(forms); k++) {
        const char *name = arena_printf(measuring->arena, "%s%s%s%s%s", forms[k][0], a.name,
                                        forms[k][1], b.name, forms[k][2]);
        values[k] = add_measure(measuring, (Measure){.name = name, .cost = *forms[k][0] ? 3 : 2});
    }
    for (size_t i = 0; i < count; i++) {
        const Amount x = a.values[i], y = b.values[i];
        const Amount results[] = {x + y, x - y, x * y, MIN(x, y), MAX(x, y), fabsl(x - y)};
        for (size_t k = 0; k < COUNT_OF(forms); k++)
            values[k][i] = results[k];
    }
}

/* Three or more single values are also measured as a list. */
static void add_group(Measuring *measuring, const Measure *scalars, size_t count,
                      const char *names) {
    Arena *arena = measuring->arena;
    const struct {
        SummaryKind kind;
        Measure measure;
    } group[] = {
        {SUMMARY_REPEATS,
         {MEASURE_FLAG, .cost = 1, .if_set = message_new(arena, "two of %s are equal", names),
          .if_clear = message_new(arena, "%s all differ", names)}},
        {SUMMARY_LEAST_RECURS, recurrence(arena, SUMMARY_LEAST_RECURS, names)},
        {SUMMARY_GREATEST_RECURS, recurrence(arena, SUMMARY_GREATEST_RECURS, names)},
        {SUMMARY_LEAST,
         {.name = arena_printf(arena, "min(%s)", names), .cost = 3, .is_basic = true}},
        {SUMMARY_GREATEST,
         {.name = arena_printf(arena, "max(%s)", names), .cost = 3, .is_basic = true}},
    };
    for (size_t k = 0; k < COUNT_OF(group); k++) {
        Amount *values = add_measure(measuring, group[k].measure);
        for (size_t i = 0; i < measuring->measures.count; i++) {
            Amount row[MOST_PAIRED];
            for (size_t at = 0; at < count; at++)
                row[at] = scalars[at].values[i];
            values[i] =
                summarise((FieldSummary){.kind = group[k].kind}, (Amounts){row, count, count});
        }
    }
}

static bool varies(const Amount *values, size_t count) {
    for (size_t i = 1; i < count; i++)
        if (values[i] != values[0])
            return true;
    return false;
}

static void combine_scalars(Measuring *measuring) {
    Measure scalars[MOST_PAIRED];
    size_t count = 0;
    Buf names = {0};
    for (size_t i = 0; i < measuring->summaries.count && count < MOST_PAIRED; i++) {
        const Measure measure = measuring->measures.list.items[i];
        if (!measure.is_scalar || !varies(measure.values, measuring->measures.count))
            continue;
        buf_printf(&names, "%s%s", count ? ", " : "", measure.name);
        scalars[count++] = measure;
    }
    if (count > 2)
        add_group(measuring, scalars, count, names.data);
    buf_free(&names);
    for (size_t a = 0; a < count; a++)
        for (size_t b = a + 1; b < count; b++)
            add_pair(measuring, scalars[a], scalars[b]);
}

static void find_shared_bytes(bool *shared, const Observation *observations, size_t count) {
    for (int byte = 0; byte < 256; byte++) {
        shared[byte] = true;
        for (size_t i = 0; i < count && shared[byte]; i++)
            shared[byte] = !observations[i].failed ||
                           memchr(observations[i].input.data, byte, observations[i].input.len);
    }
}

Measures measures_take(Arena *arena, const InputFormat *format, const Observation *observations,
                       size_t count, bool one_case) {
    Measuring measuring = {arena, format, .cases = one_case ? find_cases(format) : 0};
    Measures *measures = &measuring.measures;
    if (one_case && !measuring.cases)
        return *measures;
    find_shared_bytes(measuring.shared_bytes, observations, count);
    for (unsigned id = 0; id < format->fields.count; id++)
        plan_field(&measuring, id);
    ARENA_PUSH(arena, &measures->list, (Measure){.name = "answer", .cost = 2, .is_basic = true});
    count = MIN(count, MOST_AMOUNTS / measures->list.count);
    for (size_t i = 0; i < measures->list.count; i++)
        measures->list.items[i].values = ARENA_NEW(arena, Amount, count + 1);
    measure_inputs(&measuring, observations, count, true);
    measures->failing = measures->count;
    measure_inputs(&measuring, observations, count, false);
    combine_scalars(&measuring);
    return *measures;
}
