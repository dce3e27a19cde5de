#include "handins/match/enrol.h"

#include "base/path.h"
#include "handins/match/class_numbers.h"
#include "handins/match/name_words.h"

/* `alice_sum` is alice's, but `student_1` is not student's. */
static const char *without_problem(Arena *arena, const ProblemIndex *problems,
                                   const HandIn *hand_in, const char *name, bool may_empty) {
    const ProblemMatch problem = problem_match(problems, str_of(name));
    if (problem.exercise == NO_EXERCISE || hand_in->label.naming != BY_HAND)
        return name;
    const bool by_label = problem_match_by_name(problems, str_of(name)).exercise == NO_EXERCISE;
    if (by_label && !may_empty && (hand_in->is_folder || is_digit(name[problem.start])))
        return name;
    const char *rest = cut_out(arena, name, problem.start, problem.end);
    return *rest || may_empty ? rest : name;
}

/* A long number in the names of a hand-in's sources, which no other hand-in has. */
static const char *number_in_files(const ClassNumbers *numbers, const HandIn *hand_in) {
    const char *found = "";
    const Words names = hand_in_names(numbers->arena, hand_in);
    for (size_t i = 1; i < names.count; i++) {
        const char *name = without_dates(numbers, names.items[i]);
        const NumberSpan number = find_student_number(numbers, name);
        const char *text =
            arena_copy(numbers->arena, name + number.start, number.end - number.start);
        if (number.uses != 1 || strlen(text) < STUDENT_NUMBER_DIGITS)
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
        return strpbrk(name, DIGITS);
    const size_t province = strspn(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    const size_t digits = name[province] == '-' ? strspn(name + province + 1, DIGITS) : 0;
    return province == 2 && digits && digits < STUDENT_NUMBER_DIGITS && !name[3 + digits];
}

static Person person_of(const ClassNumbers *numbers, const HandIn *hand_in) {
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
        person.name = without_dates(numbers, person.name);
    const bool had_date = person.name != label->name;
    NumberSpan number = find_student_number(numbers, person.name);
    /* On a platform, a short number is a part of the name. */
    if ((label->naming != BY_HAND || (hand_in->is_login && !number.is_marked)) &&
        number.end - number.start < STUDENT_NUMBER_DIGITS)
        number = (NumberSpan){0};
    person.number =
        arena_copy(numbers->arena, person.name + number.start, number.end - number.start);
    if (number.end)
        person.name = cut_out(numbers->arena, person.name, number.start, number.end);
    person.name = without_problem(numbers->arena, &numbers->context->problems, hand_in, person.name,
                                  number.end > 0);
    if ((number.end || had_date) && label->naming == BY_HAND &&
        !has_own_word(numbers->context, person.name))
        person.name = "";
    if (!number.end)
        person.number = number_in_files(numbers, hand_in);
    if (hand_in->is_login)
        person.login = person.name;
    return person;
}

/* Copies of one file, and one student's files for several problems, count once. */
static Index authors_of(Arena *arena, const ProblemIndex *problems, HandIns hand_ins) {
    Index authors = {0};
    for (size_t i = 0; i < hand_ins.count; i++) {
        const HandIn *hand_in = &hand_ins.items[i];
        index_add(arena, &authors,
                  without_problem(arena, problems, hand_in, hand_in->label.name, true), i);
    }
    index_sort(&authors);
    return authors;
}

const char *name_of_unmatched(Arena *arena, const ClassContext *context, const HandIn *hand_in) {
    const ClassNumbers numbers = {.arena = arena, .context = context};
    const Person person = person_of(&numbers, hand_in);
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
        logins |= strlen(rest) > 1 && rest[strspn(rest, DIGITS)];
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
static bool is_stray(const HandIn *hand_in, const Person *person) {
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
    const ClassNumbers numbers =
        class_numbers_of(arena, context, hand_ins, authors_of(arena, &context->problems, hand_ins));
    Person *named = ARENA_NEW(arena, Person, hand_ins.count);
    for (size_t i = 0; i < hand_ins.count; i++)
        named[i] = person_of(&numbers, &hand_ins.items[i]);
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
        HandIn *hand_in = &hand_ins.items[order[i]];
        if (hand_in->student != NO_STUDENT || is_stray(hand_in, &person))
            continue;
        const Label *label = &hand_in->label;
        const bool has_only_dates = !*person.number && label->naming == BY_HAND &&
                                    without_dates(&numbers, label->name) != label->name;
        if (has_only_dates && !*person.name) {
            hand_in->remark = message_new(
                arena, "%s has no name, and its number may be a date; give --roster or --pattern",
                hand_in->shown);
            continue;
        }
        has_dates |= has_only_dates;
        const Index same = index_find(keys, key_of_person(arena, &person));
        for (size_t k = 0; k < same.count; k++) {
            const size_t at = same.items[k].value;
            hand_ins.items[at].student = roster.people.count;
            person.name = *person.name ? person.name : named[at].name;
        }
        ARENA_PUSH(arena, &roster.people, person);
    }
    if (has_dates)
        print_warning("numbers such as 20260301 beside a name were taken for dates; if they are "
                      "student numbers, give --roster or --pattern");
    return roster;
}
