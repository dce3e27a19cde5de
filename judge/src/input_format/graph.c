#include "input_format/graph.h"

uint32_t *sets_new(size_t vertices) {
    uint32_t *sets = xcalloc(vertices, sizeof *sets);
    for (uint32_t i = 0; i < vertices; i++)
        sets[i] = i;
    return sets;
}

uint32_t sets_find(uint32_t *sets, uint32_t vertex) {
    while (sets[vertex] != vertex)
        vertex = sets[vertex] = sets[sets[vertex]];
    return vertex;
}

bool sets_join(uint32_t *sets, Edge edge) {
    const uint32_t a = sets_find(sets, edge.from), b = sets_find(sets, edge.to);
    sets[MAX(a, b)] = MIN(a, b);
    return a != b;
}

static bool is_forest(const Graph *graph) {
    return graph->acyclic && !graph->directed;
}

/* The most edges that are no loops and all differ. */
static Wide most_simple_edges(const Graph *graph, Wide vertices) {
    const Wide spanning = MAX(vertices - 1, 0), pairs = vertices * spanning / 2;
    return is_forest(graph) ? spanning : graph->directed && !graph->acyclic ? 2 * pairs : pairs;
}

Span graph_edge_counts(const Graph *graph, Wide vertices) {
    const Wide different = most_simple_edges(graph, vertices) + (graph->loops ? vertices : 0);
    return (Span){graph->connected ? MAX(vertices - 1, 0) : 0,
                  graph->parallel && different ? MOST_VALUES : different};
}

/* The same for an edge and its reverse, unless they count as two. */
static Wide edge_key(Edge edge, size_t vertices, bool directed) {
    const bool turn = !directed && edge.from > edge.to;
    return turn ? edge.to * vertices + edge.from : edge.from * vertices + edge.to;
}

static void expect_edges(Series *keys, size_t vertices, size_t count) {
    series_expect(keys, (Span){0, vertices * vertices}, count);
}

/* Takes off, for as long as there is one, a vertex that no edge enters. */
static bool has_directed_cycle(size_t vertices, const Edge *edges, size_t count) {
    AUTO_FREE uint32_t *entering = xcalloc(vertices, sizeof *entering);
    AUTO_FREE uint32_t *first = xcalloc(vertices, sizeof *first); /* lists of edges, from 1 */
    AUTO_FREE uint32_t *next = xcalloc(count + 1, sizeof *next);
    AUTO_FREE uint32_t *loose = xcalloc(vertices, sizeof *loose);
    for (uint32_t i = 0; i < count; i++) {
        entering[edges[i].to]++;
        next[i + 1] = first[edges[i].from];
        first[edges[i].from] = i + 1;
    }
    size_t found = 0;
    for (uint32_t vertex = 0; vertex < vertices; vertex++)
        if (!entering[vertex])
            loose[found++] = vertex;
    for (size_t done = 0; done < found; done++)
        for (uint32_t i = first[loose[done]]; i; i = next[i])
            if (!--entering[edges[i - 1].to])
                loose[found++] = edges[i - 1].to;
    return found < vertices;
}

const char *graph_fault(const Graph *graph, size_t vertices, const Series *from, const Series *to,
                        size_t *mark) {
    const size_t count = from->entries.count;
    AUTO_FREE Edge *edges = xcalloc(count, sizeof *edges);
    AUTO_FREE uint32_t *sets = graph->connected || is_forest(graph) ? sets_new(vertices) : NULL;
    AUTO(series_free) Series seen = {0};
    expect_edges(&seen, vertices, count);
    for (size_t i = 0; i < count; i++)
        edges[i] = (Edge){(uint32_t)(from->entries.items[i].value - graph->first),
                          (uint32_t)(to->entries.items[i].value - graph->first)};
    size_t joins = 0;
    for (size_t i = 0; i < count; i++) {
        const Edge edge = edges[i], coming = edges[MIN(i + FORESIGHT, count - 1)];
        series_foresee(&seen, edge_key(coming, vertices, graph->directed));
        *mark = from->entries.items[i].at;
        if (edge.from == edge.to && !graph->loops)
            return N_("this edge joins a vertex to itself");
        joins += sets && sets_join(sets, edge);
        if (is_forest(graph) && joins <= i)
            return N_("this edge closes a cycle");
        if (!is_forest(graph) && !graph->parallel &&
            !series_insert(&seen, edge_key(edge, vertices, graph->directed)))
            return N_("this edge was given before");
    }
    if (graph->connected && joins + 1 < vertices)
        return N_("the graph is not connected");
    const bool cyclic =
        graph->acyclic && graph->directed && has_directed_cycle(vertices, edges, count);
    return cyclic ? N_("the graph has a cycle") : NULL;
}

static uint32_t draw_parent(uint32_t vertex, Shape shape, Rng *rng) {
    enum { NEARBY = 8 };
    switch (shape) {
    case SHAPE_PATH:
        return vertex - 1;
    case SHAPE_STAR:
        return 0;
    case SHAPE_BINARY:
        return (vertex - 1) / 2;
    case SHAPE_VARIED: /* deep, with short branches */
        return vertex - 1 - (uint32_t)rng_below(rng, MIN(vertex, NEARBY));
    default:
        return (uint32_t)rng_below(rng, vertex);
    }
}

