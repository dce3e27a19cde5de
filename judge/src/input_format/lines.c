/* `lines` to ops. Each name is declared where it is read, so it sees only what comes before. */
#include "input_format/formula/formula.h"
#include "input_format/formula/scanner.h"

typedef struct {
    Arena *arena;
    InputFormat *grammar;
    const Yaml *values;
    unsigned repeat, depth; /* the op of the repeat that is being filled, and how deep it is */
    Error *error;
} Builder;

static bool parse_lines(Builder *builder, const Yaml *lines);

static unsigned add_op(const Builder *builder, Op op) {
    ARENA_PUSH(builder->arena, &builder->grammar->ops, op);
    return (unsigned)builder->grammar->ops.count - 1;
}

static Scope next_scope(const Builder *builder) {
    return (Scope){.arena = builder->arena,
                   .grammar = builder->grammar,
                   .op = (unsigned)builder->grammar->ops.count};
}

static unsigned last_field(const Builder *builder) {
    return (unsigned)builder->grammar->fields.count - 1;
}

/* The text inside the brackets at `*at`, which moves past them. NULL if they do not close. */
static const char *take_bracketed(Arena *arena, const char **at) {
    const char *start = *at + 1;
    for (size_t open = 0; **at; ++*at) {
        open += **at == '[';
        if (**at == ']' && !--open)
            return arena_copy(arena, start, (size_t)((*at)++ - start));
    }
    return NULL;
}

/* The ends of an edge lie among the vertices, whatever `values` adds to that. */
static bool bound_by_vertices(const Builder *builder, const Graph *graph, Field *field) {
    if (field->count)
        return fail_at(builder->error, field->place, "an edge starts with its two ends, as `u v`");
    const char *text =
        arena_printf(builder->arena, graph->first ? "1..%s" : "0..(%s) - 1", graph->vertices->text);
    const Yaml range = {.kind = YAML_SCALAR, .place = graph->vertices->place, .text = text};
    builder->grammar->kept |= field_bit(last_field(builder));
    return field_declare(builder->arena, builder->grammar, field, &range, builder->error);
}

static bool declare(const Builder *builder, Field *field) {
    const Op *repeat = &builder->grammar->ops.items[builder->repeat];
    const bool is_end = field_is_vertex(builder->grammar, field);
    const Yaml *node = yaml_get(builder->values, field->name);
    if (is_end && !bound_by_vertices(builder, repeat->graph, field))
        return false;
    if (!node)
        return is_end || fail_at(builder->error, field->place,
                                 "`%s` has no entry in `values`; add one such as `%s: 1..100`",
                                 field->name, field->name);
    return field_declare(builder->arena, builder->grammar, field, node, builder->error);
}

/* Reads the `name` or `name[count]` at `*at`. */
static const Field *parse_value(const Builder *builder, const char **at, Place place) {
    const char *start = *at, *name = arena_copy(builder->arena, start, name_length(start));
    *at += strlen(name);
    const char *count = **at == '[' ? take_bracketed(builder->arena, at) : "";
    if (!name[0] || !count || (**at && after_blanks(*at) == *at)) {
        fail_at(builder->error, place,
                "expected names between spaces, such as `n m` or `a[n]`, found `%.80s`%s", start,
                **at == '[' ? "; for a grid, put one row in a `repeat`" : "");
        return NULL;
    }
    const Scope scope = next_scope(builder);
    const bool is_array = (*at)[-1] == ']';
    const Formula *formula = is_array ? formula_parse(&scope, count, place, builder->error) : NULL;
    Field *field = formula || !is_array
                       ? field_add(builder->arena, builder->grammar, name, place, builder->error)
                       : NULL;
    if (!field)
        return NULL;
    field->repeat = builder->repeat;
    field->count = formula;
    add_op(builder, (Op){.kind = OP_VALUE, .field = last_field(builder)});
    return declare(builder, field) ? field : NULL;
}

static bool parse_line(const Builder *builder, const Yaml *line) {
    for (const char *at = line->text; *(at = after_blanks(at));) {
        Place place = line->place;
        place.column += line->quoted ? 0 : (unsigned)(at - line->text);
        const Field *field = parse_value(builder, &at, place);
        if (!field)
            return false;
        if (field_takes_line(field) && (field->count || *after_blanks(at)))
            return fail_at(builder->error, place,
                           "`%s` may hold spaces, so it must be one string at the end of its line",
                           field->name);
    }
    add_op(builder, (Op){.kind = OP_NEWLINE});
    return true;
}

static const Formula *parse_count(const Builder *builder, const Yaml *node) {
    const Scope scope = next_scope(builder);
    return yaml_expect(node, YAML_SCALAR, "a count such as `n`", builder->error)
               ? formula_parse(&scope, node->text, node->place, builder->error)
               : NULL;
}

