/* The walk over lines and repeats. It tests the requirements, and makes a rejected repetition again
 * if the chooser wishes. */
#include "input_format/walk.h"

#include "input_format/graph.h"
#include "input_format/walk_field.h"

static bool test_conditions(InputWalk *walk, unsigned op) {
    Truth truth;
    for (size_t i = 0; i < walk->format->requirements.count; i++) {
        const Condition *condition = walk->format->requirements.items[i];
        const Formula *formula = condition->formula;
        if (condition->after != op)
            continue;
        if (!formula_truth(formula, &walk->context, &truth, walk->error))
            return false;
        if (truth == TRUTH_NO)
            return walk_reject(walk, causes_of(walk->format, formula_fields(formula)),
                               "`%.200s` does not hold", formula->text);
    }
    if (!walk->probe || walk->probe->after != op)
        return true;
    if (!formula_truth(walk->probe->formula, &walk->context, &truth, walk->error))
        return false;
    walk->truth = walk->probe->quantifier == ON_ANY_REPETITION ? truth_or(walk->truth, truth)
                                                               : truth_and(walk->truth, truth);
    return true;
}

static inline bool meets_requirements(InputWalk *walk, unsigned op) {
    return !(walk->tested_ops >> op % 64 & 1) || test_conditions(walk, op);
}

static bool end_line(InputWalk *walk) {
    if (!walk->out)
        return walk->chooser->end_line(walk);
    buf_putc(walk->out, '\n');
    return true;
}

static bool run_repeat(InputWalk *walk, unsigned at);