/* It may be a loop. */
static Edge draw_edge(size_t vertices, bool both_ways, Rng *rng) {
    const uint32_t a = (uint32_t)rng_below(rng, vertices);
    const uint32_t b = (uint32_t)rng_below(rng, vertices);
    return both_ways ? (Edge){a, b} : (Edge){MIN(a, b), MAX(a, b)};
}

/* Adds edges that are not there yet, until there are `count`. Without `both_ways` they lead from a
 * lower vertex to a higher one. */
static void add_edges(Edge *edges, size_t done, size_t count, size_t vertices, bool both_ways,
                      Rng *rng) {
    AUTO(series_free) Series seen = {0};
    expect_edges(&seen, vertices, count);
    for (size_t i = 0; i < done; i++)
        series_add(&seen, (SeriesItem){.value = edge_key(edges[i], vertices, both_ways)});
    size_t open = vertices * (vertices - 1) / (both_ways ? 1 : 2) - done;
    /* Where most pairs are needed, each in turn gets its fair chance. */
    const bool dense = 2 * (count - done) > open;
    for (uint32_t a = 0; dense && a < vertices; a++)
        for (uint32_t b = both_ways ? 0 : a; b < vertices; b++)
            if (a != b && !series_has(&seen, edge_key((Edge){a, b}, vertices, both_ways)) &&
                rng_below(rng, open--) < count - done)
                edges[done++] = (Edge){a, b};
    for (Rng ahead = rng_after(*rng, UINT64_C(2) * FORESIGHT); done < count;) {
        series_foresee(&seen,
                       edge_key(draw_edge(vertices, both_ways, &ahead), vertices, both_ways));
        const Edge edge = draw_edge(vertices, both_ways, rng);
        if (edge.from != edge.to && series_insert(&seen, edge_key(edge, vertices, both_ways)))
            edges[done++] = edge;
    }
}

/* How many of the edges are no loops and all differ: about three in four of those that are free. */
static size_t draw_simple_count(const Graph *graph, size_t vertices, size_t count, size_t spanning,
                                Rng *rng) {
    if (!graph->parallel && !graph->loops)
        return count;
    const size_t spare = count - MIN(count, MAX(spanning, 1));
    size_t odd = rng_below(rng, (spare + 1) / 2 + 1);
    odd = graph->parallel ? odd : MIN(odd, vertices);
    return (size_t)MIN((Wide)(count - odd), most_simple_edges(graph, vertices));
}

/* Fills up with loops and with copies of earlier edges, as far as the graph allows each. */
static void add_odd_edges(const Graph *graph, Edge *edges, size_t done, size_t count,
                          size_t vertices, Rng *rng) {
    for (size_t next = done < count ? rng_below(rng, vertices) : 0; done < count; done++) {
        if (graph->parallel && done && (!graph->loops || rng_below(rng, 2))) {
            edges[done] = edges[rng_below(rng, done)];
        } else {
            const uint32_t vertex = (uint32_t)(next++ % vertices);
            edges[done] = (Edge){vertex, vertex};
        }
    }
}

/* Vertex 0 stays, since problems like to start there, unless that would make it always a source. */
static void relabel(const Graph *graph, Edge *edges, size_t count, size_t vertices, Rng *rng) {
    AUTO_FREE uint32_t *labels = sets_new(vertices);
    const size_t kept = graph->connected && vertices;
    SHUFFLE(labels + kept, vertices - kept, rng);
    for (size_t i = 0; i < count; i++)
        edges[i] = (Edge){labels[edges[i].from], labels[edges[i].to]};
}

Edge *graph_draw(const Graph *graph, size_t vertices, size_t count, Shape shape, Rng *rng) {
    const size_t spanning = (graph->connected || is_forest(graph)) && count ? vertices - 1 : 0;
    Edge *edges = xcalloc(MAX(count, spanning), sizeof *edges);
    if (shape == SHAPE_VARIED)
        shape = (Shape)rng_below(rng, SHAPE_BINARY + 1);
    for (uint32_t i = 0; i < spanning; i++)
        edges[i] = (Edge){draw_parent(i + 1, shape, rng), i + 1};
    const size_t simple = draw_simple_count(graph, vertices, count, spanning, rng);
    if (simple > spanning)
        add_edges(edges, spanning, simple, vertices, graph->directed && !graph->acyclic, rng);
    add_odd_edges(graph, edges, simple, count, vertices, rng);
    SHUFFLE(edges, MAX(count, spanning), rng);
    if (graph->connected || graph->acyclic)
        relabel(graph, edges, count, vertices, rng);
    for (size_t i = 0; i < count && !graph->directed; i++)
        if (rng_below(rng, 2))
            edges[i] = (Edge){edges[i].to, edges[i].from};
    return edges;
}
