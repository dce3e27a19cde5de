#include "handins/match/conflicts.h"

#include "base/path.h"
#include "handins/match/name_words.h"

enum { SHARED_BY = 3, SHORTEST_NUMBER = 4 };

static const Message no_conflict = {0}, other_name = MSG("it has another name"),
                     other_number = MSG("it has another number"),
                     longer_name = MSG("only a part of its name fits");

/* What is left of a name without its student's own details and its everyday words. */
typedef struct {
    const char *text;
    const char *masked; /* `*` for the student's name or login, `/` for all else that is known */
    WordRow words;
    bool has_name;
} NameRest;

typedef struct {
    Arena *arena;
    const ClassContext *context;
    Index shared;
    size_t student;
    const Person *person;
} OwnerCheck;

static bool mask_mentions(const OwnerCheck *check, Index index, char *text, char mask) {
    const WordRow row = words_of(check->arena, str_of(text));
    const Mentions mentions = index_mentions(check->arena, index, row);
    bool found = false;
    for (size_t i = 0; i < mentions.count; i++) {
        const Mention mention = mentions.items[i];
        const size_t start = row.items[mention.first].start;
        for (size_t k = 0; k < mention.entries.count; k++) {
            if (mention.entries.items[k].value != check->student)
                continue;
            memset(text + start, mask, row.items[mention.last].end - start);
            found = true;
        }
    }
    return found;
}

/* A platform's name for an account has no everyday words: all of it is the name. */
static NameRest rest_of(const OwnerCheck *check, const char *text, bool typed) {
    const StudentIndex *students = &check->context->students;
    char *masked = arena_take(check->arena, xstrdup(text));
    mask_mentions(check, students->numbers, masked, '/');
    NameRest rest = {.text = text, .has_name = mask_mentions(check, students->names, masked, '*')};
    if (typed)
        masked = mask_common_words(check->arena, check->context, masked);
    const WordRow row = name_words_of(check->arena, masked);
    for (size_t i = 0; i < row.count; i++) {
        const Word word = row.items[i];
        if (index_has(check->shared, str_copy(check->arena, word.text).data))
            memset(masked + word.start, '/', word.end - word.start);
        else
            ARENA_PUSH(check->arena, &rest.words, word);
    }
    rest.masked = masked;
    return rest;
}

static bool is_typed(const Label *label) {
    return label->naming == BY_HAND || label->naming == BY_PATTERN ||
           label->naming == BY_GRADESCOPE;
}

Index shared_words(Arena *arena, const ClassContext *context, HandIns hand_ins) {
    Index uses = {0}, students = {0}, shared = {0};
    for (size_t i = 0; i < hand_ins.count; i++) {
        const HandIn *hand_in = &hand_ins.items[i];
        if (hand_in->student == NO_STUDENT)
            continue;
        AUTO(arena_free) Arena local = {0};
        const OwnerCheck check = {.arena = &local, .context = context, .student = hand_in->student};
        index_add(arena, &students, "", hand_in->student);
        const Words names = hand_in_names(&local, hand_in);
        for (size_t k = 0; k < names.count; k++) {
            const WordRow row = rest_of(&check, path_base(names.items[k]), true).words;
            for (size_t w = 0; w < row.count; w++)
                index_add(arena, &uses, str_copy(arena, row.items[w].text).data, hand_in->student);
        }
    }
    index_sort(&uses);
    index_sort(&students);
    for (Index rest = uses, same; index_next_key(&rest, &same);) {
        const WordRow row = name_words_of(arena, same.items[0].key);
        /* A name that half of the class has is the teacher's. */
        const bool is_name = index_has(context->students.name_parts, same.items[0].key) ||
                             (row.count && is_known_name(&context->students, row.items[0]));
        if (is_name ? same.count >= SHARED_BY && same.count * 2 > students.count
                    : same.count >= MAX(MIN(students.count, SHARED_BY), 2))
            ARENA_PUSH(arena, &shared, same.items[0]);
    }
    return shared;
}

