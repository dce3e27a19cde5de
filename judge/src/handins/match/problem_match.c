#include "handins/match/problem_match.h"

#include "base/path.h"

static void add(Arena *arena, Index *index, const char *name, size_t exercise) {
    const char *key = key_of(arena, name);
    if (*key)
        index_add(arena, index, key, exercise);
}

static void add_labels(Arena *arena, Index *labels, const char *label, size_t exercise) {
    static const char *const words[] = {"", "p", "t", "q", "ex", "task", "problem", "题", "题目"};
    static const char *const numerals[] = {"一", "二", "三", "四", "五", "六", "七", "八", "九"};
    add(arena, labels, label, exercise);
    add(arena, labels, arena_printf(arena, "problem%s", label), exercise);
    add(arena, labels, arena_printf(arena, "%s题", label), exercise);
    add(arena, labels, arena_printf(arena, "第%zu题", exercise + 1), exercise);
    for (size_t i = 0; i < COUNT_OF(words); i++)
        add(arena, labels, arena_printf(arena, "%s%zu", words[i], exercise + 1), exercise);
    if (exercise < COUNT_OF(numerals))
        add(arena, labels, arena_printf(arena, "第%s题", numerals[exercise]), exercise);
}

/* A name as short as a label would be found in `lab1` and in `a.b`. */
static void add_name(Arena *arena, ProblemIndex *index, const char *name, size_t exercise) {
    add(arena, strlen(name) > 1 ? &index->names : &index->labels, name, exercise);
}

/* An id or a title does not count where it is the name of a problem. */
static bool is_taken(Arena *arena, const Assignment *assignment, const char *alias) {
    for (size_t e = 0; e < assignment->items.count; e++)
        if (streq(key_of(arena, assignment->items.items[e].exercise.name), key_of(arena, alias)))
            return true;
    return false;
}

ProblemIndex problem_index_of(Arena *arena, const Assignment *assignment,
                              const ProblemRecord *const *problems) {
    ProblemIndex index = {0};
    for (size_t e = 0; e < assignment->items.count; e++) {
        const AssignmentItem *item = &assignment->items.items[e];
        const char *aliases[] = {problems[e]->id, problems[e]->title.en, problems[e]->title.zh};
        add_name(arena, &index, item->exercise.name, e);
        for (size_t i = 0; i < COUNT_OF(aliases); i++)
            if (aliases[i] && !is_taken(arena, assignment, aliases[i]))
                add_name(arena, &index, aliases[i], e);
        for (size_t i = 0; i < item->file_names.count; i++) {
            const char *name = item->file_names.items[i];
            add(arena, &index.names,
                arena_copy(arena, name, strlen(name) - strlen(path_extension(name))), e);
        }
        add_labels(arena, &index.labels, item->exercise.label, e);
    }
    if (assignment->items.count == 1)
        index.labels.count = 0;
    index_sort(&index.names);
    index_sort(&index.labels);
    return index;
}

static ProblemMatch problem_at(WordRow row, Mention mention) {
    return (ProblemMatch){mention.entries.count == 1 ? mention.entries.items[0].value : NO_EXERCISE,
                          row.items[mention.first].start, row.items[mention.last].end};
}

ProblemMatch problem_match_by_name(const ProblemIndex *index, Str stem) {
    AUTO(arena_free) Arena arena = {0};
    const WordRow row = words_of(&arena, stem);
    const Mentions mentions = index_mentions(&arena, index->names, row);
    ProblemMatch problem = {.exercise = NO_EXERCISE};
    for (size_t i = 0; i < mentions.count; i++) {
        const ProblemMatch next = problem_at(row, mentions.items[i]);
        if (i > 0 && next.exercise != problem.exercise)
            return (ProblemMatch){.exercise = NO_EXERCISE};
        problem = next;
    }
    return problem;
}

ProblemMatch problem_match(const ProblemIndex *index, Str stem) {
    const ProblemMatch named = problem_match_by_name(index, stem);
    if (named.exercise != NO_EXERCISE || !index->labels.count)
        return named;
    AUTO(arena_free) Arena arena = {0};
    const WordRow row = words_of(&arena, stem);
    const Mentions mentions = index_mentions(&arena, index->labels, row);
    if (!mentions.count)
        return named;
    const Mention last = mentions.items[mentions.count - 1];
    const Word word = row.items[last.first];
    /* The 1 of `lab1` is not the first problem. */
    const bool apart = word.gap != GAP_NONE || word.kind != WORD_DIGITS;
    return apart && last.last == row.count - 1 ? problem_at(row, last) : named;
}
