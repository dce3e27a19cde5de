#include "handins/match/owners.h"

#include <strings.h>

#include "base/file.h"
#include "handins/match/conflicts.h"
#include "handins/match/enrol.h"
#include "handins/match/name_words.h"
#include "handins/programs/inspected_file.h"

static const char *describe(Arena *arena, const StudentIndex *students, StudentMatch match) {
    AUTO(buf_free) Buf text = {0};
    for (size_t i = 0; i < match.count; i++) {
        const Person *person = &students->people[match.students[i]];
        buf_printf(&text, "%s%s%s%s", i ? ", " : "", person->number,
                   *person->number && *person->name ? " " : "", person->name);
    }
    return arena_strdup(arena, buf_str(&text).data);
}

/* A receipt starts with `Name: Ann Lee (20230101)`. */
static void read_receipt(Arena *arena, Label *label, const HandInFile *file) {
    AUTO(buf_free) Buf raw = {0}, text = {0};
    Error ignored; /* the file's name already says whose it is */
    if (!file->path || !file_read(file->path, MIB, &raw, &ignored) ||
        text_decode(&text, buf_str(&raw)) == ENCODING_UNKNOWN)
        return;
    Str rest = buf_str(&text), line = {0};
    str_next(&rest, '\n', &line);
    const char *first = str_copy(arena, str_trim(str_slice(line, 0, 200))).data;
    const char *colon = strchr(first, ':'), *open = strrchr(first, '(');
    if (!colon || !open || open < colon || !ends_with(first, ")"))
        return;
    const char *user = arena_copy(arena, open + 1, strlen(open) - 2);
    if (!strstr(file->shown, arena_printf(arena, "_%s_attempt_", user)))
        return;
    label->number = user;
    label->name = str_copy(arena, str_trim((Str){colon + 1, (size_t)(open - colon - 1)})).data;
}

/* The students whom the names of a source and its folders surely stand for. */
static StudentMatch match_file(const ClassContext *context, const HandInFile *file) {
    Str rest = str_of(file->name), part;
    while (file->kind == KIND_SOURCE && str_next(&rest, '/', &part)) {
        AUTO_FREE char *text = xstrndup(part.data, part.len);
        if (!rest.len)
            text[stem_length(context->languages, text)] = '\0';
        const ProblemMatch problem = problem_match_by_name(&context->problems, str_of(text));
        if (problem.exercise != NO_EXERCISE)
            memset(text + problem.start, '_', problem.end - problem.start);
        const StudentMatch match = student_index_match_text(&context->students, text);
        if (match.count && match.certainty == MATCH_SURE)
            return match;
    }
    return (StudentMatch){0};
}

/* The one student whom its files name, or NO_STUDENT. */
static size_t named_by_files(const ClassContext *context, const HandIn *hand_in) {
    size_t student = NO_STUDENT;
    for (size_t i = 0; i < hand_in->files.count && !hand_in->is_lone_file; i++) {
        const StudentMatch match = match_file(context, &hand_in->files.items[i]);
        if (match.count == 1 && student != NO_STUDENT && student != match.students[0])
            return NO_STUDENT;
        if (match.count == 1)
            student = match.students[0];
    }
    return student;
}

/* The student stays a candidate, until the instructor decides. */
static void take_from_student(HandIn *hand_in) {
    hand_in->match = match_of_one(hand_in->student);
    hand_in->student = NO_STUDENT;
}

static void withhold(Arena *arena, const StudentIndex *students, HandIn *hand_in, Message why) {
    take_from_student(hand_in);
    const char *student = describe(arena, students, hand_in->match);
    hand_in->remark = message_new(arena, "%s may be by %s, but %p", hand_in->shown, student, &why);
}

static void match_with_roster(Arena *arena, const ClassContext *context, HandIn *hand_in) {
    const StudentMatch match = hand_in->match =
        student_index_match(&context->students, &hand_in->label);
    const size_t inside = match.count == 1 ? NO_STUDENT : named_by_files(context, hand_in);
    hand_in->student = match.count == 1 ? match.students[0] : NO_STUDENT;
    if (inside == NO_STUDENT || match.disagrees || (match.count && !match_includes(match, inside)))
        return;
    hand_in->student = inside;
    if (!match.count)
        withhold(arena, &context->students, hand_in, MSG("only a file in it says so"));
}

