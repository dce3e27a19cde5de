#include "handins/layout/class_folder.h"

#include <strings.h>

#include "archive/archive.h"
#include "handins/match/gradescope_export.h"
#include "handins/match/name_words.h"

/* A name that any student might give to a part of their own work. */
static bool is_generic(const DownloadLayout *layout, const char *name) {
    static const char *const usual[] = {"main", "src", "solution", "include", "Debug", "Release"};
    for (size_t i = 0; i < COUNT_OF(usual); i++)
        if (strcasecmp(name, usual[i]) == 0)
            return true;
    const ProblemMatch problem = problem_match(&layout->context->problems, str_of(name));
    return problem.exercise != NO_EXERCISE && problem.start == 0 && !name[problem.end];
}

/* Whom a name points to. */
typedef struct {
    const char *key; /* the same for the same student; NULL if the name has none */
    bool by_platform;
} Identity;

static Identity identify(const DownloadLayout *layout, const Label *label) {
    const StudentIndex *students = &layout->context->students;
    if (label->naming != BY_HAND)
        return (Identity){arena_printf(layout->arena, "%s/%s", label->number, label->name), true};
    const StudentMatch match = student_index_match(students, label);
    if (match.count && (match.certainty != MATCH_LOOSE || !is_generic(layout, label->name)))
        return (Identity){.key = arena_printf(layout->arena, "#%zu", match.students[0])};
    const WordRow row = words_of(layout->arena, str_of(label->name));
    for (size_t i = 0; i < row.count && !students->count; i++)
        if (is_student_number(row.items[i]) && !is_generic(layout, label->name))
            return (Identity){.key = str_copy(layout->arena, row.items[i].text).data};
    return (Identity){0};
}

/* The first identity at or under the node that is not `own`. */
static Identity identify_within(const DownloadLayout *layout, PathNode node, Identity own,
                                unsigned levels) {
    const Label label = label_of(layout, node);
    Identity identity = identify(layout, &label);
    /* Cameras and editors put long numbers in names too. */
    if (identity.key && is_digit(*identity.key) && !identity.by_platform &&
        !can_hold_code(layout, node))
        return (Identity){0};
    if (identity.key && own.key && streq(identity.key, own.key))
        return (Identity){0};
    for (PathNode child; levels && !identity.key && next_child(&node, &child);)
        identity = identify_within(layout, child, own, levels - 1);
    return identity;
}

/* What a folder's children are, as against the folder's own identity. */
typedef struct {
    size_t children;
    size_t others; /* that are marked as somebody else's */
    bool several;  /* and not all as the same one's */
    bool by_platform;
    size_t distinctive; /* that can hold code, and have no generic name */
    size_t distinctive_folders;
    size_t code; /* that can hold code */
} ChildCounts;

static ChildCounts count_children(const DownloadLayout *layout, PathNode node, Identity own) {
    ChildCounts counts = {0};
    const char *seen = NULL;
    for (PathNode child; next_child(&node, &child); counts.children++) {
        const Identity identity = identify_within(layout, child, own, MOST_LEVELS);
        if (identity.key) {
            counts.others++;
            counts.several |= seen && !streq(seen, identity.key);
            counts.by_platform |= identity.by_platform;
            seen = identity.key;
        }
        if (!can_hold_code(layout, child))
            continue;
        const char *name = label_of(layout, child).name;
        counts.code++;
        if (!is_generic(layout, name)) {
            counts.distinctive++;
            counts.distinctive_folders +=
                node_is_folder(child) || is_archive_name(child.members[0]->name);
        }
    }
    return counts;
}

bool is_source_folder(const char *name) {
    return strcasecmp(name, "source") == 0;
}

/* Whether most of what is in the folder, or in the one folder in it, is various others'. */
static bool is_mostly_others(const DownloadLayout *layout, PathNode node, Identity own,
                             ChildCounts counts) {
    PathNode only;
    if (counts.children == 1 && counts.others && next_child(&node, &only))
        counts = count_children(layout, only, own);
    return counts.several && counts.others * 2 > counts.children;
}

bool is_gradescope_export(PathNode node) {
    bool metadata = false, submission = false;
    for (PathNode child; next_child(&node, &child);) {
        const char *name = child.members[0]->name + child.start;
        metadata |= streq(name, GRADESCOPE_METADATA);
        submission |= node_is_folder(child) && starts_with(name, "submission_");
    }
    return metadata && submission;
}

/* `20260304`, `作业20260304` or a class's number, which may as well be a student's. */
static bool is_bare_number(const DownloadLayout *layout, const Label *label, Identity own) {
    return own.key && is_digit(*own.key) && !own.by_platform &&
           !has_own_word(layout->context, label->name);
}

