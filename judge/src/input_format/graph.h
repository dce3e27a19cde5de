/* Trees and graphs: which are valid, and random ones. Vertices count from 0 here. */
#pragma once

#include "input_format/declaration.h"
#include "input_format/series.h"

typedef struct {
    uint32_t from, to;
} Edge;

/* How many edges such a graph can have. */
Span graph_edge_counts(const Graph *graph, Wide vertices);
/* The id of what is wrong with edges whose count and ends are in range, or NULL. Where one edge is
 * at fault, `*mark` gets its place in the input. */
const char *graph_fault(const Graph *graph, size_t vertices, const Series *from, const Series *to,
                        size_t *mark);
/* `count` must be a possible one. On the heap. */
Edge *graph_draw(const Graph *graph, size_t vertices, size_t count, Shape shape, Rng *rng);

/* Disjoint sets of vertices, on the heap; each starts alone. */
uint32_t *sets_new(size_t vertices);
/* The least vertex of its set. */
uint32_t sets_find(uint32_t *sets, uint32_t vertex);
/* False if the ends were in one set already. */
bool sets_join(uint32_t *sets, Edge edge);