static void withhold_conflicts(Arena *arena, const ClassContext *context, HandIns hand_ins,
                               bool has_roster) {
    const Index shared = shared_words(arena, context, hand_ins);
    for (size_t i = 0; i < hand_ins.count; i++) {
        HandIn *hand_in = &hand_ins.items[i];
        if (hand_in->student == NO_STUDENT)
            continue;
        const Message conflict =
            (has_roster ? conflict_of : conflict_in_files)(context, shared, hand_in);
        if (conflict.packed)
            withhold(arena, &context->students, hand_in, conflict);
    }
}

static bool has_source(const HandIn *hand_in) {
    for (size_t i = 0; i < hand_in->files.count; i++)
        if (hand_in->files.items[i].kind == KIND_SOURCE)
            return true;
    return false;
}

/* Two people under one number, and no name on a roster to decide: one mistyped it, or it is a
 * room's or a date. A report often has a title, so there only a known name counts. */
static void withhold_shared_numbers(Arena *arena, const ClassContext *context, Roster *roster,
                                    HandIns hand_ins, bool has_roster) {
    const HandIn **first = ARENA_NEW(arena, const HandIn *, roster->people.count);
    const HandIn **other = ARENA_NEW(arena, const HandIn *, roster->people.count);
    for (size_t i = 0; i < hand_ins.count; i++) {
        const HandIn *hand_in = &hand_ins.items[i];
        const size_t student = hand_in->student;
        if (student == NO_STUDENT || !*roster->people.items[student].number ||
            hand_in->label.naming == BY_OVERRIDE ||
            (has_roster && *roster->people.items[student].name) ||
            !(has_source(hand_in) ? has_own_word : has_known_name)(context, hand_in->label.name))
            continue;
        if (!first[student])
            first[student] = hand_in;
        else if (!may_be_same_name(context, first[student]->label.name, hand_in->label.name))
            other[student] = hand_in;
    }
    for (size_t i = 0; i < hand_ins.count; i++) {
        HandIn *hand_in = &hand_ins.items[i];
        const size_t student = hand_in->student;
        if (student == NO_STUDENT || !other[student] || hand_in->label.naming == BY_OVERRIDE)
            continue;
        roster->people.items[student].name = "";
        withhold(arena, &context->students, hand_in,
                 message_new(arena, "that number has one name in %s and another name in %s",
                             first[student]->shown, other[student]->shown));
    }
}

/* The first part of a program's path in its hand-in, if that could stand for a student. */
static const char *author_part(Arena *arena, const ClassContext *context,
                               const InspectedFile *file) {
    const char *name = file->plain_name, *slash = strchr(name, '/');
    const char *part = arena_copy(
        arena, name, slash ? (size_t)(slash - name) : stem_length(context->languages, name));
    if (has_own_word(context, part))
        return key_of(arena, mask_common_words(arena, context, part));
    /* `s1` and `s2` may be students, but `v1` and `sub_002` are one student's attempts. */
    const WordRow row = words_of(arena, str_of(part));
    const bool is_id = slash && row.count && row.items[row.count - 1].kind == WORD_DIGITS &&
                       (row.count == 1 || str_among(row.items[0].text, "s u stu student user"));
    return is_id ? part : NULL;
}

/* Whether a folder that was taken for one student's holds programs under several names, as
 * `red/kofi/sum.c` and `red/ines/main.c` are, or one under another person's. */
