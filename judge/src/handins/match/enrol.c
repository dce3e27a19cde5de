#include "handins/match/enrol.h"

#include <ctype.h>

#include "base/path.h"
#include "handins/match/name_words.h"

enum { SHORTEST_NUMBER = 3, LONGEST_LETTERS = 2, MOST_DUE_DAYS = 7 };

#define NUMBER_CAPTIONS "stu student sid id 号"

typedef struct {
    Arena *arena;
    const ClassContext *context;
    size_t hand_ins;
    Index numbers; /* of each run of digits, the homes or files that have it */
    Index series;  /* what the numbers that are surely students' start with: see series_of */
    bool dates_are_numbers; /* too many differ for them to be the days of one assignment */
} NameReader;

/* A stretch of a text that may be a student number. */
typedef struct {
    size_t start, end;
    size_t uses;
    bool is_marked; /* as a student's, by the word before it */
} NumberSpan;

static bool is_tag(WordRow row, size_t index, size_t joined) {
    return index < row.count && row.items[index].kind == WORD_LETTERS &&
           row.items[index].end - row.items[index].start <= LONGEST_LETTERS && joined < row.count &&
           row.items[joined].gap == GAP_NONE;
}

static bool follows(WordRow row, size_t index, const char *words) {
    return index > 0 && str_among(row.items[index - 1].text, words);
}

static bool may_be_number(const NameReader *reader, WordRow row, size_t index) {
    const Word word = row.items[index];
    if (!is_student_number(word) && follows(row, index, "sub attempt try version rev run"))
        return false;
    const bool apart = word.gap != GAP_NONE && word.text.len >= SHORTEST_NUMBER;
    return word.kind == WORD_DIGITS && (apart || is_student_number(word)) &&
           problem_match_by_name(&reader->context->problems, word.text).exercise == NO_EXERCISE;
}

/* `20260301` in `张三_20260301`, or in the name of a source in somebody's folder. */
static bool may_be_date(const NameReader *reader, const char *text, WordRow row, size_t index,
                        bool in_hand_in) {
    const Word word = row.items[index];
    /* Many student numbers have twelve digits. */
    if (word.kind != WORD_DIGITS || !is_compact_date(word.text) || word.text.len == 12 || !index ||
        is_tag(row, index - 1, index) || follows(row, index, NUMBER_CAPTIONS))
        return false;
    return in_hand_in ||
           (has_full_name(reader->context, arena_copy(reader->arena, text, word.start)) &&
            !has_known_name(reader->context, text + word.end));
}

/* The numbers of one class have one length, and start with the year in which it came. */
static const char *series_of(Arena *arena, Word number) {
    return arena_printf(arena, "%zu/%.4s", number.text.len, number.text.data);
}

/* A number that most of the class has in its names is the course's, or a date. */
static NumberSpan find_number(const NameReader *reader, const char *text) {
    const WordRow row = words_of(reader->arena, str_of(text));
    NumberSpan best = {0};
    for (size_t i = 0; i < row.count; i++) {
        if (!may_be_number(reader, row, i))
            continue;
        const Word word = row.items[i];
        const size_t uses =
            index_find(reader->numbers, str_copy(reader->arena, word.text).data).count;
        const NumberSpan number = {is_tag(row, i - 1, i) ? row.items[i - 1].start : word.start,
                                   is_tag(row, i + 1, i + 1) && toupper(text[word.end]) == 'X'
                                       ? row.items[i + 1].end
                                       : word.end,
                                   uses, follows(row, i, NUMBER_CAPTIONS)};
        const bool common = uses > 2 && uses * 2 > reader->hand_ins;
        if (number.is_marked)
            return number;
        const bool longer = number.end - number.start > best.end - best.start;
        if (!common && (!best.end || uses < best.uses || (uses == best.uses && longer)))
            best = number;
    }
    return best;
}

static Str trim_marks(Str text) {
    while (text.len && strchr(" _-+.,", text.data[0]))
        text = str_slice(text, 1, SIZE_MAX);
    while (text.len && strchr(" _-+.,", text.data[text.len - 1]))
        text.len--;
    return text;
}

static const char *cut_out(Arena *arena, const char *text, size_t start, size_t end) {
    const Str before = trim_marks((Str){text, start}), after = trim_marks(str_of(text + end));
    return arena_printf(arena, "%.*s%s%.*s", (int)before.len, before.data,
                        before.len && after.len ? " " : "", (int)after.len, after.data);
}

