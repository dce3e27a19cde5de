#include "input_format/lines.h"

#include "input_format/field.h"
#include "input_format/formula/formula.h"
#include "input_format/formula/scanner.h"

typedef struct {
    Arena *arena;
    InputFormat *format;
    const Yaml *values;
    unsigned repeat, depth; /* the op of the repeat that is being filled, and how deep it is */
    Error *error;
} LinesParser;

static bool parse_lines(LinesParser *parser, const Yaml *lines);

static unsigned add_op(const LinesParser *parser, Op op) {
    ARENA_PUSH(parser->arena, &parser->format->ops, op);
    return (unsigned)parser->format->ops.count - 1;
}

static FormulaScope next_scope(const LinesParser *parser) {
    return (FormulaScope){.arena = parser->arena,
                          .format = parser->format,
                          .op = (unsigned)parser->format->ops.count};
}

static unsigned last_field(const LinesParser *parser) {
    return (unsigned)parser->format->fields.count - 1;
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
static bool bound_by_vertices(const LinesParser *parser, const Graph *graph, Field *field) {
    if (field->count)
        return fail_at(parser->error, field->place, "an edge starts with its two ends, as `u v`");
    const char *text =
        arena_printf(parser->arena, graph->first ? "1..%s" : "0..(%s) - 1", graph->vertices->text);
    const Yaml range = {.kind = YAML_SCALAR, .place = graph->vertices->place, .text = text};
    parser->format->kept |= field_bit(last_field(parser));
    return field_declare(parser->arena, parser->format, field, &range, parser->error);
}

static bool declare(const LinesParser *parser, Field *field) {
    const Op *repeat = &parser->format->ops.items[parser->repeat];
    const bool is_end = field_is_vertex(parser->format, field);
    const Yaml *node = yaml_get(parser->values, field->name);
    if (is_end && !bound_by_vertices(parser, repeat->graph, field))
        return false;
    if (!node)
        return is_end || fail_at(parser->error, field->place,
                                 "`%s` has no entry in `values`; add one such as `%s: 1..100`",
                                 field->name, field->name);
    return field_declare(parser->arena, parser->format, field, node, parser->error);
}

static const Field *add_value(const LinesParser *parser, const char *name, const Formula *count,
                              Place place) {
    Field *field = field_add(parser->arena, parser->format, name, place, parser->error);
    if (!field)
        return NULL;
    field->repeat = parser->repeat;
    field->count = count;
    add_op(parser, (Op){.kind = OP_VALUE, .field = last_field(parser)});
    return declare(parser, field) ? field : NULL;
}

/* Adds the repeat `op` with its index, which `name` may name, and goes into it. */
static bool begin_repeat(LinesParser *parser, Op op, const Yaml *name, Place place) {
    const char *text = "";
    if (parser->depth > MOST_NESTING)
        return fail_at(parser->error, place, "more than %d nested repeats", MOST_NESTING);
    if (!yaml_text(name, &text, parser->error))
        return false;
    Field *index = index_add(parser->arena, parser->format, text, place, parser->error);
    if (!index)
        return false;
    op.field = last_field(parser);
    op.parent = parser->repeat;
    op.end = UINT32_MAX;
    index->repeat = parser->repeat = add_op(parser, op);
    parser->depth++;
    return true;
}

/* Gives the repeat. The pointer lasts until the next op is added. */
static Op *end_repeat(LinesParser *parser) {
    const unsigned end = add_op(parser, (Op){.kind = OP_END});
    Op *repeat = &parser->format->ops.items[parser->repeat];
    repeat->end = end;
    parser->repeat = repeat->parent;
    parser->depth--;
    return repeat;
}

/* Whether the brackets hold a range of counts, and not one count such as `x in 1..5`. */
static bool is_list(const char *count) {
    return strstr(count, " until ") ||
           (strstr(count, "..") && !strstr(count, " in ") && !strchr(count, '"'));
}

/* A list, as `a[1..9]` or `a[1..9 until 0]`, is a repeat within its line. */
static const Field *parse_list(LinesParser *parser, const char *name, const char *count,
                               Place place) {
    const char *until = strstr(count, " until ");
    const FormulaScope scope = next_scope(parser);
    const Yaml range = {.kind = YAML_SCALAR,
                        .place = place,
                        .text = until ? arena_copy(parser->arena, count, (size_t)(until - count))
                                      : count};
    Op op = {.kind = OP_REPEAT, .open = true, .in_line = true};
    op.until = words_split(parser->arena, until ? until + strlen(" until ") : "");
    if (until && op.until.count != 1) {
        fail_at(parser->error, place, "expected one closing value, as in `a[1..100 until 0]`");
        return NULL;
    }
    if (!range_parse(&scope, &range, &op.count, parser->error) ||
        !begin_repeat(parser, op, yaml_get(yaml_get(parser->values, name), "index"), place))
        return NULL;
    const Field *field = add_value(parser, name, NULL, place);
    end_repeat(parser);
    return field;
}

/* Reads the `name` or `name[count]` at `*at`. */
static const Field *parse_value(LinesParser *parser, const char **at, Place place) {
    const char *start = *at, *name = arena_copy(parser->arena, start, name_length(start));
    *at += strlen(name);
    const char *count = **at == '[' ? take_bracketed(parser->arena, at) : "";
    if (!name[0] || !count || (**at && after_blanks(*at) == *at)) {
        fail_at(parser->error, place,
                **at == '['
                    ? N_("expected names between spaces, such as `n m` or `a[n]`, found `%.80s`; "
                         "for a grid, put one row in a `repeat`")
                    : N_("expected names between spaces, such as `n m` or `a[n]`, found `%.80s`"),
                start);
        return NULL;
    }
    const FormulaScope scope = next_scope(parser);
    const bool is_array = (*at)[-1] == ']';
    if (is_list(count))
        return parse_list(parser, name, count, place);
    const Formula *formula = is_array ? formula_parse(&scope, count, place, parser->error) : NULL;
    return formula || !is_array ? add_value(parser, name, formula, place) : NULL;
}

static bool parse_line(LinesParser *parser, const Yaml *line) {
    for (const char *at = line->text; *(at = after_blanks(at));) {
        Place place = line->place;
        place.column += line->quoted ? 0 : (unsigned)(at - line->text);
        const Field *field = parse_value(parser, &at, place);
        if (!field)
            return false;
        const Op *repeat = &parser->format->ops.items[field->repeat];
        if (repeat->in_line && !repeat->until.count && *after_blanks(at))
            return fail_at(parser->error, place,
                           "the list `%s` must end its line, or have a closing value as in "
                           "`a[1..100 until 0]`",
                           field->name);
        if (field_takes_line(field) && (field->count || repeat->in_line || *after_blanks(at)))
            return fail_at(parser->error, place,
                           "`%s` may hold spaces, so it must be one string at the end of its line",
                           field->name);
    }
    add_op(parser, (Op){.kind = OP_NEWLINE});
    return true;
}

static const Formula *parse_count(const LinesParser *parser, const Yaml *node) {
    const FormulaScope scope = next_scope(parser);
    return yaml_expect(node, YAML_SCALAR, "a count such as `n`", parser->error)
               ? formula_parse(&scope, node->text, node->place, parser->error)
               : NULL;
}

static bool read_repeat(const LinesParser *parser, const Yaml *node, Op *op) {
    static const char *const keys[] = {"repeat", "lines", "index", "until", "distinct", NULL};
    const FormulaScope scope = next_scope(parser);
    const Yaml *count = yaml_get(node, "repeat"), *until = yaml_get(node, "until");
    if (!yaml_check_keys(node, keys, parser->error))
        return false;
    if (!count)
        return fail_at(parser->error, node->place, "expected `repeat`, `tree` or `graph`");
    if (!range_parse(&scope, count, &op->count, parser->error) ||
        !yaml_words(parser->arena, until, &op->until, parser->error))
        return false;
    op->open = until;
    if (until && (!op->until.count || until->kind != YAML_SCALAR))
        return fail_at(parser->error, until->place, "expected `end`, or a line such as `0 0`");
    if (until && (streq(until->text, "end") || streq(until->text, "EOF")))
        op->until.count = 0;
    return op->open || op->count.least == op->count.most ||
           fail_at(parser->error, count->place,
                   "a range of repetitions needs `until: end`, or a last line as in `until: 0 0`");
}

static bool read_graph(const LinesParser *parser, const Yaml *node, Op *op) {
    static const char *const tree_keys[] = {"tree", "lines", "index", "first", NULL};
    static const char *const graph_keys[] = {"graph",    "edges",     "lines",    "index",
                                             "first",    "connected", "directed", "acyclic",
                                             "parallel", "loops",     NULL};
    const Yaml *tree = yaml_get(node, "tree"), *edges = yaml_get(node, "edges");
    Graph *graph = ARENA_NEW(parser->arena, Graph, 1);
    *graph = (Graph){.first = 1, .tree = tree, .connected = tree, .acyclic = tree};
    Error *error = parser->error;
    if (!yaml_check_keys(node, tree ? tree_keys : graph_keys, error) ||
        !yaml_integer(yaml_get(node, "first"), 0, 1, &graph->first, error) ||
        !yaml_bool(yaml_get(node, "connected"), &graph->connected, error) ||
        !yaml_bool(yaml_get(node, "directed"), &graph->directed, error) ||
        !yaml_bool(yaml_get(node, "acyclic"), &graph->acyclic, error) ||
        !yaml_bool(yaml_get(node, "parallel"), &graph->parallel, error) ||
        !yaml_bool(yaml_get(node, "loops"), &graph->loops, error))
        return false;
    if (graph->acyclic && (graph->loops || (graph->parallel && !graph->directed)))
        return fail_at(
            error, node->place,
            "an `acyclic` graph has no `loops`, and `parallel` edges only if it is `directed`");
    if (!tree && !edges)
        return fail_at(error, node->place, "a graph needs its number of edges, as `edges: m`");
    graph->vertices = parse_count(parser, tree ? tree : yaml_get(node, "graph"));
    op->graph = graph;
    op->count.least = op->count.most =
        tree || !graph->vertices ? graph->vertices : parse_count(parser, edges);
    return op->count.least;
}

static bool read_distinct(const LinesParser *parser, const Yaml *node, Op *repeat) {
    Words names = {0};
    if (!yaml_words(parser->arena, node, &names, parser->error))
        return false;
    for (size_t i = 0; i < names.count; i++) {
        const unsigned id = field_named(parser->format, names.items[i]);
        const Field *field = &parser->format->fields.items[id];
        if (!id || &parser->format->ops.items[field->repeat] != repeat || field->count ||
            field->kind == FIELD_STRING)
            return fail_at(parser->error, node->place,
                           "expected names of single numbers or words of this repeat, as in "
                           "`distinct: x y`, found `%.80s`",
                           names.items[i]);
        repeat->distinct |= field_bit(id);
    }
    return true;
}

/* Adds the repeat `op`, its index and its lines. */
static bool add_repeat(LinesParser *parser, Op op, const Yaml *node) {
    const Yaml *lines = yaml_get(node, "lines");
    if (!lines)
        return fail_at(parser->error, node->place, "expected `lines`, such as `lines: [n m]`");
    if (!begin_repeat(parser, op, yaml_get(node, "index"), node->place) ||
        !parse_lines(parser, lines))
        return false;
    Op *added = end_repeat(parser);
    if (op.graph && (added[1].kind != OP_VALUE || added[2].kind != OP_VALUE ||
                     added[2].field != added->field + 2))
        return fail_at(parser->error, lines->place, "an edge starts with its two ends, as `u v`");
    return read_distinct(parser, yaml_get(node, "distinct"), added);
}

static bool parse_entry(LinesParser *parser, const Yaml *entry, bool last) {
    if (entry->kind != YAML_MAP)
        return yaml_expect(entry, YAML_SCALAR, "a line such as `n m`", parser->error) &&
               parse_line(parser, entry);
    Op op = {.kind = OP_REPEAT};
    const bool edges = yaml_get(entry, "tree") || yaml_get(entry, "graph");
    if (!(edges ? read_graph : read_repeat)(parser, entry, &op))
        return false;
    if (op.open && !op.until.count && (!last || parser->repeat))
        return fail_at(parser->error, entry->place,
                       "a repeat with `until: end` must come last, and inside no other");
    return add_repeat(parser, op, entry);
}

static bool parse_lines(LinesParser *parser, const Yaml *lines) {
    if (lines->kind == YAML_SCALAR && !strchr(lines->text, '\n'))
        return parse_line(parser, lines);
    if (!yaml_expect(lines, YAML_LIST, "a list of lines", parser->error))
        return false;
    for (size_t i = 0; i < lines->count; i++)
        if (!parse_entry(parser, lines->items[i], i + 1 == lines->count))
            return false;
    return lines->count || fail_at(parser->error, lines->place, "expected at least one line");
}

bool lines_parse(Arena *arena, InputFormat *format, const Yaml *input, Error *error) {
    LinesParser parser = {arena, format, yaml_get(input, "values"), .error = error};
    return add_repeat(&parser, (Op){.kind = OP_REPEAT}, input);
}
