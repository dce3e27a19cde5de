/* The walk's control: lines, repeats and requirements. Single fields are in walk_field.c. */
#include "input_format/walk.h"

#include "base/units.h"
#include "input_format/graph.h"

bool walk_reject(Walk *walk, FieldSet blame, const char *format, ...) {
    walk->mishap = WALK_REJECTED;
    walk->blame = blame;
    if (!walk->explains)
        return false;
    va_list arguments;
    va_start(arguments, format);
    AUTO_FREE char *reason = xvasprintf(format, arguments);
    va_end(arguments);
    return fail_user(walk->error, "%s", reason);
}

bool walk_has_room(Walk *walk, Wide more) {
    const size_t bytes = walk->out ? walk->out->len : walk->input.len;
    if (MAX(walk->rank.size, walk->repetitions) + more <= MOST_VALUES && bytes <= MOST_INPUT_BYTES)
        return true;
    walk->mishap = WALK_TOO_LARGE;
    return fail_user(walk->error, "an input may have at most %s values and %s",
                     format_count(MOST_VALUES).text, format_size(MOST_INPUT_BYTES).text);
}

void walk_record(Walk *walk, const Slot *slot, Wide code) {
    VEC_PUSH(walk->trace, (Cell){code, span_clamp(slot->codes, 0), walk->path, (uint8_t)slot->id,
                                 (uint8_t)slot->role, (uint8_t)walk->depth});
}

void walk_enter(Walk *walk, FieldSet sized_by) {
    walk->sized_by[walk->depth++] = sized_by;
}

void walk_leave(Walk *walk) {
    walk->path.at[--walk->depth] = 0;
}

bool walk_count(Walk *walk, const Formula *formula, Wide *count) {
    Number number;
    if (!formula_number(formula, &walk->scene, &number, walk->error))
        return false;
    *count = MIN(number.top, MOST_MAGNITUDE);
    return (number.bottom == 1 && number.top >= 0) ||
           walk_reject(walk, causes_of(walk->grammar, formula_fields(formula)),
                       "the count `%.200s` is %s", formula->text,
                       number.top < 0 ? "negative" : "not whole");
}

static bool test_conditions(Walk *walk, unsigned op) {
    Truth truth;
    for (size_t i = 0; i < walk->grammar->requirements.count; i++) {
        const Condition *condition = walk->grammar->requirements.items[i];
        const Formula *formula = condition->formula;
        if (condition->after != op)
            continue;
        if (!formula_truth(formula, &walk->scene, &truth, walk->error))
            return false;
        if (truth == TRUTH_NO)
            return walk_reject(walk, causes_of(walk->grammar, formula_fields(formula)),
                               "`%.200s` does not hold", formula->text);
    }
    if (!walk->probe || walk->probe->after != op)
        return true;
    if (!formula_truth(walk->probe->formula, &walk->scene, &truth, walk->error))
        return false;
    walk->truth = walk->probe->quantifier == ON_ANY_REPETITION ? truth_or(walk->truth, truth)
                                                               : truth_and(walk->truth, truth);
    return true;
}

static inline bool meets_requirements(Walk *walk, unsigned op) {
    return !(walk->tested_ops >> op % 64 & 1) || test_conditions(walk, op);
}

static bool end_line(Walk *walk) {
    if (!walk->out)
        return walk->source->end_line(walk);
    buf_putc(walk->out, '\n');
    return true;
}

static bool run_repeat(Walk *walk, unsigned at);

static bool run_body(Walk *walk, unsigned repeat, size_t repetition, size_t count) {
    const Op *ops = walk->grammar->ops.items;
    walk->repetitions++;
    walk_step(walk, ops[repeat].field, repetition);
    bool valid = walk_work(walk) && meets_requirements(walk, repeat);
    for (unsigned at = repeat + 1; valid && at < ops[repeat].end; at++) {
        if (ops[at].kind == OP_NEWLINE) {
            valid = end_line(walk);
        } else if (ops[at].kind == OP_VALUE) {
            valid =
                walk_field(walk, ops[at].field, repetition, count) && meets_requirements(walk, at);
        } else {
            valid = run_repeat(walk, at) && meets_requirements(walk, ops[at].end);
            at = ops[at].end;
        }
    }
    return valid;
}