static bool may_hold_several(const ClassContext *context, const HandIn *hand_in) {
    AUTO(arena_free) Arena arena = {0};
    const char *first = NULL;
    bool differ = false, in_folders = false, has_plain = false, has_other = false;
    size_t exercise = NO_EXERCISE, programs = 0;
    for (size_t i = 0; i < hand_in->files.count && hand_in->files.count > 1; i++) {
        const HandInFile *entry = &hand_in->files.items[i];
        if (entry->kind != KIND_SOURCE || !entry->path)
            continue;
        if (entry->chosen_for != NO_EXERCISE)
            return false;
        const InspectedFile file = inspect_file(&arena, context, hand_in, entry);
        if (!file.outline.has_main && !file.named_for_it)
            continue;
        programs++;
        const char *part = author_part(&arena, context, &file);
        has_plain |= !part;
        if (!part)
            continue;
        has_other |= has_known_name(context, part) &&
                     has_known_name(context, hand_in->label.name) &&
                     !may_be_same_name(context, part, hand_in->label.name);
        if (!first) {
            first = part;
            exercise = file.exercise;
        }
        differ |= !streq(first, part) && (file.exercise == exercise ||
                                          file.exercise == NO_EXERCISE || exercise == NO_EXERCISE);
        in_folders |= strchr(entry->name, '/') || file.named_for_it;
    }
    /* One name alone may be a teacher's, on their section. */
    const bool is_person = has_full_name(context, hand_in->label.name) &&
                           words_of(&arena, str_of(hand_in->label.name)).count > 1;
    return (has_other && programs > 1) || (differ && in_folders && !has_plain && !is_person);
}

static void withhold_sections(Arena *arena, const ClassContext *context, HandIns hand_ins) {
    for (size_t i = 0; i < hand_ins.count; i++) {
        HandIn *hand_in = &hand_ins.items[i];
        if (hand_in->student == NO_STUDENT || hand_in->label.naming != BY_HAND ||
            hand_in->is_login || hand_in->in_source_folder || !may_hold_several(context, hand_in))
            continue;
        take_from_student(hand_in);
        hand_in->remark = message_new(
            arena, "%s may hold the work of several students; give --roster or --pattern",
            hand_in->shown);
    }
}

/* Accounts are compared within one folder, as Moodle numbers each assignment's afresh. */
static const char *account_key(Arena *arena, const HandIn *hand_in) {
    return arena_printf(arena, "%zu/%s", hand_in->student,
                        arena_take(arena, path_folder(hand_in->shown)));
}

/* Two accounts on a platform are two people, so no name gives both to one student. */
static void separate_namesakes(Arena *arena, const StudentIndex *students, HandIns hand_ins) {
    Index accounts = {0};
    for (size_t i = 0; i < hand_ins.count; i++)
        if (hand_ins.items[i].student != NO_STUDENT && *hand_ins.items[i].label.platform_id)
            index_add(arena, &accounts, account_key(arena, &hand_ins.items[i]), i);
    index_sort(&accounts);
    for (Index rest = accounts, same; index_next_key(&rest, &same);) {
        const char *account = hand_ins.items[same.items[0].value].label.platform_id;
        bool contested = false;
        for (size_t k = 0; k < same.count; k++)
            contested |= !streq(account, hand_ins.items[same.items[k].value].label.platform_id);
        for (size_t k = 0; k < same.count && contested; k++) {
            HandIn *hand_in = &hand_ins.items[same.items[k].value];
            if (hand_in->label.naming == BY_OVERRIDE ||
                streq(hand_in->label.platform_id, students->people[hand_in->student].platform_id))
                continue;
            take_from_student(hand_in);
        }
    }
}

static Message why_ownerless(Arena *arena, const StudentIndex *students, const HandIn *hand_in) {
    const char *names = describe(arena, students, hand_in->match);
    if (!hand_in->match.count)
        return message_new(arena, "%s matches no student", hand_in->shown);
    if (hand_in->match.count == 1)
        return message_new(arena, "%s matches %s, and so does another account's hand-in",
                           hand_in->shown, names);
    return message_new(arena, "%s matches several students: %s", hand_in->shown, names);
}