static bool holds_program(const DownloadLayout *layout, PathNode node) {
    for (PathNode child; next_child(&node, &child);)
        if (!node_is_folder(child) && can_hold_code(layout, child) &&
            is_generic(layout, label_of(layout, child).name))
            return true;
    return false;
}

/* Whether the number of a child is a student's, and that of its folder is not. Students' numbers
 * start with the year in which they came, and have one length. */
static bool is_students_number(const DownloadLayout *layout, const char *name, const char *number,
                               const char *folder) {
    const bool named = has_full_name(layout->context, name);
    const bool short_date = strlen(folder) == strlen("260304");
    if (!is_compact_date(
            str_of(arena_printf(layout->arena, "%s%s", short_date ? "20" : "", folder))))
        return named && strlen(number) != strlen(folder);
    return named || (!short_date && (!is_compact_date(str_of(number)) ||
                                     strncmp(number, folder, strlen("2026")) < 0));
}

/* How much the name and the content of a folder's child say that it is a student's. */
typedef enum { NO_EVIDENCE, BY_OWN_WORD, BY_OWN_PROGRAM, BY_NAME, BY_NUMBER } StudentEvidence;

static StudentEvidence evidence_of(const DownloadLayout *layout, PathNode child, Identity own,
                                   const Siblings *siblings) {
    const ClassContext *context = layout->context;
    const char *name = label_of(layout, child).name;
    const Identity identity = identify_within(layout, child, own, MOST_LEVELS);
    /* A student who hands in a classmate's file must not turn into a date, and vanish. */
    if (identity.key && own.key)
        return index_has(siblings->identities, identity.key)             ? NO_EVIDENCE
               : is_students_number(layout, name, identity.key, own.key) ? BY_NUMBER
                                                                         : BY_OWN_WORD;
    if (has_known_name(context, name))
        return BY_NAME;
    if (!node_is_folder(child) || is_generic(layout, name) || !has_own_word(context, name) ||
        index_find(siblings->children, key_of(layout->arena, name)).count > 1)
        return NO_EVIDENCE;
    if (has_full_name(context, name) && !siblings->hold_programs)
        return BY_NAME;
    return holds_program(layout, child) ? BY_OWN_PROGRAM : BY_OWN_WORD;
}

/* Without a roster, only the look of the names tells a section from a student. */
static bool holds_students(const DownloadLayout *layout, PathNode node, const Label *label,
                           Identity own, const Siblings *siblings) {
    const ClassContext *context = layout->context;
    if (own.key && !is_bare_number(layout, label, own))
        return false;
    const bool is_named = has_full_name(context, label->name);
    const bool is_personal =
        is_named || (has_own_word(context, label->name) && text_is_ascii(str_of(label->name)));
    size_t code = 0, at_least[BY_NUMBER + 1] = {0};
    const char *first = NULL;
    bool several = false;
    for (PathNode child; next_child(&node, &child);) {
        if (!can_hold_code(layout, child))
            continue;
        const char *name = label_of(layout, child).name;
        const StudentEvidence evidence = evidence_of(layout, child, own, siblings);
        if (evidence == BY_NAME && is_personal && may_be_same_name(context, label->name, name))
            return false;
        code++;
        for (StudentEvidence each = NO_EVIDENCE; each <= evidence; each++)
            at_least[each]++;
        if (evidence >= BY_OWN_PROGRAM) {
            several |= first && !may_be_same_name(context, first, name);
            first = first ? first : name;
        }
    }
    if (several && at_least[BY_NAME] > 1 && at_least[BY_NAME] * 2 > code)
        return true;
    if (!code || siblings->hold_programs)
        return false;
    const bool like_siblings = siblings->hold_students[own.key != NULL];
    if (is_personal)
        return like_siblings && !is_named && at_least[BY_NAME] == code;
    if (at_least[BY_NUMBER] == code || (like_siblings && at_least[BY_NAME] == code))
        return true;
    /* Projects have odd names too, and now and then a student hands in two. */
    return siblings->mostly_hold_students && at_least[BY_OWN_WORD] == code &&
           (like_siblings || (several && at_least[BY_OWN_PROGRAM] > (own.key ? 2U : 1U)));
}

/* A team's folder is named like a section too, but holds the files of one program. */
static bool is_filled_like_a_section(const char *name, ChildCounts counts, bool holds_main) {
    if (is_team_name(name))
        return counts.distinctive_folders * 2 > counts.code;
    return holds_main ? counts.distinctive > 1 || counts.distinctive_folders : counts.code > 0;
}