/* A repetition that starts with the closing line would be read as the end. */
static bool avoids_closing_line(Walk *walk, const Op *repeat, size_t start) {
    if (!walk->out || !repeat->until.count ||
        !line_is(str_slice(buf_str(walk->out), start, SIZE_MAX), repeat->until))
        return true;
    return walk_reject(walk, ~(FieldSet)0 << repeat->field, "a case looks like the closing line");
}

/* Counts a rejection against the blamed fields inside the repeat, or forgets those counts. */
static void note_strain(Walk *walk, unsigned repeat, bool rejected) {
    const unsigned end = walk->grammar->ops.items[repeat].end;
    for (unsigned i = walk->grammar->ops.items[repeat].field + 1;
         i < walk->grammar->fields.count && walk->scene.fields[i].op <= end; i++) {
        if (!rejected)
            walk->strain[i] = 0;
        else if (walk->blame & field_bit(i) && walk->strain[i] < UINT16_MAX)
            walk->strain[i]++;
    }
}

/* One repetition, made again for as long as the source wishes. Series need no undoing: each value
 * cuts its own back to its position. */
static bool run_repetition(Walk *walk, unsigned repeat, size_t repetition, size_t count) {
    const size_t start = walk->out ? walk->out->len : 0, repetitions = walk->repetitions;
    const Rank rank = walk->rank;
    for (unsigned attempts = 1;; attempts++) {
        if (run_body(walk, repeat, repetition, count) &&
            avoids_closing_line(walk, &walk->grammar->ops.items[repeat], start)) {
            if (attempts > 1)
                note_strain(walk, repeat, false);
            return true;
        }
        if (walk->mishap != WALK_REJECTED || !walk->source->retry ||
            !walk->source->retry(walk, repetition, attempts))
            return false;
        note_strain(walk, repeat, true);
        buf_truncate(walk->out, start);
        walk->mishap = WALK_FAILED;
        walk->rank = rank;
        walk->repetitions = repetitions;
    }
}

/* Runs the repetitions, and leaves how many there were in `*count`. */
static bool run_repetitions(Walk *walk, unsigned at, size_t least, size_t *count) {
    const Op *repeat = &walk->grammar->ops.items[at];
    const bool reads_on = repeat->open && walk->source->more;
    walk_enter(walk, repeat->open ? field_bit(repeat->field) : formula_fields(repeat->count.most));
    bool valid = true;
    size_t done = 0;
    for (; valid && done < *count; done++) {
        if (reads_on && !walk->source->more(walk, repeat, done < least))
            break;
        valid = run_repetition(walk, at, done, *count);
    }
    walk_leave(walk);
    *count = done;
    for (unsigned i = repeat->field; valid && i < walk->grammar->fields.count; i++) {
        const Field *field = &walk->scene.fields[i];
        if (field->repeat == at && field->kind != FIELD_INDEX && !field->count)
            valid = walk_close_series(walk, i, done);
    }
    return valid;
}

static bool close_open_repeat(Walk *walk, const Op *repeat) {
    if (!walk->out)
        return walk->source->end_open(walk, repeat);
    for (size_t i = 0; i < repeat->until.count; i++) {
        buf_puts(walk->out, repeat->until.items[i]);
        buf_putc(walk->out, i + 1 < repeat->until.count ? ' ' : '\n');
    }
    return true;
}

