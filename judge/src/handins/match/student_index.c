#include "handins/match/student_index.h"

#include <ctype.h>

enum { SURE_DIGITS = 4, MOST_ROTATED_WORDS = 6 };

static size_t count_digits(const char *text) {
    size_t digits = 0;
    for (; *text; text++)
        digits += is_digit(*text);
    return digits;
}

bool is_student_number(Word word) {
    return word.kind == WORD_DIGITS && word.text.len >= STUDENT_NUMBER_DIGITS;
}

const char *login_of(Arena *arena, const char *address) {
    return arena_copy(arena, address, strcspn(address, "@"));
}

static void add_id(Arena *arena, StudentIndex *students, const char *id, size_t student) {
    const char *key = key_of(arena, id), *unpadded = key + strspn(key, "0");
    const size_t digits = count_digits(key);
    if (!*key)
        return;
    Index *index = digits >= SURE_DIGITS || !key[digits] ? &students->numbers : &students->names;
    index_add(arena, index, key, student);
    if (!key[digits] && strlen(unpadded) >= SURE_DIGITS - 1)
        index_add(arena, &students->unpadded, unpadded, student);
}

/* Family name first or last. */
static void add_name(Arena *arena, StudentIndex *students, const char *name, size_t student) {
    AUTO(arena_free) Arena local = {0};
    AUTO(buf_free) Buf key = {0};
    const WordRow row = words_of(&local, str_of(name));
    for (size_t i = 0; i < row.count; i++)
        if (row.items[i].kind == WORD_LETTERS || (i == 0 && row.items[i].kind == WORD_HAN))
            index_add(arena, &students->name_parts, str_copy(arena, row.items[i].text).data,
                      student);
    for (size_t turn = 0; turn < MIN(row.count, MOST_ROTATED_WORDS); turn++) {
        buf_truncate(&key, 0);
        for (size_t i = 0; i < row.count; i++)
            key_add_word(&key, row, (turn + i) % row.count);
        index_add(arena, &students->names, arena_strdup(arena, key.data), student);
    }
}

StudentIndex student_index_of(Arena *arena, const Roster *roster) {
    static const Naming namings[] = {
        [PLATFORM_NONE] = BY_HAND, [PLATFORM_MOODLE] = BY_MOODLE, [PLATFORM_CANVAS] = BY_CANVAS};
    StudentIndex students = {.people = roster->people.items,
                             .count = roster->people.count,
                             .platform = namings[roster->worksheet.platform]};
    for (size_t i = 0; i < students.count; i++) {
        const Person *person = &students.people[i];
        add_id(arena, &students, person->number, i);
        add_id(arena, &students, login_of(arena, person->login), i);
        add_id(arena, &students, login_of(arena, person->email), i);
        add_name(arena, &students, person->name, i);
        if (!*person->platform_id)
            continue;
        index_add(arena, &students.platform_ids, person->platform_id, i);
        /* The gradebook calls a namesake `Ann Lee (48213)`, and so may the overrides. */
        const char *full = arena_printf(arena, "%s %s", person->name, person->platform_id);
        index_add(arena, &students.names, key_of(arena, full), i);
    }
    index_sort(&students.numbers);
    index_sort(&students.unpadded);
    index_sort(&students.names);
    index_sort(&students.name_parts);
    index_sort(&students.platform_ids);
    return students;
}

bool match_includes(StudentMatch match, size_t student) {
    for (size_t i = 0; i < match.count; i++)
        if (match.students[i] == student)
            return true;
    return false;
}

static void add_candidates(StudentMatch *match, Index entries) {
    for (size_t i = 0; i < entries.count && match->count < MOST_CANDIDATES; i++)
        if (!match_includes(*match, entries.items[i].value))
            match->students[match->count++] = entries.items[i].value;
}

static int compare_values(const void *left, const void *right) {
    const Entry *a = left, *b = right;
    return ORDER(a->value, b->value);
}

