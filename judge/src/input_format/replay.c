#include "input_format/replay.h"

#include "input_format/graph.h"

static int compare_decisions(const void *a, const void *b) {
    const Decision *x = *(const Decision *const *)a, *y = *(const Decision *const *)b;
    if (x->field != y->field || x->role != y->role)
        return x->field != y->field ? x->field - y->field : x->role - y->role;
    for (size_t i = 0; i < MOST_DEPTH; i++)
        if (x->path.at[i] != y->path.at[i])
            return x->path.at[i] < y->path.at[i] ? -1 : 1;
    return 0;
}

void replay_load(Replay *replay, const Trace *trace) {
    replay->sorted = xrealloc(replay->sorted, trace->count, sizeof(const Decision *));
    replay->count = trace->count;
    for (size_t i = 0; i < trace->count; i++)
        replay->sorted[i] = &trace->items[i];
    qsort(replay->sorted, replay->count, sizeof(const Decision *), compare_decisions);
}

void replay_free(Replay *replay) {
    free(replay->sorted);
    for (size_t i = 0; i < MOST_FIELDS; i++)
        free(replay->labels[i]);
}

static const Decision *find_decision(const Replay *replay, unsigned field, Role role, Path path) {
    const Decision sought = {.path = path, .field = (uint8_t)field, .role = (uint8_t)role};
    const Decision *key = &sought;
    const Decision *const *found =
        bsearch(&key, replay->sorted, replay->count, sizeof(const Decision *), compare_decisions);
    return found ? *found : NULL;
}

/* Whether the walk is inside the repetition that the cut's size belongs to, and `fields` has it. */
static bool under_cut(const InputWalk *walk, FieldSet fields) {
    const Decision *size = ((const Replay *)walk->state)->cut.size;
    return size && fields & field_bit(size->field) && size->depth <= walk->depth &&
           !memcmp(size->path.at, walk->path.at, size->depth * sizeof *size->path.at);
}

/* Where `path` was before the cut. */
static Path former_path(const InputWalk *walk, Path path) {
    const Cut *cut = &((const Replay *)walk->state)->cut;
    for (unsigned level = cut->size ? cut->size->depth : 0; level < walk->depth; level++)
        if (under_cut(walk, walk->sized_by[level]) && path.at[level] >= cut->from)
            path.at[level] += (uint32_t)cut->count;
    return path;
}

static uint32_t *new_labels(Replay *replay, unsigned field, size_t count) {
    free(replay->labels[field]);
    replay->label_counts[field] = count;
    return replay->labels[field] = xcalloc(count, sizeof(uint32_t));
}

/* Numbers the values that are left of a permutation from 1 again, in their order. */
static void renumber_permutation(InputWalk *walk, const ChoicePoint *point) {
    Replay *replay = walk->state;
    const size_t former = point->count + replay->cut.count + 1;
    uint32_t *labels = new_labels(replay, point->id, former);
    Path path = walk->path;
    for (uint32_t i = 0; i < point->count; i++) {
        path.at[walk->depth - 1] = i;
        const Decision *decision =
            find_decision(replay, point->id, ROLE_VALUE, former_path(walk, path));
        if (decision && span_has((Span){1, former - 1}, decision->code))
            labels[decision->code] = 1;
    }
    for (size_t i = 1; i < former; i++)
        labels[i] += labels[i - 1];
}

static bool contract_edges(InputWalk *walk, const Op *repeat, size_t vertices, size_t edges) {
    Replay *replay = walk->state;
    const Cut *cut = &replay->cut;
    const uint32_t first = (uint32_t)repeat->graph->first;
    const bool contracts = (repeat->graph->tree || cut->contracts) &&
                           under_cut(walk, formula_fields(repeat->count.most));
    const size_t former = contracts ? first + vertices + cut->count : 0;
    uint32_t *labels = new_labels(replay, repeat->field, former);
    AUTO_FREE uint32_t *sets = sets_new(former);
    Path path = walk->path;
    for (size_t i = 0; contracts && i < cut->count; i++) {
        path.at[walk->depth] = (uint32_t)(MIN(cut->from, edges) + i);
        const Decision *from = find_decision(replay, repeat->field + 1, ROLE_VALUE, path);
        const Decision *to = find_decision(replay, repeat->field + 2, ROLE_VALUE, path);
        if (from && to && MAX(from->code, to->code) < former)
            sets_join(sets, (Edge){(uint32_t)from->code, (uint32_t)to->code});
    }
    for (uint32_t vertex = 0, next = 0; vertex < former; vertex++)
        labels[vertex] =
            sets_find(sets, vertex) == vertex ? next++ : labels[sets_find(sets, vertex)];
    return true;
}

static Wide renumbered(InputWalk *walk, const ChoicePoint *point, Wide code) {
    const Replay *replay = walk->state;
    const Field *field = point->field;
    const Op *repeat = &walk->format->ops.items[field->repeat];
    const bool is_end = field_is_vertex(walk->format, field);
    const unsigned owner = is_end ? repeat->field : point->id;
    if (field->permutation && !point->index)
        renumber_permutation(walk, point);
    if (code >= 0 && code < replay->label_counts[owner])
        return replay->labels[owner][code];
    const Wide from = (Wide)replay->cut.from + (is_end ? repeat->graph->first : 1);
    if (replay->cut.renumbers && code >= from && under_cut(walk, field->bounded_by))
        return MAX(code - (Wide)replay->cut.count, from - 1);
    return code;
}

static bool replay_code(InputWalk *walk, const ChoicePoint *point, Wide *code) {
    const Replay *replay = walk->state;
    const Decision *decision =
        find_decision(replay, point->id, point->role, former_path(walk, walk->path));
    *code = decision ? decision->code : 0;
    if (replay->cut.size && point->role == ROLE_VALUE)
        *code = renumbered(walk, point, *code);
    *code = span_clamp(point->codes, *code);
    return true;
}

const Chooser replay_chooser = {.choose = replay_code, .begin_edges = contract_edges};
