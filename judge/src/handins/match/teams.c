#include "handins/match/teams.h"

#include "handins/roster/worksheet.h"

/* A name as Moodle puts it into a path, less its blanks. */
static const char *as_in_path(Arena *arena, const char *name) {
    AUTO(buf_free) Buf kept = {0};
    for (; *name; name++)
        if ((uint8_t)*name > ' ' && !strchr("_&<>\"`|':\\/*?", *name))
            buf_putc(&kept, *name);
    return path_tidied(arena, arena_printf(arena, "_%s", buf_str(&kept).data));
}

/* The student whose participant id the label has, or NULL. */
static const Person *holder_of(const StudentIndex *students, const Label *label) {
    const Index same = index_find(students->platform_ids, label->platform_id);
    return same.count ? &students->people[same.items[0].value] : NULL;
}

static Index members_by_cell(Arena *arena, const Roster *roster, size_t column) {
    Index members = {0};
    for (size_t i = 0; i < roster->people.count; i++) {
        const char *cell = worksheet_cell(&roster->worksheet, roster->people.items[i].row, column);
        if (*cell)
            index_add(arena, &members, as_in_path(arena, cell), i);
    }
    index_sort(&members);
    return members;
}

/* The students by their team's name; none unless a hand-in bears one. The group's column is among
 * the two before the grade's, and a marker's, who may also be a student, follows it. */
static Index find_teams(Arena *arena, const Roster *roster, const StudentIndex *students,
                        HandIns hand_ins) {
    const Worksheet *sheet = &roster->worksheet;
    for (size_t column = 0; column < sheet->rows.items[sheet->header].count; column++) {
        if (column != roster->group_column &&
            (column < 2 || column >= sheet->column || column + 2 < sheet->column))
            continue;
        const Index members = members_by_cell(arena, roster, column);
        for (size_t i = 0; i < hand_ins.count; i++) {
            const Label *label = &hand_ins.items[i].label;
            const Person *holder = holder_of(students, label);
            const char *name = as_in_path(arena, label->name);
            const Index team = index_find(members, name);
            const bool is_own_name =
                team.count &&
                streq(as_in_path(arena, roster->people.items[team.items[0].value].name), name) &&
                column != roster->group_column;
            if (label->naming == BY_MOODLE && team.count && !is_own_name &&
                !(holder && streq(as_in_path(arena, holder->name), name)))
                return members;
        }
    }
    return (Index){0};
}

HandIn teams_copy_hand_in(Arena *arena, const HandIn *hand_in) {
    HandIn copy = *hand_in;
    copy.files = (__typeof__(copy.files)){0};
    for (size_t i = 0; i < hand_in->files.count; i++)
        ARENA_PUSH(arena, &copy.files, hand_in->files.items[i]);
    return copy;
}

/* Under anonymous marking, the worksheet or the download has no name to compare. */
static bool may_be_holders(Arena *arena, const StudentIndex *students, const Label *label,
                           bool same_names) {
    const Person *holder = holder_of(students, label);
    return !holder || label->is_anonymous || same_names || holder->is_anonymous ||
           shares_a_word(arena, label->name, holder->name);
}

/* Whether several accounts have handed in, all under one name: a word for `Participant`. */
static bool have_one_name(HandIns hand_ins) {
    const Label *first = NULL;
    bool several = false;
    for (size_t i = 0; i < hand_ins.count; i++) {
        const Label *label = &hand_ins.items[i].label;
        if (label->naming != BY_MOODLE)
            continue;
        first = first ? first : label;
        if (!streq(label->name, first->name))
            return false;
        several |= !streq(label->platform_id, first->platform_id);
    }
    return several;
}

void teams_share_hand_ins(Arena *arena, const Roster *roster, const StudentIndex *students,
                          HandIns *hand_ins) {
    if (roster->worksheet.platform != PLATFORM_MOODLE)
        return;
    const Index members = find_teams(arena, roster, students, *hand_ins);
    const bool same_names = have_one_name(*hand_ins);
    HandIns shared = {0};
    for (size_t i = 0; i < hand_ins->count; i++) {
        HandIn hand_in = hand_ins->items[i];
        Label *label = &hand_in.label;
        const Index team = label->naming == BY_MOODLE
                               ? index_find(members, as_in_path(arena, label->name))
                               : (Index){0};
        for (size_t k = 0; k < team.count; k++) {
            HandIn copy = teams_copy_hand_in(arena, &hand_in);
            copy.label.name = roster->people.items[team.items[k].value].name;
            copy.label.platform_id = roster->people.items[team.items[k].value].platform_id;
            copy.label.is_joint = team.count > 1;
            ARENA_PUSH(arena, &shared, copy);
        }
        if (team.count)
            continue;
        if (label->naming == BY_MOODLE && *label->platform_id &&
            (members.count || !may_be_holders(arena, students, label, same_names)))
            label->platform_id = arena_printf(arena, "other %s", label->platform_id);
        ARENA_PUSH(arena, &shared, hand_in);
    }
    *hand_ins = shared;
}

bool teams_is_canvas_group(const StudentIndex *students, const HandIn *hand_in) {
    const Label *label = &hand_in->label;
    if (label->naming != BY_CANVAS || students->platform != BY_CANVAS || label->is_anonymous ||
        hand_in->student == NO_STUDENT)
        return false;
    AUTO(arena_free) Arena arena = {0};
    const WordRow name = words_of(&arena, str_of(students->people[hand_in->student].name));
    const char *written = key_of(&arena, label->name);
    for (size_t i = 0; i < name.count; i++)
        if (name.items[i].text.len > 1 &&
            strstr(written, str_copy(&arena, name.items[i].text).data))
            return false;
    return name.count > 0;
}