/* With a roster: a name or a number like a student's, of somebody who is not on it. */
static bool names_an_outsider(const DownloadLayout *layout, const char *name) {
    const WordRow row = words_of(layout->arena, str_of(name));
    const size_t digits = strlen(layout->context->students.people[0].number);
    for (size_t i = 0; i < row.count; i++)
        if (is_student_number(row.items[i]) && row.items[i].text.len == digits &&
            !is_compact_date(row.items[i].text))
            return true;
    return has_full_name(layout->context, name);
}

/* Whether two different students are marked anywhere under the node. */
static bool holds_several(const DownloadLayout *layout, PathNode node) {
    Identity first = {0};
    for (PathNode child; next_child(&node, &child);) {
        if (!first.key)
            first = identify_within(layout, child, first, MOST_LEVELS);
        if (first.key && identify_within(layout, child, first, MOST_LEVELS).key)
            return true;
    }
    return false;
}

bool holds_class(const DownloadLayout *outer, PathNode node, const Label *label,
                 Siblings siblings) {
    if (label->naming != BY_HAND)
        return false;
    PathNode inside = node, only;
    if (is_gradescope_export(node) ||
        (next_child(&inside, &only) && !inside.count && is_gradescope_export(only)))
        return true;
    AUTO(arena_free) Arena local = {0};
    const DownloadLayout layout = {&local, outer->context, outer->prefix};
    const bool has_roster = layout.context->students.count > 0, is_alone = siblings.is_alone;
    const bool is_section = is_section_name(layout.context, label->name);
    const Identity own = !is_section ? identify(&layout, label) : (Identity){0};
    const ChildCounts counts = count_children(&layout, node, own);
    const bool all_others = counts.others && counts.others == counts.children;
    if (!has_roster && holds_students(&layout, node, label, own, &siblings))
        return true;
    /* A class monitor's name may be on the folder of the whole class, and so may a date. */
    if (own.key)
        return is_mostly_others(&layout, node, own, counts) ||
               (is_alone &&
                (counts.by_platform || ((all_others || counts.several) && *own.key != '#')));
    if (counts.several || counts.by_platform)
        return true;
    if (counts.others && has_roster && !is_section && names_an_outsider(&layout, label->name))
        return holds_several(&layout, node);
    if ((counts.others && (is_alone || is_section)) || (all_others && has_roster) ||
        (!has_roster && is_section &&
         is_filled_like_a_section(label->name, counts, holds_program(&layout, node))))
        return true;
    if (is_source_folder(label->name) || is_generic(&layout, label->name))
        return counts.distinctive > 0;
    return is_alone && (counts.distinctive > 1 || counts.distinctive_folders);
}

Siblings siblings_in(const DownloadLayout *layout, PathNode node, bool is_alone) {
    Siblings siblings = {.is_alone = is_alone};
    if (layout->context->students.count)
        return siblings;
    for (PathNode rest = node, child; next_child(&rest, &child);) {
        const Label label = label_of(layout, child);
        if (label.naming != BY_HAND || !can_hold_code(layout, child))
            continue;
        const Identity own = identify(layout, &label);
        if (own.key)
            index_add(layout->arena, &siblings.identities, own.key, 0);
        siblings.hold_programs |= holds_program(layout, child);
        for (PathNode inner; next_child(&child, &inner);)
            if (node_is_folder(inner))
                index_add(layout->arena, &siblings.children,
                          key_of(layout->arena, node_name(layout->arena, inner)), rest.count);
    }
    index_sort(&siblings.identities);
    index_sort(&siblings.children);
    Siblings unaided = siblings;
    unaided.mostly_hold_students = true;
    size_t folders = 0, sections = 0;
    for (PathNode child; !siblings.hold_programs && next_child(&node, &child);) {
        AUTO(arena_free) Arena local = {0};
        const DownloadLayout trial = {&local, layout->context, layout->prefix};
        const Label label = label_of(&trial, child);
        if (label.naming != BY_HAND || !node_is_folder(child) ||
            is_section_name(trial.context, label.name))
            continue;
        const Identity own = identify(&trial, &label);
        const ChildCounts counts = count_children(&trial, child, own);
        const bool holds =
            counts.code > 1 && (is_mostly_others(&trial, child, own, counts) ||
                                holds_students(&trial, child, &label, own, &unaided));
        siblings.hold_students[own.key != NULL] |= holds;
        folders++;
        sections += holds;
    }
    siblings.mostly_hold_students = sections && sections * 2 >= folders;
    return siblings;
}

bool may_hold_class(const DownloadLayout *layout, const Label *label, const Siblings *siblings) {
    const Identity own = identify(layout, label);
    return label->naming == BY_HAND &&
           (siblings->is_alone || !own.key || is_bare_number(layout, label, own) ||
            is_section_name(layout->context, label->name));
}
