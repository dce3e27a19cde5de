#include "report/html/mistakes.h"

/* A submission, with a key that is equal for those that share its mistake. */
typedef struct {
    const char *key;
    const Result *result;
    const Note *note;
} KeyedResult;

typedef VEC(KeyedResult) KeyedResults;

ResultList counted_results(Arena *arena, const Results *results, const ProblemRecord *problem) {
    ResultList counted = {0};
    for (size_t i = 0; i < results->submissions.count; i++) {
        const Result *result = &results->submissions.items[i];
        const Mark *mark = mark_of_result(results, result);
        if (result->problem == problem && result->status == STATUS_GRADED &&
            (!results->gradebook || (mark && mark->result == result)))
            ARENA_PUSH(arena, &counted, result);
    }
    return counted;
}

size_t count_passing(ResultList results, size_t test) {
    size_t passing = 0;
    for (size_t i = 0; i < results.count; i++)
        passing += results.items[i]->tests && results.items[i]->tests[test].verdict == VERDICT_AC;
    return passing;
}

enum { PART_FAILED = 'F', PART_PASSED = 'P', PART_UNKNOWN = 'U' };

/* A letter for each part; empty if it did not compile. */
static const char *failure_key(Arena *arena, const Result *result) {
    const ProblemRecord *problem = result->problem;
    if (!result->tests)
        return "";
    const size_t parts = part_count(problem);
    char *key = memset(ARENA_NEW(arena, char, parts + 1), PART_PASSED, parts);
    for (size_t t = 0; t < problem->tests.count; t++) {
        char *letter = &key[parts_are_tests(problem) ? t : problem->tests.items[t].group];
        if (verdict_is_failure(result->tests[t].verdict))
            *letter = PART_FAILED;
        else if (result->tests[t].verdict == VERDICT_NONE && *letter == PART_PASSED)
            *letter = PART_UNKNOWN;
    }
    return key;
}

static int by_key(const void *left, const void *right) {
    const KeyedResult *a = left, *b = right;
    if (!streq(a->key, b->key))
        return strcmp(a->key, b->key);
    return a->result != b->result ? ORDER(a->result, b->result) : ORDER(a->note, b->note);
}

static int by_size(const void *left, const void *right) {
    const Mistake *a = left, *b = right;
    if (a->results.count != b->results.count)
        return ORDER(b->results.count, a->results.count);
    if (a->parts.count != b->parts.count)
        return ORDER(a->parts.count, b->parts.count);
    if (a->results.items[0] != b->results.items[0])
        return ORDER(a->results.items[0], b->results.items[0]);
    return ORDER(a->note, b->note);
}

static Mistake mistake_of(Arena *arena, const KeyedResult *entry) {
    Mistake mistake = {.note = entry->note, .is_whole = !strchr(entry->key, PART_UNKNOWN)};
    for (size_t part = 0; !entry->note && entry->key[part]; part++)
        if (entry->key[part] == PART_FAILED)
            ARENA_PUSH(arena, &mistake.parts, part);
    return mistake;
}

static Mistakes group_by_key(Arena *arena, KeyedResults entries) {
    Mistakes mistakes = {0};
    if (!entries.count)
        return mistakes;
    qsort(entries.items, entries.count, sizeof(KeyedResult), by_key);
    for (size_t i = 0; i < entries.count; i++) {
        const KeyedResult *entry = &entries.items[i];
        if (i == 0 || !streq(entry->key, entry[-1].key))
            ARENA_PUSH(arena, &mistakes, mistake_of(arena, entry));
        else if (entry->result == entry[-1].result)
            continue;
        ARENA_PUSH(arena, &mistakes.items[mistakes.count - 1].results, entry->result);
    }
    qsort(mistakes.items, mistakes.count, sizeof(Mistake), by_size);
    return mistakes;
}

Mistakes mistakes_by_failure(Arena *arena, ResultList results) {
    KeyedResults entries = {0};
    for (size_t i = 0; i < results.count; i++)
        if (results.items[i]->verdict != VERDICT_AC)
            ARENA_PUSH(arena, &entries,
                       (KeyedResult){failure_key(arena, results.items[i]), results.items[i], NULL});
    return group_by_key(arena, entries);
}

static Mistakes group_by_notes(Arena *arena, ResultList results, bool fixes) {
    KeyedResults entries = {0};
    for (size_t i = 0; i < results.count; i++)
        for (size_t n = 0; n < results.items[i]->notes.count; n++) {
            const Note *note = &results.items[i]->notes.items[n];
            const char *key = fixes ? note->change.packed : note->change.packed ? NULL : note->kind;
            if (key)
                ARENA_PUSH(arena, &entries, (KeyedResult){key, results.items[i], note});
        }
    return group_by_key(arena, entries);
}

Mistakes mistakes_by_note(Arena *arena, ResultList results) {
    return group_by_notes(arena, results, false);
}

Mistakes mistakes_by_fix(Arena *arena, ResultList results) {
    return group_by_notes(arena, results, true);
}
