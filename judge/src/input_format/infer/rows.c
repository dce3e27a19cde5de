#include "input_format/infer/rows.h"

#include "input_format/graph.h"
#include "input_format/infer/series_facts.h"

typedef struct {
    const InputColumn *from, *to, *vertices;
    const InputColumn *count; /* of the edges; NULL for a tree */
} EdgeColumns;

/* Whether the edges of each test are such a graph. */
static bool all_are(EdgeColumns edges, const Graph *graph) {
    ColumnCursor cursor = {.column = edges.vertices};
    for (size_t start = 0, end; start < edges.from->seen.count; start = end) {
        end = series_end(edges.from, start);
        const Wide vertices = cursor_value(&cursor, edges.from->seen.items[start].extent);
        const Span range = {graph->first, vertices - 1 + graph->first};
        if (!span_has(graph_edge_counts(graph, vertices), end - start))
            return false;
        AUTO(series_free) Series from = {0}, to = {0};
        for (size_t i = start; i < end; i++) {
            if (!span_has(range, edges.from->values[i]) || !span_has(range, edges.to->values[i]))
                return false;
            series_add(&from, (SeriesItem){.value = edges.from->values[i]});
            series_add(&to, (SeriesItem){.value = edges.to->values[i]});
        }
        size_t mark;
        if (graph_fault(graph, (size_t)vertices, &from, &to, &mark))
            return false;
    }
    /* A test without edges has no series. */
    ColumnCursor other = {.column = edges.vertices};
    for (size_t i = 0; edges.count && i < edges.count->seen.count; i++) {
        const Wide vertices = edges.vertices->id.step == edges.count->id.step
                                  ? edges.vertices->values[i]
                                  : cursor_value(&other, edges.count->seen.items[i].extent);
        if (!edges.count->values[i] && !span_has(graph_edge_counts(graph, vertices), 0))
            return false;
    }
    return true;
}

/* Whether the last vertex is an end in some test, which a chance bound seldom is. */
static bool reaches_last_vertex(EdgeColumns edges, int64_t first) {
    ColumnCursor cursor = {.column = edges.vertices};
    for (size_t i = 0; i < edges.from->seen.count; i++)
        if (MAX(edges.from->values[i], edges.to->values[i]) ==
            cursor_value(&cursor, edges.from->seen.items[i].extent) - 1 + first)
            return true;
    return false;
}

/* Sets one of the graph's flags to `value` if the edges of each test allow that. */
static void try_flag(EdgeColumns edges, Graph *graph, bool *flag, bool value) {
    *flag = value;
    if (!all_are(edges, graph))
        *flag = !value;
}

/* Starts from any graph at all, and takes on each restriction that the tests keep to. */
static bool narrow_graph(EdgeColumns edges, Graph *graph) {
    graph->directed = graph->parallel = graph->loops = true;
    if (!all_are(edges, graph))
        return false;
    try_flag(edges, graph, &graph->loops, false);
    try_flag(edges, graph, &graph->parallel, false);
    try_flag(edges, graph, &graph->connected, true);
    if (!graph->loops)
        try_flag(edges, graph, &graph->acyclic, true);
    if (!graph->parallel)
        try_flag(edges, graph, &graph->directed, false);
    /* With no restriction but the range of its ends, it need be no graph. */
    return !graph->parallel || graph->connected || graph->acyclic;
}

static bool settle_graph(EdgeColumns edges, RowFacts *facts) {
    Graph graph = {.first = MIN(edges.from->span.least, edges.to->span.least) > 0};
    graph.tree = graph.connected = graph.acyclic = !edges.count;
    if (edges.vertices->span.most > MOST_VALUES || edges.vertices->span.least < 1 ||
        !reaches_last_vertex(edges, graph.first) ||
        !(graph.tree ? all_are(edges, &graph) : narrow_graph(edges, &graph)))
        return false;
    *facts = (RowFacts){edges.vertices, .graph = graph};
    return true;
}

static void find_graph(Inference *inference, int repeat) {
    enum { FEWEST_EDGES = 4 };
    const LayoutStep *step = &inference->layout.steps[repeat];
    if (step->kind != STEP_REPEAT || step->count.kind != COUNT_VALUE || step->count.offset > 0 ||
        step[1].kind != STEP_SINGLES || step[1].head < 2)
        return;
    InputColumn *from = column_at(inference, (SlotId){repeat + 1, 0}), *to = from + 1;
    const InputColumn *count = column_at(inference, step->count.a);
    if (!is_integer(from) || !is_integer(to) || from->is_count || to->is_count ||
        from->seen.count < FEWEST_EDGES)
        return;
    /* In a mapping, each value has one partner; a graph would allow it more. */
    if (!step->count.offset &&
        (columns_are_distinct(inference, from, 1) || columns_are_distinct(inference, to, 1)))
        return;
    for (InputColumn *vertices = inference->columns; vertices < from; vertices++) {
        const EdgeColumns edges = {from, to, vertices, step->count.offset ? NULL : count};
        if (is_integer(vertices) && column_sees(inference, from, vertices) &&
            (edges.count ? vertices->id.step <= count->id.step : vertices == count) &&
            settle_graph(edges, &inference->rows[repeat])) {
            vertices->is_count = from->is_vertex = to->is_vertex = true;
            return;
        }
    }
}

void rows_find_graphs(Inference *inference) {
    for (int i = 0; i < inference->layout.count; i++)
        find_graph(inference, i);
}

static void find_distinct(Inference *inference, int repeat) {
    const LayoutStep *line = &inference->layout.steps[repeat + 1];
    const InputColumn *first = column_at(inference, (SlotId){repeat + 1, 0});
    if (inference->rows[repeat].vertices || line->kind != STEP_SINGLES || !first ||
        inference->lengths[repeat].most < 3)
        return;
    const char *names = first->name;
    for (size_t width = 1; width <= line->head; width++) {
        const InputColumn *last = &first[width - 1];
        if (last->distinct || last->equal || last->type == COLUMN_STRING)
            return;
        if (width == 1)
            continue;
        names = arena_printf(inference->arena, "%s %s", names, last->name);
        if (columns_are_distinct(inference, first, width)) {
            inference->rows[repeat].distinct = names;
            return;
        }
    }
}

void rows_find_distinct(Inference *inference) {
    for (int i = 0; inference->many_tests && i < inference->layout.count; i++)
        if (step_repeats(&inference->layout.steps[i]))
            find_distinct(inference, i);
}