/* Moves the sources that bear another student's name into hand-ins of their own. */
static void split_off_foreign(Arena *arena, const ClassContext *context, HandIn *hand_in,
                              HandIns *foreign) {
    size_t kept = 0;
    for (size_t i = 0; i < hand_in->files.count; i++) {
        const HandInFile file = hand_in->files.items[i];
        StudentMatch match = match_file(context, &file);
        /* Partners' names may stand beside the name of an account, which is sure. */
        const bool is_own = match_includes(match, hand_in->student) &&
                            (!match.disagrees || hand_in->label.naming != BY_HAND);
        if (!match.count || is_own || file.chosen_for != NO_EXERCISE) {
            hand_in->files.items[kept++] = file;
            continue;
        }
        HandIn split = {.shown = file.shown, .home = hand_in->home, .label = hand_in->label};
        split.label.number = "";
        split.label.name = file.name;
        split.remark =
            message_new(arena, "%s was handed in by %s, but is named after %s", file.shown,
                        describe(arena, &context->students, match_of_one(hand_in->student)),
                        describe(arena, &context->students, match));
        if (!match_includes(match, hand_in->student)) {
            match.count = MIN(match.count + 1, MOST_CANDIDATES);
            match.students[match.count - 1] = hand_in->student;
        }
        split.match = match;
        split.student = NO_STUDENT;
        ARENA_PUSH(arena, &split.files, file);
        ARENA_PUSH(arena, foreign, split);
        hand_in->withdrawn = kept == 0 && i + 1 == hand_in->files.count;
    }
    hand_in->files.count = kept;
}

static bool is_unrelated_file(const HandIn *hand_in) {
    if (!hand_in->is_lone_file || hand_in->student != NO_STUDENT || hand_in->match.count)
        return false;
    const HandInFile *file = &hand_in->files.items[0];
    return !file->flaw &&
           (file->kind == KIND_BINARY ||
            (file->kind != KIND_SOURCE && strncasecmp(file->name, "README", 6) == 0));
}

static void drop_withdrawn(HandIns *hand_ins) {
    size_t kept = 0;
    for (size_t i = 0; i < hand_ins->count; i++)
        if (!hand_ins->items[i].withdrawn)
            hand_ins->items[kept++] = hand_ins->items[i];
    hand_ins->count = kept;
}

void owners_find(Arena *arena, ClassContext *context, Roster *roster, HandIns *hand_ins) {
    drop_withdrawn(hand_ins);
    const bool has_roster = roster->people.count > 0;
    for (size_t i = 0; i < hand_ins->count; i++) {
        HandIn *hand_in = &hand_ins->items[i];
        if (hand_in->label.naming == BY_BLACKBOARD && hand_in->files.count &&
            hand_in->files.items[0].kind == KIND_RECEIPT)
            read_receipt(arena, &hand_in->label, &hand_in->files.items[0]);
        if (has_roster)
            match_with_roster(arena, context, hand_in);
    }
    if (!has_roster) {
        *roster = enrol_from_hand_ins(arena, context, *hand_ins);
        context->students = student_index_of(arena, roster);
    }
    separate_namesakes(arena, &context->students, *hand_ins);
    withhold_shared_numbers(arena, context, roster, *hand_ins, has_roster);
    if (!has_roster)
        withhold_sections(arena, context, *hand_ins);
    withhold_conflicts(arena, context, *hand_ins, has_roster);
    HandIns foreign = {0};
    for (size_t i = 0; i < hand_ins->count; i++) {
        HandIn *hand_in = &hand_ins->items[i];
        hand_in->withdrawn = is_unrelated_file(hand_in);
        if (hand_in->student == NO_STUDENT && !hand_in->remark.packed)
            hand_in->remark = why_ownerless(arena, &context->students, hand_in);
        else if (hand_in->student != NO_STUDENT && !hand_in->is_lone_file &&
                 hand_in->label.naming != BY_OVERRIDE && !hand_in->label.is_joint)
            split_off_foreign(arena, context, hand_in, &foreign);
    }
    for (size_t i = 0; i < foreign.count; i++)
        ARENA_PUSH(arena, hand_ins, foreign.items[i]);
    drop_withdrawn(hand_ins);
}
