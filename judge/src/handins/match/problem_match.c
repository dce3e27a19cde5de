#include "handins/match/problem_match.h"

#include "base/path.h"

static void add(Arena *arena, Index *index, const char *name, size_t exercise) {
    const char *key = key_of(arena, name);
    if (*key)
        ARENA_PUSH(arena, index, (Entry){key, exercise});
}

static void add_labels(Arena *arena, Topics *topics, const char *label, size_t exercise) {
    static const char *const words[] = {"p", "t", "q", "ex", "task", "problem", "题", "题目"};
    static const char *const numerals[] = {"一", "二", "三", "四", "五", "六", "七", "八", "九"};
    const size_t ordinal = exercise + 1;
    add(arena, &topics->labels, label, exercise);
    add(arena, &topics->labels, arena_printf(arena, "problem%s", label), exercise);
    add(arena, &topics->labels, arena_printf(arena, "%s题", label), exercise);
    add(arena, &topics->labels, arena_printf(arena, "%zu", ordinal), exercise);
    add(arena, &topics->labels, arena_printf(arena, "第%zu题", ordinal), exercise);
    for (size_t i = 0; i < COUNT_OF(words); i++)
        add(arena, &topics->labels, arena_printf(arena, "%s%zu", words[i], ordinal), exercise);
    if (exercise < COUNT_OF(numerals))
        add(arena, &topics->labels, arena_printf(arena, "第%s题", numerals[exercise]), exercise);
}

/* A name as short as a label would be found in `lab1` and in `a.b`. */
static void add_name(Arena *arena, Topics *topics, const char *name, size_t exercise) {
    add(arena, strlen(name) > 1 ? &topics->names : &topics->labels, name, exercise);
}

/* An id or a title does not count where it is the name of a problem. */
static bool is_taken(Arena *arena, const Assignment *assignment, const char *alias) {
    for (size_t e = 0; e < assignment->items.count; e++)
        if (streq(key_of(arena, assignment->items.items[e].exercise.name), key_of(arena, alias)))
            return true;
    return false;
}

Topics topics_of(Arena *arena, const Assignment *assignment, const ProblemRecord *const *problems) {
    Topics topics = {0};
    for (size_t e = 0; e < assignment->items.count; e++) {
        const AssignmentItem *item = &assignment->items.items[e];
        const char *aliases[] = {problems[e]->id, problems[e]->title.en, problems[e]->title.zh};
        add_name(arena, &topics, item->exercise.name, e);
        for (size_t i = 0; i < COUNT_OF(aliases); i++)
            if (aliases[i] && !is_taken(arena, assignment, aliases[i]))
                add_name(arena, &topics, aliases[i], e);
        for (size_t i = 0; i < item->file_names.count; i++) {
            const char *name = item->file_names.items[i];
            add(arena, &topics.names,
                arena_copy(arena, name, strlen(name) - strlen(path_extension(name))), e);
        }
        if (assignment->items.count > 1)
            add_labels(arena, &topics, item->exercise.label, e);
    }
    if (assignment->items.count == 1)
        topics.labels.count = 0;
    index_sort(&topics.names);
    index_sort(&topics.labels);
    return topics;
}

static Topic topic_at(WordRow row, Mention mention) {
    return (Topic){mention.entries.count == 1 ? mention.entries.items[0].value : NO_EXERCISE,
                   row.items[mention.first].start, row.items[mention.last].end};
}

Topic topic_by_name(const Topics *topics, Str stem) {
    AUTO(arena_free) Arena arena = {0};
    const WordRow row = words_of(&arena, stem);
    const Mentions mentions = index_mentions(&arena, topics->names, row);
    Topic topic = {.exercise = NO_EXERCISE};
    for (size_t i = 0; i < mentions.count; i++) {
        const Topic next = topic_at(row, mentions.items[i]);
        if (i > 0 && next.exercise != topic.exercise)
            return (Topic){.exercise = NO_EXERCISE};
        topic = next;
    }
    return topic;
}

Topic topic_of(const Topics *topics, Str stem) {
    const Topic named = topic_by_name(topics, stem);
    if (named.exercise != NO_EXERCISE || !topics->labels.count)
        return named;
    AUTO(arena_free) Arena arena = {0};
    const WordRow row = words_of(&arena, stem);
    const Mentions mentions = index_mentions(&arena, topics->labels, row);
    if (!mentions.count)
        return named;
    const Mention last = mentions.items[mentions.count - 1];
    const Word word = row.items[last.first];
    /* The 1 of `lab1` is not the first problem. */
    const bool apart = word.gap != GAP_NONE || word.kind != WORD_DIGITS;
    return apart && last.last == row.count - 1 ? topic_at(row, last) : named;
}