/* Such digits are a date, unless the rest of the class shows that its numbers look so. A student
 * whose number is taken for a date is still told apart by name. */
static const char *without_date(const NameReader *reader, const char *text, bool in_hand_in) {
    const WordRow row = words_of(reader->arena, str_of(text));
    bool has_number = false;
    for (size_t i = 0; i < row.count; i++) {
        const Word *word = &row.items[i];
        if (may_be_date(reader, text, row, i, in_hand_in) &&
            (has_number || !(reader->dates_are_numbers ||
                             index_has(reader->series, series_of(reader->arena, *word))))) {
            const bool has_time =
                i + 1 < row.count && word[1].kind == WORD_DIGITS &&
                (word[1].text.len == strlen("2359") || word[1].text.len == strlen("235959"));
            return cut_out(reader->arena, text, word->start, word[has_time].end);
        }
        has_number |= is_student_number(*word);
    }
    return text;
}

/* `alice_sum` is alice's, but `student_1` is not student's. */
static const char *without_problem(const NameReader *reader, const HandIn *hand_in,
                                   const char *name, bool may_empty) {
    const ProblemMatch problem = problem_match(&reader->context->problems, str_of(name));
    if (problem.exercise == NO_EXERCISE || hand_in->label.naming != BY_HAND)
        return name;
    const bool by_label =
        problem_match_by_name(&reader->context->problems, str_of(name)).exercise == NO_EXERCISE;
    if (by_label && !may_empty && (hand_in->is_folder || is_digit(name[problem.start])))
        return name;
    const char *rest = cut_out(reader->arena, name, problem.start, problem.end);
    return *rest || may_empty ? rest : name;
}

/* A long number in the names of a hand-in's sources, which no other hand-in has. */
static const char *number_in_files(const NameReader *reader, const HandIn *hand_in) {
    const char *found = "";
    for (size_t i = 0; i < hand_in->files.count && !hand_in->is_lone_file; i++) {
        const char *name = without_date(reader, hand_in->files.items[i].name, true);
        const NumberSpan number = find_number(reader, name);
        const char *text =
            arena_copy(reader->arena, name + number.start, number.end - number.start);
        if (hand_in->files.items[i].kind != KIND_SOURCE || number.uses != 1 ||
            strlen(text) < STUDENT_NUMBER_DIGITS)
            continue;
        if (*found && !streq(found, text))
            return "";
        found = text;
    }
    return found;
}