/* Those whom every mention fits; if there are none, all who are mentioned. */
static StudentMatch agree(Mentions mentions) {
    StudentMatch match = {0};
    Index fewest = {0};
    for (size_t i = 0; i < mentions.count; i++)
        if (i == 0 || mentions.items[i].entries.count < fewest.count)
            fewest = mentions.items[i].entries;
    for (size_t k = 0; k < fewest.count && match.count < MOST_CANDIDATES; k++) {
        bool fits = true;
        for (size_t i = 0; i < mentions.count && fits; i++)
            fits = bsearch(&fewest.items[k], mentions.items[i].entries.items,
                           mentions.items[i].entries.count, sizeof(Entry), compare_values);
        if (fits)
            match.students[match.count++] = fewest.items[k].value;
    }
    match.disagrees = mentions.count && !match.count;
    for (size_t i = 0; i < mentions.count && match.disagrees; i++)
        add_candidates(&match, mentions.items[i].entries);
    return match;
}

static bool is_short_number(Mention mention) {
    return strlen(mention.entries.items[0].key) < SURE_DIGITS;
}

static Mentions mentioned_numbers(Arena *arena, const StudentIndex *students, WordRow row) {
    const Mentions all = index_mentions(arena, students->numbers, row);
    Mentions kept = {0};
    /* A short number counts only in front: elsewhere it is the lab's or the problem's. */
    for (size_t i = 0; i < all.count; i++)
        if (!is_short_number(all.items[i]) || all.items[i].first == 0)
            ARENA_PUSH(arena, &kept, all.items[i]);
    for (size_t i = 0; i < row.count && !kept.count; i++) {
        const char *digits = str_copy(arena, row.items[i].text).data;
        const Index entries = index_find(students->unpadded, digits + strspn(digits, "0"));
        if (entries.count && row.items[i].text.len >= SURE_DIGITS)
            ARENA_PUSH(arena, &kept, (Mention){i, i, entries});
    }
    return kept;
}

/* Whether word `index` may belong to one name with the word before it. */
static bool runs_on(WordRow row, size_t index) {
    if (index == 0 || index >= row.count)
        return false;
    const Word word = row.items[index], before = row.items[index - 1];
    if (word.kind == WORD_HAN || before.kind == WORD_HAN)
        return word.kind == before.kind && word.gap == GAP_NONE;
    if (word.kind == WORD_LETTERS && before.kind == WORD_LETTERS)
        return word.gap == GAP_SPACE;
    return word.gap == GAP_NONE && word.kind == WORD_DIGITS && !is_student_number(word);
}

/* 张三 in 张三丰 is another name; in 张三作业 it may well be theirs. */
static bool is_other_name(WordRow row, Mention mention) {
    const size_t next = mention.last + 1;
    if (row.items[mention.first].kind != WORD_HAN)
        return false;
    return (runs_on(row, next) && !runs_on(row, next + 1) && !str_is(row.items[next].text, "的")) ||
           (runs_on(row, mention.first) && !runs_on(row, mention.first - 1));
}

/* A number about as long as theirs, which is no part of their name. */
static bool has_other_number(WordRow row, const Person *person) {
    const size_t digits = count_digits(person->number);
    for (size_t i = 0; i < row.count; i++) {
        const Str word = row.items[i].text;
        if (row.items[i].kind == WORD_DIGITS && word.len >= SURE_DIGITS && word.len + 1 >= digits &&
            word.len <= digits + 1 &&
            !memmem(person->name, strlen(person->name), word.data, word.len))
            return true;
    }
    return false;
}

static StudentMatch match_words(Arena *arena, const StudentIndex *students, WordRow row) {
    Mentions sure = mentioned_numbers(arena, students, row), partial = {0};
    const bool by_number = sure.count > 0;
    bool loose = !by_number || is_short_number(sure.items[0]);
    const Mentions names = index_mentions(arena, students->names, row);
    for (size_t i = 0; i < names.count; i++) {
        const Mention name = names.items[i];
        if (!runs_on(row, name.first) && !runs_on(row, name.last + 1)) {
            ARENA_PUSH(arena, &sure, name);
            loose &= name.first == name.last || row.items[name.last].kind == WORD_DIGITS;
        } else if (!is_other_name(row, name)) {
            ARENA_PUSH(arena, &partial, name);
        }
    }
    StudentMatch match = agree(sure.count ? sure : partial);
    match.by_id = by_number;
    if (!sure.count)
        match.certainty = MATCH_PART_OF_NAME;
    else if (!by_number && has_other_number(row, &students->people[match.students[0]]))
        match.certainty = MATCH_OTHER_NUMBER;
    else if (loose)
        match.certainty = MATCH_LOOSE;
    return match;
}

