#include "input_format/infer/write.h"

typedef struct {
    Inference *inference;
    Buf *yaml, *line;
} DeclarationWriter;

static const char *join(Arena *arena, Words words, const char *separator) {
    AUTO(buf_free) Buf text = {0};
    for (size_t i = 0; i < words.count; i++)
        buf_printf(&text, "%s%s", i ? separator : "", words.items[i]);
    return str_copy(arena, buf_str(&text)).data;
}

/* How many a list or a repeat may have, where the input does not say. */
static const char *open_count_text(const Inference *inference, int step) {
    const Span lengths = inference->lengths[step];
    return arena_printf(inference->arena, "%d..%d", (int)least_size(inference, lengths),
                        (int)lengths.most);
}

/* What stands in the brackets after the name; NULL if it has none. */
static const char *bracket_text(Inference *inference, const InputColumn *column) {
    const LayoutStep *step = step_of(inference, column);
    Arena *arena = inference->arena;
    if (column->role == COLUMN_TAGGED) {
        const InputColumn *tag = column_at(inference, (SlotId){column->id.step, step->head - 1});
        return arena_printf(arena, tag->type == COLUMN_NUMBER ? "%s == %.*s" : "%s == \"%.*s\"",
                            tag->name, (int)column->tag.len, column->tag.data);
    }
    if (column->role == COLUMN_SINGLE)
        return NULL;
    if (step->kind == STEP_ARRAY)
        return count_text(inference, step);
    const char *count = open_count_text(inference, column->id.step);
    return step->kind == STEP_LIST ? count
                                   : arena_printf(arena, "%s until %.*s", count,
                                                  (int)step->sentinel.len, step->sentinel.data);
}

static const char *line_text(Inference *inference, int step) {
    Words names = {0};
    for (size_t i = 0; i < inference->column_count; i++) {
        const InputColumn *column = &inference->columns[i];
        if (column->id.step != step)
            continue;
        const char *bracket = bracket_text(inference, column);
        ARENA_PUSH(inference->arena, &names,
                   bracket ? arena_printf(inference->arena, "%s[%s]", column->name, bracket)
                           : column->name);
    }
    return names.count ? join(inference->arena, names, " ") : "\"\"";
}

/* As `key: value` pairs. */
static Words repeat_keys(Inference *inference, int at) {
    const LayoutStep *step = &inference->layout.steps[at];
    const RowFacts *rows = &inference->rows[at];
    Arena *arena = inference->arena;
    Words keys = {0};
#define ADD_KEY(...) ARENA_PUSH(arena, &keys, arena_printf(arena, __VA_ARGS__))
    if (rows->graph.tree) {
        ADD_KEY("tree: %s", rows->vertices->name);
    } else if (rows->vertices) {
        ADD_KEY("graph: %s", rows->vertices->name);
        ADD_KEY("edges: %s", count_text(inference, step));
        const Graph *graph = &rows->graph;
        const bool flags[] = {graph->connected, graph->directed, graph->acyclic, graph->parallel,
                              graph->loops};
        static const char *const names[] = {"connected", "directed", "acyclic", "parallel",
                                            "loops"};
        for (size_t i = 0; i < COUNT_OF(flags); i++)
            if (flags[i])
                ADD_KEY("%s: true", names[i]);
    } else if (step->kind == STEP_REPEAT) {
        ADD_KEY("repeat: %s", count_text(inference, step));
    } else {
        ADD_KEY("repeat: %s", open_count_text(inference, at));
        ADD_KEY("until: %s",
                step->kind == STEP_UNTIL_END ? "end" : yaml_quoted(arena, step->sentinel));
    }
    if (rows->vertices && !rows->graph.first)
        ADD_KEY("first: 0");
    if (rows->distinct)
        ADD_KEY("distinct: %s", rows->distinct);
    if (rows->index)
        ADD_KEY("index: %s", rows->index);
#undef ADD_KEY
    return keys;
}

static void write_lines(const DeclarationWriter *writer, int from, int to, int indent) {
    Inference *inference = writer->inference;
    for (int at = from; at < to; at++) {
        const LayoutStep *step = &inference->layout.steps[at];
        buf_puts(writer->line, at > from ? "; " : "");
        if (!step_repeats(step)) {
            const char *text = line_text(inference, at);
            const bool plain = !strpbrk(text, "#:");
            buf_printf(writer->yaml, "%*s- %s\n", indent, "",
                       plain ? text : yaml_quoted(inference->arena, str_of(text)));
            buf_puts(writer->line, text);
            continue;
        }
        const Words keys = repeat_keys(inference, at);
        for (size_t i = 0; i < keys.count; i++)
            buf_printf(writer->yaml, "%*s%c %s\n", indent, "", i ? ' ' : '-', keys.items[i]);
        buf_printf(writer->yaml, "%*s  lines:\n", indent, "");
        buf_puts(writer->line, "{");
        buf_add_replacing(writer->line, str_of(join(inference->arena, keys, ", ")), ": true", "");
        buf_puts(writer->line, "} (");
        write_lines(writer, at + 1, step->close, indent + 4);
        buf_putc(writer->line, ')');
        at = step->close;
    }
}