/* A contestant's number, such as `SH-0001`. */
static bool is_contestant(const HandIn *hand_in) {
    const char *name = hand_in->label.name;
    if (hand_in->in_source_folder)
        return strpbrk(name, "0123456789");
    const size_t province = strspn(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    const size_t digits = name[province] == '-' ? strspn(name + province + 1, "0123456789") : 0;
    return province == 2 && digits && digits < STUDENT_NUMBER_DIGITS && !name[3 + digits];
}

static Person person_of(const NameReader *reader, const HandIn *hand_in) {
    const Label *label = &hand_in->label;
    Person person = {.number = label->number,
                     .name = label->name,
                     .login = "",
                     .email = "",
                     .platform_id = label->naming == BY_OVERRIDE ? "" : label->platform_id};
    if (label->naming == BY_HAND && !hand_in->is_login && is_contestant(hand_in)) {
        person.number = person.name;
        person.name = "";
    }
    if (*person.number || label->naming == BY_OVERRIDE || label->is_anonymous)
        return person;
    if (label->naming == BY_HAND)
        person.name = without_date(reader, person.name, false);
    NumberSpan number = find_number(reader, person.name);
    /* On a platform, a short number is a part of the name. */
    if ((label->naming != BY_HAND || (hand_in->is_login && !number.is_marked)) &&
        number.end - number.start < STUDENT_NUMBER_DIGITS)
        number = (NumberSpan){0};
    person.number =
        arena_copy(reader->arena, person.name + number.start, number.end - number.start);
    if (number.end)
        person.name = cut_out(reader->arena, person.name, number.start, number.end);
    person.name = without_problem(reader, hand_in, person.name, number.end > 0);
    if (number.end && label->naming == BY_HAND && !has_own_word(reader->context, person.name))
        person.name = "";
    if (!number.end)
        person.number = number_in_files(reader, hand_in);
    if (hand_in->is_login)
        person.login = person.name;
    return person;
}

static void count_numbers(NameReader *reader, const char *text, bool in_hand_in) {
    Arena *arena = reader->arena;
    const WordRow row = words_of(arena, str_of(text));
    for (size_t i = 0; i < row.count; i++) {
        const Word word = row.items[i];
        if (word.kind == WORD_DIGITS)
            index_add(arena, &reader->numbers, str_copy(arena, word.text).data, reader->hand_ins);
        if (is_student_number(word) && !may_be_date(reader, text, row, i, in_hand_in))
            index_add(arena, &reader->series, series_of(arena, word), 0);
    }
}

static NameReader reader_of(Arena *arena, const ClassContext *context, HandIns hand_ins) {
    NameReader reader = {.arena = arena, .context = context};
    /* Copies of one file, and one student's files for several problems, count once. */
    Index owners = {0};
    for (size_t i = 0; i < hand_ins.count; i++) {
        const HandIn *hand_in = &hand_ins.items[i];
        index_add(arena, &owners, without_problem(&reader, hand_in, hand_in->label.name, true), i);
    }
    index_sort(&owners);
    for (size_t i = 0; i < owners.count; i++) {
        const HandIn *hand_in = &hand_ins.items[owners.items[i].value];
        reader.hand_ins += i == 0 || !streq(owners.items[i].key, owners.items[i - 1].key);
        count_numbers(&reader, hand_in->label.name, false);
        for (size_t k = 0; k < hand_in->files.count && !hand_in->is_lone_file; k++)
            if (hand_in->files.items[k].kind == KIND_SOURCE)
                count_numbers(&reader, hand_in->files.items[k].name, true);
    }
    index_sort(&reader.numbers);
    index_sort(&reader.series);
    size_t days = 0, uses = 0;
    for (Index rest = reader.numbers, same; index_next_key(&rest, &same);)
        if (strlen(same.items->key) == strlen("20260301") &&
            is_compact_date(str_of(same.items->key))) {
            days++;
            uses += same.count;
        }
    reader.dates_are_numbers = days > MOST_DUE_DAYS && days * 4 > uses * 3;
    return reader;
}

const char *name_of_unmatched(Arena *arena, const ClassContext *context, const HandIn *hand_in) {
    const NameReader reader = {.arena = arena, .context = context, .dates_are_numbers = true};
    const Person person = person_of(&reader, hand_in);
    return *person.number ? person.number : *person.name ? person.name : path_base(hand_in->shown);
}

static bool is_clone(const HandIn *hand_in) {
    return hand_in->is_folder && hand_in->label.naming == BY_HAND && !hand_in->in_source_folder;
}

/* GitHub Classroom names each clone `assignment-LOGIN`. */
static void strip_assignment_names(HandIns hand_ins) {
    const char *first = NULL;
    size_t common = SIZE_MAX, clones = 0;
    for (size_t i = 0; i < hand_ins.count; i++) {
        const char *name = hand_ins.items[i].label.name;
        if (!is_clone(&hand_ins.items[i]))
            continue;
        first = first ? first : name;
        size_t same = 0;
        while (same < common && name[same] && name[same] == first[same])
            same++;
        common = same;
        clones += !streq(name, first);
    }
    const char *dash = clones ? memrchr(first, '-', common) : NULL;
    const size_t prefix = dash ? (size_t)(dash - first) + 1 : 0;
    bool logins = false;
    for (size_t i = 0; i < hand_ins.count; i++) {
        const char *rest =
            is_clone(&hand_ins.items[i]) ? hand_ins.items[i].label.name + prefix : "";
        logins |= strlen(rest) > 1 && rest[strspn(rest, "0123456789")];
    }
    for (size_t i = 0; i < hand_ins.count && prefix && logins && !is_digit(*first); i++) {
        HandIn *hand_in = &hand_ins.items[i];
        if (!is_clone(hand_in))
            continue;
        hand_in->label.name += prefix;
        hand_in->is_login = text_is_ascii(str_of(hand_in->label.name));
    }
}

/* A list, a note or a header that lies among the hand-ins is nobody's by its name alone. */
static bool is_nobodys(const HandIn *hand_in, const Person *person) {
    const FileKind kind = hand_in->files.count ? hand_in->files.items[0].kind : KIND_EMPTY;
    return hand_in->is_lone_file && hand_in->label.naming == BY_HAND && !*person->number &&
           kind >= KIND_PAGE;
}

static const char *key_of_person(Arena *arena, const Person *person) {
    if (*person->number)
        return arena_printf(arena, "#%s", key_of(arena, person->number));
    const char *name = spelling_of(arena, person->name);
    return arena_printf(arena, "%s/%s", *name ? name : person->name, person->platform_id);
}

static int compare_people(const void *left, const void *right, void *people) {
    const size_t x = *(const size_t *)left, y = *(const size_t *)right;
    const Person *a = (const Person *)people + x, *b = (const Person *)people + y;
    int order = !*a->number - !*b->number;
    order = order ? order : natural_compare(a->number, b->number);
    order = order ? order : natural_compare(a->name, b->name);
    return order ? order : natural_compare(a->platform_id, b->platform_id);
}

/* An override may give a hand-in, by name alone, to somebody whom another hand-in names. */
static void follow_overrides(Arena *arena, HandIns hand_ins, Person *named) {
    Roster known = {0};
    for (size_t i = 0; i < hand_ins.count; i++)
        if (hand_ins.items[i].label.naming != BY_OVERRIDE)
            ARENA_PUSH(arena, &known.people, named[i]);
    if (known.people.count == hand_ins.count)
        return;
    const StudentIndex students = student_index_of(arena, &known);
    for (size_t i = 0; i < hand_ins.count; i++) {
        if (hand_ins.items[i].label.naming != BY_OVERRIDE)
            continue;
        const StudentMatch match =
            student_index_find(&students, *named[i].number ? named[i].number : named[i].name);
        size_t same = 0;
        while (same < match.count &&
               streq(key_of_person(arena, &students.people[match.students[0]]),
                     key_of_person(arena, &students.people[match.students[same]])))
            same++;
        if (same && same == match.count)
            named[i] = students.people[match.students[0]];
    }
}

/* Namesakes in two sections are two people; `late/ann` and `section1/ann` are one. */
static void separate_sections(Arena *arena, HandIns hand_ins, Person *named) {
    Index names = {0};
    for (size_t i = 0; i < hand_ins.count; i++)
        if (hand_ins.items[i].section && !*named[i].number && !*named[i].platform_id)
            index_add(arena, &names, key_of_person(arena, &named[i]), i);
    index_sort(&names);
    for (Index rest = names, same; index_next_key(&rest, &same);) {
        bool differ = false;
        for (size_t k = 1; k < same.count; k++)
            differ |= !streq(hand_ins.items[same.items[k].value].section,
                             hand_ins.items[same.items[0].value].section);
        for (size_t k = 0; k < same.count && differ; k++)
            named[same.items[k].value].platform_id = hand_ins.items[same.items[k].value].section;
    }
}

Roster enrol_from_hand_ins(Arena *arena, const ClassContext *context, HandIns hand_ins) {
    strip_assignment_names(hand_ins);
    const NameReader reader = reader_of(arena, context, hand_ins);
    Person *named = ARENA_NEW(arena, Person, hand_ins.count);
    for (size_t i = 0; i < hand_ins.count; i++)
        named[i] = person_of(&reader, &hand_ins.items[i]);
    separate_sections(arena, hand_ins, named);
    follow_overrides(arena, hand_ins, named);
    size_t *order = ARENA_NEW(arena, size_t, hand_ins.count);
    Index keys = {0};
    for (size_t i = 0; i < hand_ins.count; i++) {
        hand_ins.items[i].student = NO_STUDENT;
        order[i] = i;
        index_add(arena, &keys, key_of_person(arena, &named[i]), i);
    }
    index_sort(&keys);
    qsort_r(order, hand_ins.count, sizeof *order, compare_people, named);
    Roster roster = {0};
    bool has_dates = false;
    for (size_t i = 0; i < hand_ins.count; i++) {
        Person person = named[order[i]];
        if (hand_ins.items[order[i]].student != NO_STUDENT ||
            is_nobodys(&hand_ins.items[order[i]], &person))
            continue;
        const Index same = index_find(keys, key_of_person(arena, &person));
        for (size_t k = 0; k < same.count; k++) {
            const size_t at = same.items[k].value;
            hand_ins.items[at].student = roster.people.count;
            person.name = *person.name ? person.name : named[at].name;
        }
        ARENA_PUSH(arena, &roster.people, person);
        const Label *label = &hand_ins.items[order[i]].label;
        has_dates |= !*person.number && label->naming == BY_HAND &&
                     without_date(&reader, label->name, false) != label->name;
    }
    if (has_dates)
        print_warning("numbers such as 20260301 after a name were taken for dates; if they are "
                      "student numbers, give --roster or --pattern");
    return roster;
}