/* Whether `word` may form one longer name with the student's, which lies `step` away. */
static bool extends_name(const OwnerCheck *check, NameRest rest, Word word, int step) {
    const ptrdiff_t length = (ptrdiff_t)strlen(rest.masked);
    const ptrdiff_t beside = step > 0 ? (ptrdiff_t)word.end : (ptrdiff_t)word.start - 1;
    if (beside < 0 || beside >= length || rest.masked[beside] == '/')
        return false;
    const char gap = rest.masked[beside];
    ptrdiff_t near = gap == '*' ? beside : beside + step, far = near;
    while (far >= 0 && far < length && rest.masked[far] == '*')
        far += step;
    if (far == near)
        return false;
    const char *name = arena_copy(check->arena, rest.text + (step > 0 ? near : far + 1),
                                  (size_t)((far - near) * step));
    const WordRow parts = words_of(check->arena, str_of(name));
    if (!parts.count || (parts.items[0].kind == WORD_HAN) != (word.kind == WORD_HAN))
        return false;
    if (word.kind == WORD_HAN)
        return gap == '*';
    if (word.kind == WORD_DIGITS)
        return gap == '*' && step < 0 && !is_student_number(word);
    /* In `Ann Lee_adder` and `annlee_adder` the name has ended, but not in `ann_lee_smith`. */
    const bool is_whole =
        *check->person->name &&
        strlen(key_of(check->arena, name)) >= strlen(key_of(check->arena, check->person->name));
    return gap == ' ' || gap == '-' || strchr(name, gap) || !is_whole;
}

static bool has_longer_name(const OwnerCheck *check, NameRest rest, bool only_by_a_character) {
    for (size_t i = 0; i < rest.words.count; i++) {
        const Word word = rest.words.items[i];
        if ((!only_by_a_character || (word.kind == WORD_HAN && word.text.len == strlen("丰"))) &&
            (extends_name(check, rest, word, 1) || extends_name(check, rest, word, -1)))
            return true;
    }
    return false;
}

static bool begins(Str start, Str text) {
    return str_equal(start, str_slice(text, 0, start.len));
}

/* A part of their name, or the starts of two parts, such as `alee`, `annl` or `al`. */
static bool is_theirs(const OwnerCheck *check, Word word) {
    if (word.kind == WORD_HAN) {
        const char *text = str_copy(check->arena, word.text).data,
                   *key = key_of(check->arena, check->person->name);
        return strstr(key, text) || may_be_pinyin_of(key, text);
    }
    const WordRow name = words_of(check->arena, str_of(check->person->name));
    for (size_t i = 0; i < name.count; i++) {
        Str rest = word.text;
        for (size_t length = 1;
             rest.len && begins(str_slice(word.text, 0, length), name.items[i].text); length++) {
            str_take(&rest, 1);
            for (size_t k = 0; k < name.count; k++)
                if (!rest.len || (k != i && begins(rest, name.items[k].text)))
                    return true;
        }
    }
    return false;
}

/* The Latin words that are left, if they may be the student's Chinese name. */
static bool is_their_pinyin(const OwnerCheck *check, NameRest rest) {
    AUTO(buf_free) Buf letters = {0};
    for (size_t i = 0; i < rest.words.count; i++)
        if (rest.words.items[i].kind == WORD_LETTERS)
            buf_add(&letters, rest.words.items[i].text);
    return may_be_pinyin_of(buf_str(&letters).data, check->person->name);
}

/* With `any_letters`, every word in letters that is left may be a name, however rare. */
static bool has_other_name(const OwnerCheck *check, NameRest rest, bool any_letters) {
    size_t theirs = 0;
    bool other = false;
    for (size_t i = 0; i < rest.words.count; i++) {
        const Word word = rest.words.items[i];
        if (word.kind != WORD_DIGITS && is_theirs(check, word))
            theirs += word.kind == WORD_LETTERS;
        else if ((any_letters && word.kind == WORD_LETTERS) ||
                 is_known_name(&check->context->students, word))
            other |= word.kind == WORD_HAN || !is_their_pinyin(check, rest);
    }
    /* With two parts of their name there, a third is a middle name. */
    return other && theirs < 2;
}