static bool run_open_repeat(Walk *walk, unsigned at) {
    const Op *repeat = &walk->grammar->ops.items[at];
    const Field *index = &walk->scene.fields[repeat->field];
    Slot slot = {.field = index, .id = repeat->field, .role = ROLE_COUNT, .count = 1};
    if (!range_span(repeat->count, 0, &walk->scene, &slot.codes, walk->error))
        return false;
    slot.codes = span_meet(slot.codes, (Span){0, MOST_VALUES});
    if (slot.codes.least > slot.codes.most)
        return walk_reject(walk, index->causes, "no count lies in `%.200s`",
                           repeat->count.most->text);
    /* A reader learns the count last, but its place in the trace is here. */
    const size_t cell = walk->trace ? walk->trace->count : 0;
    Wide most = slot.codes.most;
    if (walk->source->more && walk->trace)
        walk_record(walk, &slot, most);
    if (!walk->source->more && !walk_choose(walk, &slot, &most))
        return false;
    size_t count = (size_t)most;
    if (!run_repetitions(walk, at, (size_t)slot.codes.least, &count))
        return false;
    if (count < slot.codes.least)
        return walk_reject(walk, 0, "expected %.200s cases, found %zu", repeat->count.most->text,
                           count);
    if (walk->trace)
        walk->trace->items[cell].code = count;
    return close_open_repeat(walk, repeat);
}

static bool run_edges(Walk *walk, unsigned at, Wide edges) {
    const Op *repeat = &walk->grammar->ops.items[at];
    const Graph *graph = repeat->graph;
    const FieldSet causes = walk->scene.fields[repeat->field].causes;
    Wide vertices;
    if (!walk_count(walk, graph->vertices, &vertices) || !walk_has_room(walk, vertices))
        return false;
    edges -= graph->tree;
    if (!span_has(graph_edge_counts(graph, vertices), edges))
        return walk_reject(walk, causes, "no such graph has %zu vertices and %zu edges",
                           (size_t)vertices, (size_t)MAX(edges, 0));
    size_t count = (size_t)edges;
    if ((walk->source->begin_edges &&
         !walk->source->begin_edges(walk, repeat, (size_t)vertices, count)) ||
        !run_repetitions(walk, at, count, &count))
        return false;
    if (walk->source->edges_are_sound && !graph->directed)
        return true;
    const Series *ends = &walk->series[repeat->field + 1];
    const char *flaw = graph_flaw(graph, (size_t)vertices, &ends[0], &ends[1], &walk->mark);
    return !flaw || walk_reject(walk, causes | field_bit(repeat->field + 1), "%s", flaw);
}

static bool run_repeat(Walk *walk, unsigned at) {
    const Op *repeat = &walk->grammar->ops.items[at];
    if (repeat->open)
        return run_open_repeat(walk, at);
    Wide stated;
    if (!walk_count(walk, repeat->count.most, &stated) || !walk_has_room(walk, stated))
        return false;
    size_t count = (size_t)stated;
    return repeat->graph ? run_edges(walk, at, stated) : run_repetitions(walk, at, count, &count);
}

bool walk_run(Walk *walk) {
    walk->scene = (FormulaContext){walk->grammar->fields.items, walk->series,
                                   walk->out ? (const char **)&walk->out->data : &walk->input.data,
                                   walk->answer};
    walk->mishap = WALK_FAILED;
    walk->truth =
        walk->probe && walk->probe->quantifier == ON_ANY_REPETITION ? TRUTH_NO : TRUTH_YES;
    walk->kept = walk->grammar->kept | (walk->probe ? walk->probe->formula->series : 0);
    walk->tested_ops = walk->probe ? UINT64_C(1) << walk->probe->after % 64 : 0;
    for (size_t i = 0; i < walk->grammar->requirements.count; i++)
        walk->tested_ops |= UINT64_C(1) << walk->grammar->requirements.items[i]->after % 64;
    walk->rank = (Rank){0};
    walk->repetitions = 0;
    if (walk->out)
        buf_truncate(walk->out, 0);
    if (walk->trace)
        walk->trace->count = 0;
    size_t once = 1;
    return walk_has_room(walk, 0) && run_repetitions(walk, 0, once, &once) &&
           walk_has_room(walk, 0);
}

void walk_free(Walk *walk) {
    for (size_t i = 0; i < walk->grammar->fields.count; i++)
        series_free(&walk->series[i]);
}

int trace_compare(const Trace *a, const Trace *b) {
    for (size_t i = 0; i < MIN(a->count, b->count); i++)
        if (a->items[i].code != b->items[i].code)
            return ORDER(a->items[i].code, b->items[i].code);
    return ORDER(a->count, b->count);
}