static bool read_repeat(const Builder *builder, const Yaml *node, Op *op) {
    static const char *const keys[] = {"repeat", "lines", "index", "until", NULL};
    const Scope scope = next_scope(builder);
    const Yaml *count = yaml_get(node, "repeat"), *until = yaml_get(node, "until");
    if (!yaml_check_keys(node, keys, builder->error))
        return false;
    if (!count)
        return fail_at(builder->error, node->place, "expected `repeat`, `tree` or `graph`");
    if (!range_parse(&scope, count, &op->count, builder->error) ||
        !yaml_words(builder->arena, until, &op->until, builder->error))
        return false;
    op->open = until;
    if (until && (!op->until.count || until->kind != YAML_SCALAR))
        return fail_at(builder->error, until->place, "expected `end`, or a line such as `0 0`");
    if (until && (streq(until->text, "end") || streq(until->text, "EOF")))
        op->until.count = 0;
    return op->open || op->count.least == op->count.most ||
           fail_at(builder->error, count->place,
                   "a range of repetitions needs `until: end`, or a last line as in `until: 0 0`");
}

static bool read_graph(const Builder *builder, const Yaml *node, Op *op) {
    static const char *const tree_keys[] = {"tree", "lines", "index", "first", NULL};
    static const char *const graph_keys[] = {"graph",     "edges",    "lines",   "index", "first",
                                             "connected", "directed", "acyclic", NULL};
    const Yaml *tree = yaml_get(node, "tree"), *edges = yaml_get(node, "edges");
    Graph *graph = ARENA_NEW(builder->arena, Graph, 1);
    *graph = (Graph){.first = 1, .tree = tree, .connected = tree, .acyclic = tree};
    Error *error = builder->error;
    if (!yaml_check_keys(node, tree ? tree_keys : graph_keys, error) ||
        !yaml_integer(yaml_get(node, "first"), 0, 1, &graph->first, error) ||
        !yaml_bool(yaml_get(node, "connected"), &graph->connected, error) ||
        !yaml_bool(yaml_get(node, "directed"), &graph->directed, error) ||
        !yaml_bool(yaml_get(node, "acyclic"), &graph->acyclic, error))
        return false;
    if (!tree && !edges)
        return fail_at(error, node->place, "a graph needs its number of edges, as `edges: m`");
    graph->vertices = parse_count(builder, tree ? tree : yaml_get(node, "graph"));
    op->graph = graph;
    op->count.least = op->count.most =
        tree || !graph->vertices ? graph->vertices : parse_count(builder, edges);
    return op->count.least;
}

/* Adds the repeat `op`, its index and its lines. */
static bool add_repeat(Builder *builder, Op op, const Yaml *node) {
    InputFormat *grammar = builder->grammar;
    const Yaml *lines = yaml_get(node, "lines");
    const char *name = "";
    if (!lines)
        return fail_at(builder->error, node->place, "expected `lines`, such as `lines: [n m]`");
    if (builder->depth > MOST_NESTING)
        return fail_at(builder->error, node->place, "more than %d nested repeats", MOST_NESTING);
    if (!yaml_text(yaml_get(node, "index"), &name, builder->error))
        return false;
    Field *index = index_add(builder->arena, grammar, name, node->place, builder->error);
    if (!index)
        return false;
    op.field = last_field(builder);
    op.parent = builder->repeat;
    op.end = UINT32_MAX;
    index->repeat = builder->repeat = add_op(builder, op);
    builder->depth++;
    if (!parse_lines(builder, lines))
        return false;
    builder->depth--;
    builder->repeat = op.parent;
    const unsigned end = add_op(builder, (Op){.kind = OP_END});
    Op *added = &grammar->ops.items[index->op];
    added->end = end;
    if (op.graph &&
        (added[1].kind != OP_VALUE || added[2].kind != OP_VALUE || added[2].field != op.field + 2))
        return fail_at(builder->error, lines->place, "an edge starts with its two ends, as `u v`");
    return true;
}

static bool parse_entry(Builder *builder, const Yaml *entry, bool last) {
    if (entry->kind != YAML_MAP)
        return yaml_expect(entry, YAML_SCALAR, "a line such as `n m`", builder->error) &&
               parse_line(builder, entry);
    Op op = {.kind = OP_REPEAT};
    const bool edges = yaml_get(entry, "tree") || yaml_get(entry, "graph");
    if (!(edges ? read_graph : read_repeat)(builder, entry, &op))
        return false;
    if (op.open && !op.until.count && (!last || builder->repeat))
        return fail_at(builder->error, entry->place,
                       "a repeat with `until: end` must come last, and inside no other");
    return add_repeat(builder, op, entry);
}

static bool parse_lines(Builder *builder, const Yaml *lines) {
    if (lines->kind == YAML_SCALAR && !strchr(lines->text, '\n'))
        return parse_line(builder, lines);
    if (!yaml_expect(lines, YAML_LIST, "a list of lines", builder->error))
        return false;
    for (size_t i = 0; i < lines->count; i++)
        if (!parse_entry(builder, lines->items[i], i + 1 == lines->count))
            return false;
    return lines->count || fail_at(builder->error, lines->place, "expected at least one line");
}

bool lines_parse(Arena *arena, InputFormat *grammar, const Yaml *input, Error *error) {
    Builder builder = {arena, grammar, yaml_get(input, "values"), .error = error};
    return add_repeat(&builder, (Op){.kind = OP_REPEAT}, input);
}