/* A number as long as theirs, give or take `slack` digits. */
static bool has_other_number(const OwnerCheck *check, NameRest rest, size_t slack, bool or_date) {
    const char *own = key_of(check->arena, check->person->number);
    own += strcspn(own, DIGITS);
    const size_t digits = strspn(own, DIGITS);
    for (size_t i = 0; i < rest.words.count; i++) {
        const Word word = rest.words.items[i];
        const char *text = str_copy(check->arena, word.text).data;
        if (word.kind == WORD_DIGITS && word.text.len >= SHORTEST_NUMBER &&
            word.text.len + slack >= digits && word.text.len <= digits + slack &&
            (or_date || (is_student_number(word) && !is_compact_date(word.text))) &&
            !streq(text + strspn(text, "0"), own + strspn(own, "0")))
            return true;
    }
    return false;
}

/* A source may say more than its folder does. Most Latin words there are about the program. */
static Message check_files(const OwnerCheck *check, const HandIn *hand_in, bool has_name) {
    for (size_t i = 0; i < hand_in->files.count && !hand_in->is_lone_file; i++) {
        const HandInFile *file = &hand_in->files.items[i];
        if (file->kind != KIND_SOURCE || file->chosen_for != NO_EXERCISE)
            continue;
        const StudentMatch match = student_index_match_text(&check->context->students, file->name);
        /* A classmate's file is taken out of the hand-in, which stays theirs. */
        if (match.count == 1 && match.certainty == MATCH_SURE &&
            match.students[0] != check->student)
            continue;
        const NameRest rest = rest_of(check, file->name, true);
        if (*check->person->number &&
            has_other_number(check, rest, 0, !rest.has_name && has_other_name(check, rest, false)))
            return other_number;
        if (!has_name && !rest.has_name && *check->person->name &&
            has_other_name(check, rest, false))
            return other_name;
    }
    return no_conflict;
}

Message conflict_in_files(const ClassContext *context, Index shared, const HandIn *hand_in) {
    AUTO(arena_free) Arena arena = {0};
    const OwnerCheck check = {&arena, context, shared, hand_in->student,
                              &context->students.people[hand_in->student]};
    return is_typed(&hand_in->label) ? check_files(&check, hand_in, true) : no_conflict;
}

Message conflict_of(const ClassContext *context, Index shared, const HandIn *hand_in) {
    AUTO(arena_free) Arena arena = {0};
    const StudentMatch match = hand_in->match;
    const bool typed = is_typed(&hand_in->label);
    const OwnerCheck check = {&arena, context, typed ? shared : (Index){0}, hand_in->student,
                              &context->students.people[hand_in->student]};
    if (!typed && match.certainty == MATCH_OTHER_NUMBER)
        return other_number;
    /* A platform knows whose account it was. */
    if (hand_in->label.naming == BY_OVERRIDE || (!typed && match.by_id))
        return no_conflict;
    const NameRest rest = rest_of(
        &check, arena_printf(&arena, "%s/%s", hand_in->label.number, hand_in->label.name), typed);
    if (has_other_number(&check, rest, !match.by_id, !match.by_id))
        return other_number;
    if (has_longer_name(&check, rest, match.by_id) ||
        (!typed && match.certainty == MATCH_PART_OF_NAME))
        return match.by_id ? other_name : longer_name;
    if (!typed)
        return no_conflict;
    if (*check.person->name && !(match.by_id && rest.has_name) &&
        has_other_name(&check, rest, match.by_id))
        return other_name;
    return check_files(&check, hand_in, rest.has_name);
}
