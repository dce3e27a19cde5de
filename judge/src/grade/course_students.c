#include "grade/course_students.h"

#include "base/text.h"
#include "handins/words.h"

/* Spreadsheets drop leading zeros. */
static const char *number_key(Arena *arena, const char *number) {
    const char *key = key_of(arena, number);
    return *key ? key + strspn(key, "0") : number;
}

/* The same for `Lee, Ann` and `Ann Lee`. The order of Chinese characters matters. */
static const char *name_key(Arena *arena, const char *name) {
    const WordRow row = words_of(arena, str_of(name));
    Words words = {0};
    for (size_t i = 0; i < row.count; i++) {
        if (row.items[i].kind != WORD_LETTERS)
            return key_of(arena, name);
        ARENA_PUSH(arena, &words, str_copy(arena, row.items[i].text).data);
    }
    words_sort(words);
    AUTO(buf_free) Buf key = {0};
    for (size_t i = 0; i < words.count; i++)
        buf_printf(&key, "%s ", words.items[i]);
    return key.len ? arena_strdup(arena, key.data) : name;
}

typedef struct {
    Arena *arena;
    Enrolments all;
    const char **keys; /* for each enrolment; equal for one student's */
    bool *unsure;
    Course *course;
} Joiner;

/* For those who have one name. Those without a number join the rest, if that is one student. */
static void join_namesakes(const Joiner *joiner, Index same) {
    const Enrolment *all = joiner->all.items;
    const char *numbered = NULL;
    bool several = false, has_bare = false;
    for (size_t i = 0; i < same.count; i++) {
        const size_t at = same.items[i].value;
        has_bare |= !*all[at].number;
        several |= i && all[same.items[i - 1].value].part == all[at].part;
        if (!*all[at].number)
            continue;
        several |= numbered && !streq(numbered, joiner->keys[at]);
        numbered = joiner->keys[at];
    }
    for (size_t i = 0; has_bare && i < same.count; i++) {
        const size_t at = same.items[i].value;
        joiner->unsure[at] = several;
        if (*all[at].number)
            continue;
        joiner->keys[at] = several ? arena_printf(joiner->arena, "=%s", all[at].user)
                                   : numbered ?: arena_printf(joiner->arena, "~%s", same.items->key);
        /* A platform's id in brackets is one student's, but a count in brackets need not be. */
        const char *count = arena_printf(joiner->arena, "(%zu)", all[at].position);
        if (several && ends_with(all[at].user, count))
            joiner->keys[at] = arena_printf(joiner->arena, "!%zu", at);
    }
}

/* `7` and `007` in one gradebook are two students. */
static void separate_classmates(const Joiner *joiner, Index same) {
    const Enrolment *all = joiner->all.items;
    bool clash = false;
    for (size_t i = 1; i < same.count; i++)
        clash |= all[same.items[i - 1].value].part == all[same.items[i].value].part;
    for (size_t i = 0; clash && i < same.count; i++) {
        const size_t at = same.items[i].value;
        joiner->keys[at] = arena_printf(joiner->arena, "=%s", all[at].user);
        joiner->unsure[at] |= !*all[at].number;
    }
}

static Index index_by_key(const Joiner *joiner) {
    Index index = {0};
    for (size_t i = 0; i < joiner->all.count; i++)
        index_add(joiner->arena, &index, joiner->keys[i], i);
    index_sort(&index);
    return index;
}

static void choose_keys(const Joiner *joiner) {
    Index names = {0};
    for (size_t i = 0; i < joiner->all.count; i++) {
        const Enrolment *each = &joiner->all.items[i];
        joiner->keys[i] = *each->number ? arena_printf(joiner->arena, "#%s",
                                                       number_key(joiner->arena, each->number))
                                        : arena_printf(joiner->arena, "=%s", each->user);
        if (*each->name)
            index_add(joiner->arena, &names, name_key(joiner->arena, each->name), i);
    }
    index_sort(&names);
    for (Index rest = names, same; index_next_key(&rest, &same);)
        join_namesakes(joiner, same);
    for (Index rest = index_by_key(joiner), same; index_next_key(&rest, &same);)
        separate_classmates(joiner, same);
}

static void add_student(const Joiner *joiner, Index same) {
    Arena *arena = joiner->arena;
    Course *course = joiner->course;
    CourseStudent student = {"", "", .grades = ARENA_NEW(arena, PartGrade, course->parts.count)};
    bool unsure = false, renamed = false;
    for (size_t i = 0; i < same.count; i++)
        unsure |= joiner->unsure[same.items[i].value] && same.count < course->parts.count;
    for (size_t p = 0; unsure && p < course->parts.count; p++)
        student.grades[p].state = GRADE_PENDING;
    for (size_t i = 0; i < same.count; i++) {
        const Enrolment *each = &joiner->all.items[same.items[i].value];
        const char *name = *each->number ? each->name : each->user;
        student.grades[each->part] = each->grade;
        if (strlen(each->number) > strlen(student.number))
            student.number = each->number;
        if (!renamed && *student.name && *name &&
            !streq(name_key(arena, name), name_key(arena, student.name))) {
            renamed = true;
            ARENA_PUSH(arena, &course->attention,
                       message_new(arena, "%s is called %s, but %s in %s; they count as one",
                                   student.number, student.name, name,
                                   course->parts.items[each->part].name));
        }
        student.name = *student.name ? student.name : name;
    }
    if (unsure)
        ARENA_PUSH(arena, &course->attention,
                   message_new(arena,
                               "%s cannot be told from a namesake in every gradebook; grade with "
                               "a roster that has student numbers",
                               student.name));
    ARENA_PUSH(arena, &course->students, student);
}

void course_join_students(Arena *arena, Enrolments enrolments, Course *course) {
    const Joiner joiner = {arena, enrolments, ARENA_NEW(arena, const char *, enrolments.count),
                           ARENA_NEW(arena, bool, enrolments.count), course};
    choose_keys(&joiner);
    const Index index = index_by_key(&joiner);
    for (size_t i = 0; i < enrolments.count; i++) {
        const Index same = index_find(index, joiner.keys[i]);
        if (same.items[0].value == i)
            add_student(&joiner, same);
    }
}