/* Whether `part` stands in `text`, and not as a part of a longer word. */
static bool stands_in(const char *text, const char *part) {
    const size_t length = strlen(part);
    for (const char *at = text; length && (at = strstr(at, part)); at++)
        if ((at == text || !isalnum((uint8_t)at[-1])) && !isalnum((uint8_t)at[length]))
            return true;
    return false;
}

static bool has_id(Arena *arena, const char *text, const char *id) {
    return stands_in(caseless(arena, text), caseless(arena, login_of(arena, id)));
}

/* Higher the closer `text` comes to how the roster writes the person. A platform chooses the order
 * of a name's parts and makes no use of logins, so there only the spelling tells. */
static int exactness(Arena *arena, const Person *person, const char *text, bool typed) {
    enum { LOOSE, SAME_WORDS, SAME_ORDER, SAME_ID };
    if (typed && (has_id(arena, text, person->number) || has_id(arena, text, person->login)))
        return SAME_ID;
    const char *written = spelling_of(arena, text), *name = spelling_of(arena, person->name);
    if (typed && !strchr(person->name, ',') && stands_in(written, name))
        return SAME_ORDER;
    /* An address is mostly made from the name, which a namesake would write the same way. */
    if (typed && !*name && has_id(arena, text, person->email))
        return SAME_ID;
    Str rest = str_of(name), word;
    while (str_next(&rest, ' ', &word))
        if (!stands_in(written, str_copy(arena, word).data))
            return LOOSE;
    return *name ? SAME_WORDS : LOOSE;
}

/* Of those whom the same words fit, such as `ann-lee` and `annlee` or 王林 and 林王, the exact. */
static StudentMatch prefer_exact(Arena *arena, const StudentIndex *students, const char *text,
                                 bool typed, StudentMatch match) {
    if (match.count < 2 || match.disagrees)
        return match;
    StudentMatch preferred = match;
    int best = -1;
    for (size_t i = 0; i < match.count; i++) {
        const int rank = exactness(arena, &students->people[match.students[i]], text, typed);
        if (rank > best)
            preferred.count = 0;
        best = MAX(best, rank);
        if (rank == best)
            preferred.students[preferred.count++] = match.students[i];
    }
    return preferred;
}

StudentMatch student_index_match_text(const StudentIndex *students, const char *text) {
    AUTO(arena_free) Arena arena = {0};
    return match_words(&arena, students, words_of(&arena, str_of(text)));
}

StudentMatch student_index_match(const StudentIndex *students, const Label *label) {
    StudentMatch match = {0};
    if (label->naming == students->platform)
        add_candidates(&match, index_find(students->platform_ids, label->platform_id));
    if (label->is_anonymous && label->naming != BY_OVERRIDE)
        return match;
    if (!match.count && *label->number)
        match = student_index_find(students, label->number);
    match.by_id = match.count > 0;
    if (match.count &&
        (!*label->name || (label->naming != BY_PATTERN && label->naming != BY_GRADESCOPE)))
        return match;
    AUTO(arena_free) Arena arena = {0};
    const char *text = arena_printf(&arena, "%s_%s", label->number, label->name);
    match = prefer_exact(&arena, students, text,
                         label->naming == BY_HAND || label->naming == BY_PATTERN,
                         student_index_match_text(students, text));
    /* Their own file lists this name under another id, so this is a namesake. */
    if (match.count == 1 && label->naming == students->platform && *label->platform_id)
        match.certainty = MATCH_OTHER_NUMBER;
    return match;
}

StudentMatch student_index_find(const StudentIndex *students, const char *text) {
    AUTO(arena_free) Arena arena = {0};
    const char *key = key_of(&arena, text);
    StudentMatch match = {0};
    add_candidates(&match, index_find(students->numbers, key));
    if (!match.count)
        add_candidates(&match, index_find(students->names, key));
    if (!match.count)
        add_candidates(&match, index_find(students->unpadded, key + strspn(key, "0")));
    return prefer_exact(&arena, students, text, true, match);
}