static bool run_body(InputWalk *walk, unsigned repeat, size_t repetition, size_t count) {
    const Op *ops = walk->format->ops.items;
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
static bool avoids_closing_line(InputWalk *walk, const Op *repeat, size_t start) {
    if (!walk->out || !repeat->until.count ||
        !line_is(str_slice(buf_str(walk->out), start, SIZE_MAX), repeat->until))
        return true;
    return walk_reject(walk, ~(FieldSet)0 << repeat->field, "a case looks like the closing line");
}

static bool is_new_row(InputWalk *walk, const Op *repeat, size_t repetition) {
    if (!repeat->distinct)
        return true;
    Wide values[MOST_FIELDS];
    size_t count = 0;
    for (FieldSet fields = repeat->distinct; fields; fields &= fields - 1) {
        const Series *series = &walk->series[__builtin_ctzll(fields)];
        values[count++] = series->entries.items[series->entries.count - 1].value;
    }
    Series *rows = &walk->rows[walk->depth - 1];
    series_truncate(rows, repetition);
    return series_insert(rows, text_key((Str){(const char *)values, count * sizeof *values})) ||
           walk_reject(walk, causes_of(walk->format, repeat->distinct),
                       "these values have occurred together before");
}

/* Counts a rejection against the blamed fields inside the repeat, or forgets those counts. */
static void count_rejections(InputWalk *walk, unsigned repeat, bool rejected) {
    const unsigned end = walk->format->ops.items[repeat].end;
    for (unsigned i = walk->format->ops.items[repeat].field + 1;
         i < walk->format->fields.count && walk->context.fields[i].op <= end; i++) {
        if (!rejected)
            walk->rejections[i] = 0;
        else if (walk->blame & field_bit(i) && walk->rejections[i] < UINT16_MAX)
            walk->rejections[i]++;
    }
}

/* Takes back the text from `start` on. */
static void take_back(InputWalk *walk, size_t start) {
    if (walk->out)
        buf_truncate(walk->out, start);
    for (FieldSet fields = walk->format->unique; fields; fields &= fields - 1) {
        Series *taken = &walk->taken[__builtin_ctzll(fields)];
        size_t count = taken->entries.count;
        while (count && taken->entries.items[count - 1].at >= start)
            count--;
        series_truncate(taken, count);
    }
}

/* One repetition, made again for as long as the chooser wishes. Series need no undoing: each value
 * cuts its own back to its position. */
static bool run_repetition(InputWalk *walk, unsigned repeat, size_t repetition, size_t count) {
    const size_t start = walk->out ? walk->out->len : 0, repetitions = walk->repetitions;
    const Rank rank = walk->rank;
    for (unsigned attempts = 1;; attempts++) {
        if (run_body(walk, repeat, repetition, count) &&
            avoids_closing_line(walk, &walk->format->ops.items[repeat], start) &&
            is_new_row(walk, &walk->format->ops.items[repeat], repetition)) {
            if (attempts > 1)
                count_rejections(walk, repeat, false);
            return true;
        }
        if (walk->failure != WALK_REJECTED || !walk->chooser->retry ||
            !walk->chooser->retry(walk, repetition, attempts))
            return false;
        count_rejections(walk, repeat, true);
        take_back(walk, start);
        walk->failure = WALK_FAILED;
        walk->rank = rank;
        walk->repetitions = repetitions;
    }
}

/* Runs the repetitions, and leaves how many there were in `*count`. */
static bool run_repetitions(InputWalk *walk, unsigned at, size_t least, size_t *count) {
    const Op *repeat = &walk->format->ops.items[at];
    const bool reads_on = repeat->open && walk->chooser->more;
    walk_enter(walk, repeat->open ? field_bit(repeat->field) : formula_fields(repeat->count.most));
    bool valid = true;
    size_t done = 0;
    for (; valid && done < *count; done++) {
        if (reads_on && !walk->chooser->more(walk, repeat, done < least))
            break;
        valid = run_repetition(walk, at, done, *count);
    }
    walk_leave(walk);
    *count = done;
    for (unsigned i = repeat->field; valid && i < walk->format->fields.count; i++) {
        const Field *field = &walk->context.fields[i];
        if (field->repeat == at && field->kind != FIELD_INDEX && !field->count)
            valid = walk_close_series(walk, i, done);
    }
    return valid;
}

static bool close_open_repeat(InputWalk *walk, const Op *repeat) {
    if (!walk->out)
        return walk->chooser->end_open(walk, repeat);
    if (repeat->in_line && repeat->until.count) {
        const bool follows = walk->out->len && walk->out->data[walk->out->len - 1] != '\n';
        buf_printf(walk->out, "%s%s", follows ? " " : "", repeat->until.items[0]);
        return true;
    }
    for (size_t i = 0; i < repeat->until.count; i++) {
        buf_puts(walk->out, repeat->until.items[i]);
        buf_putc(walk->out, i + 1 < repeat->until.count ? ' ' : '\n');
    }
    return true;
}

static bool run_open_repeat(InputWalk *walk, unsigned at) {
    const Op *repeat = &walk->format->ops.items[at];
    const Field *index = &walk->context.fields[repeat->field];
    ChoicePoint point = {.field = index, .id = repeat->field, .role = ROLE_COUNT, .count = 1};
    if (!range_span(repeat->count, 0, &walk->context, &point.codes, walk->error))
        return false;
    point.codes = span_meet(point.codes, (Span){0, MOST_VALUES});
    if (point.codes.least > point.codes.most)
        return walk_reject(walk, index->causes, "no count lies in `%.200s`",
                           repeat->count.most->text);
    /* A reader learns the count last, but its place in the trace is here. */
    const size_t decision = walk->trace ? walk->trace->count : 0;
    Wide most = point.codes.most;
    if (walk->chooser->more && walk->trace)
        walk_record(walk, &point, most);
    if (!walk->chooser->more && !walk_choose(walk, &point, &most))
        return false;
    size_t count = (size_t)most;
    if (!run_repetitions(walk, at, (size_t)point.codes.least, &count))
        return false;
    if (count < point.codes.least)
        return walk_reject(walk, 0,
                           repeat->in_line ? N_("expected %.200s values, found %zu")
                                           : N_("expected %.200s cases, found %zu"),
                           repeat->count.most->text, count);
    if (walk->trace)
        walk->trace->items[decision].code = count;
    return close_open_repeat(walk, repeat);
}

static bool run_edges(InputWalk *walk, unsigned at, Wide edges) {
    const Op *repeat = &walk->format->ops.items[at];
    const Graph *graph = repeat->graph;
    const FieldSet causes = walk->context.fields[repeat->field].causes;
    Wide vertices;
    if (!walk_count(walk, graph->vertices, &vertices) || !walk_has_room(walk, vertices))
        return false;
    edges -= graph->tree;
    if (!span_has(graph_edge_counts(graph, vertices), edges))
        return walk_reject(walk, causes, "no such graph has %zu vertices and %zu edges",
                           (size_t)vertices, (size_t)MAX(edges, 0));
    size_t count = (size_t)edges;
    if ((walk->chooser->begin_edges &&
         !walk->chooser->begin_edges(walk, repeat, (size_t)vertices, count)) ||
        !run_repetitions(walk, at, count, &count))
        return false;
    if (walk->chooser->edges_are_sound && !graph->directed)
        return true;
    const Series *ends = &walk->series[repeat->field + 1];
    const char *fault = graph_fault(graph, (size_t)vertices, &ends[0], &ends[1], &walk->mark);
    return !fault ||
           walk_reject(walk, causes | field_bit(repeat->field + 1), "%p", &(Message){fault});
}

static bool run_repeat(InputWalk *walk, unsigned at) {
    const Op *repeat = &walk->format->ops.items[at];
    if (repeat->open)
        return run_open_repeat(walk, at);
    Wide stated;
    if (!walk_count(walk, repeat->count.most, &stated) || !walk_has_room(walk, stated))
        return false;
    size_t count = (size_t)stated;
    return repeat->graph ? run_edges(walk, at, stated) : run_repetitions(walk, at, count, &count);
}

bool walk_run(InputWalk *walk) {
    walk->context = (FormulaContext){
        walk->format->fields.items, walk->series,
        walk->out ? (const char **)&walk->out->data : &walk->input.data, walk->answer};
    walk->failure = WALK_FAILED;
    walk->truth =
        walk->probe && walk->probe->quantifier == ON_ANY_REPETITION ? TRUTH_NO : TRUTH_YES;
    walk->kept = walk->format->kept | (walk->probe ? walk->probe->formula->series : 0);
    walk->tested_ops = walk->probe ? UINT64_C(1) << walk->probe->after % 64 : 0;
    for (size_t i = 0; i < walk->format->requirements.count; i++)
        walk->tested_ops |= UINT64_C(1) << walk->format->requirements.items[i]->after % 64;
    walk->rank = (Rank){0};
    walk->repetitions = 0;
    take_back(walk, 0);
    if (walk->trace)
        walk->trace->count = 0;
    size_t once = 1;
    return walk_has_room(walk, 0) && run_repetitions(walk, 0, once, &once) &&
           walk_has_room(walk, 0);
}

void walk_free(InputWalk *walk) {
    for (size_t i = 0; i < walk->format->fields.count; i++) {
        series_free(&walk->series[i]);
        series_free(&walk->matrices[i]);
        series_free(&walk->taken[i]);
    }
    for (size_t i = 0; i < MOST_DEPTH; i++)
        series_free(&walk->rows[i]);
}