/* One end of a range: the constant, unless it is implied, and the expressions. */
static const char *end_text(const Inference *inference, const InputColumn *column, bool upper) {
    Arena *arena = inference->arena;
    Words parts = {0};
    words_append(arena, &parts, upper ? column->at_most : column->at_least);
    if (column->is_vertex && !parts.count) {
        const RowFacts *rows = &inference->rows[step_of(inference, column)->parent];
        return upper ? rows->vertices->name : rows->graph.first ? "1" : "0";
    }
    if (!column->is_vertex && !(upper ? column->most_implied : column->least_implied))
        ARENA_PUSH(
            arena, &parts,
            number_text(inference, upper ? column->span.most : column->span.least, column->places));
    return parts.count == 1
               ? parts.items[0]
               : arena_printf(arena, "%s(%s)", upper ? "min" : "max", join(arena, parts, ", "));
}

static const char *range_text(const Inference *inference, const InputColumn *column) {
    Arena *arena = inference->arena;
    if (column->choices.count)
        return arena_printf(arena, "[%s]", join(arena, column->choices, ", "));
    if (column->permutation)
        return "permutation";
    if (column->equal)
        return column->equal;
    const char *least = end_text(inference, column, false),
               *most = end_text(inference, column, true);
    return streq(least, most) ? least : arena_printf(arena, "%s..%s", least, most);
}

/* The keys of the long form, after the range. */
static Words further_keys(const Inference *inference, const InputColumn *column) {
    const bool places_unclear =
        column->places && (column->equal || column->at_least.count || column->at_most.count);
    const bool string = column->type == COLUMN_STRING, trimmed = column->places && column->trimmed;
    const char *places =
        arena_printf(inference->arena, "%s%u", trimmed ? "0.." : "", column->places);
    const char *const pairs[][2] = {
        {"chars", string ? column->chars : NULL},
        {"once", column->once},
        {"some", column->some},
        {"border", column->border},
        {"letters", column->letters},
        {"complete", column->complete ? "true" : NULL},
        {"decimals", places_unclear || trimmed ? places : NULL},
        {"sorted", column->sorted},
        {"distinct", column->distinct && !column->permutation ? "true" : NULL},
        {"unique", column->unique},
        {"symmetric", column->symmetric ? "true" : NULL},
        {"total", column->total},
        {"except", column->except},
        {"index", column->index},
    };
    Words keys = {0};
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        if (pairs[i][1])
            ARENA_PUSH(inference->arena, &keys,
                       arena_printf(inference->arena, "%s: %s", pairs[i][0], pairs[i][1]));
    return keys;
}

static void write_value(const DeclarationWriter *writer, const InputColumn *column) {
    Arena *arena = writer->inference->arena;
    const char *range = range_text(writer->inference, column);
    const Words keys = further_keys(writer->inference, column);
    const char *key = column->type == COLUMN_STRING ? "length" : "range";
    const char *further = join(arena, keys, ", ");
    const bool needs_quotes = !column->choices.count && strpbrk(range, ",[");
    if (keys.count)
        buf_printf(writer->yaml, "    %s: {%s: %s, %s}\n", column->name, key,
                   needs_quotes ? yaml_quoted(arena, str_of(range)) : range, further);
    else
        buf_printf(writer->yaml, "    %s: %s\n", column->name, range);
    buf_printf(writer->line, "; %s: %s%s%s", column->name,
               column->type == COLUMN_STRING ? "length " : "",
               column->type == COLUMN_WORD ? "[...]" : range, keys.count ? ", " : "");
    buf_add_replacing(writer->line, str_of(further), ": true", "");
}

void inference_write(Inference *inference, Buf *yaml, Buf *line) {
    const DeclarationWriter writer = {inference, yaml, line};
    /* A line's count may name the index of a repeat that is written before it. */
    for (int i = 0; i < inference->layout.count; i++)
        count_text(inference, &inference->layout.steps[i]);
    buf_puts(yaml, "input:\n  lines:\n");
    write_lines(&writer, 0, inference->layout.count, 4);
    buf_puts(yaml, "  values:\n");
    for (size_t i = 0; i < inference->column_count; i++) {
        const InputColumn *column = &inference->columns[i];
        if (!column->is_vertex || column->at_least.count || column->at_most.count)
            write_value(&writer, column);
    }
    buf_puts(yaml, inference->requirements.count ? "  require:\n" : "");
    for (size_t i = 0; i < inference->requirements.count; i++) {
        const char *text = inference->requirements.items[i];
        buf_printf(yaml, "    - %s\n",
                   strpbrk(text, "#:") ? yaml_quoted(inference->arena, str_of(text)) : text);
        buf_printf(line, "; %s", text);
    }
}
