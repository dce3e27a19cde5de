#include "handins/match/overrides.h"

#include <strings.h>

#include "config/assignment.h"
#include "config/datetime.h"

static bool read_problem(const Yaml *node, const Gradebook *gradebook, size_t *exercise,
                         Error *error) {
    *exercise = NO_EXERCISE;
    AUTO(buf_free) Buf names = {0};
    for (size_t e = 0; node && e < gradebook->exercises.count; e++) {
        const Exercise *candidate = &gradebook->exercises.items[e];
        buf_printf(&names, "%s%s", e ? ", " : "", candidate->name);
        if (strcasecmp(node->text, candidate->name) == 0 ||
            (*exercise == NO_EXERCISE && strcasecmp(node->text, candidate->label) == 0))
            *exercise = e;
    }
    return !node || *exercise != NO_EXERCISE ||
           fail_at(error, node->place, "there is no problem `%s`; there are: %s", node->text,
                   names.data);
}

static bool read_file_rule(Arena *arena, const Yaml *node, OverrideRule *rule, Error *error) {
    static const char *const keys[] = {"file", "student", "problem", "use", "ignore", NULL};
    if (!yaml_check_keys(node, keys, error) ||
        !yaml_bool(yaml_get(node, "ignore"), &rule->ignore, error) ||
        !yaml_bool(yaml_get(node, "use"), &rule->use, error))
        return false;
    rule->file = path_tidied(arena, rule->file);
    rule->use |= rule->exercise != NO_EXERCISE;
    return rule->ignore != (rule->use || rule->student) ||
           fail_at(
               error, node->place,
               "a `file` needs either `ignore: true`, or `student:`, `problem:` or `use: true`");
}

static bool read_adjustment(const Yaml *node, Adjustment *adjustment, Error *error) {
    enum { MOST_POINTS = 1000000 };
    const Yaml *add = yaml_get(node, "add"), *take = yaml_get(node, "take");
    if (add && take)
        return fail_at(error, take->place, "`%s` cannot be used with `%s`; remove one", "take",
                       "add");
    if (!yaml_number(add, -MOST_POINTS, MOST_POINTS, &adjustment->points, error) ||
        !yaml_number(take, 0, MOST_POINTS, &adjustment->points, error) ||
        !yaml_text(yaml_get(node, "comment"), &adjustment->comment, error))
        return false;
    adjustment->points = take ? 0 - adjustment->points : adjustment->points;
    if (!str_trim(str_of(adjustment->comment)).len)
        adjustment->comment = NULL;
    return (!add && !take) || adjustment->comment ||
           fail_at(error, node->place,
                   "points that are added or taken need a `comment:`, which the student sees");
}

static bool read_mark_rule(const Yaml *node, OverrideRule *rule, Error *error) {
    static const char *const keys[] = {"student", "problem", "score", "reason",  "deadline",
                                       "late",    "add",     "take",  "comment", NULL};
    const Yaml *late = yaml_get(node, "late");
    const Yaml *score = yaml_get(node, "score"), *deadline = yaml_get(node, "deadline");
    const char *reason = NULL;
    if (!yaml_check_keys(node, keys, error) ||
        !yaml_number(score, 0, 100, &rule->mark.score, error) ||
        !yaml_text(yaml_get(node, "reason"), &reason, error) ||
        !read_adjustment(node, &rule->adjustment, error) ||
        !yaml_deadline(deadline, &rule->mark.deadline, error))
        return false;
    if (late && !lateness_parse(late->text, &rule->mark.seconds_late))
        return fail_at(error, late->place,
                       "expected `no`, or how late it is, such as `2 days` or `3 hours`");
    rule->mark.sets_lateness = late;
    rule->mark.zone_gap = deadline ? datetime_zone_gap(deadline->text) : 0;
    if (rule->student && streq(rule->student, "*")) {
        rule->mark.presumed_on_time = true;
        return (late && !rule->mark.seconds_late && node->count == 2) ||
               fail_at(error, node->place, "the student `*` takes only `late: no`");
    }
    if (!rule->student || (!score && !deadline && !late && !rule->adjustment.comment))
        return fail_at(error, node->place,
                       "expected a `file:`, or a `student:` with `score:`, `add:`, `take:`, "
                       "`comment:`, `deadline:` or `late:`");
    rule->mark.reason = score ? reason : NULL;
    return !score || (reason && *reason) ||
           fail_at(error, node->place, "a score that is set by hand needs a `reason:`");
}

static bool read_rule(Arena *arena, const Yaml *node, const Gradebook *gradebook,
                      OverrideRule *rule, Error *error) {
    *rule = (OverrideRule){.place = node->place};
    if (!yaml_expect(node, YAML_MAP, "an entry such as {student: 20230101, score: 80, reason: ...}",
                     error) ||
        !yaml_text(yaml_get(node, "file"), &rule->file, error) ||
        !yaml_text(yaml_get(node, "student"), &rule->student, error) ||
        !read_problem(yaml_get(node, "problem"), gradebook, &rule->exercise, error) ||
        !(rule->file ? read_file_rule(arena, node, rule, error)
                     : read_mark_rule(node, rule, error)))
        return false;
    if (rule->exercise != NO_EXERCISE || (!rule->use && !rule->mark.reason))
        return true;
    rule->exercise = 0;
    return gradebook->exercises.count == 1 ||
           fail_at(error, node->place, "say which `problem:` this is for");
}

bool overrides_load(Arena *arena, const char *path, const Gradebook *gradebook,
                    OverrideRules *rules, Error *error) {
    *rules = (OverrideRules){0};
    const Yaml *root = yaml_load(arena, path, error);
    if (!root || (root->kind != YAML_NULL &&
                  !yaml_expect(root, YAML_LIST, "a list of overrides, each after a `-`", error)))
        return false;
    for (size_t i = 0; i < root->count; i++) {
        OverrideRule rule;
        if (!read_rule(arena, root->items[i], gradebook, &rule, error))
            return false;
        ARENA_PUSH(arena, rules, rule);
    }
    return true;
}

static bool find_student(const StudentIndex *students, const OverrideRule *rule, size_t *student,
                         Error *error) {
    const StudentMatch match = student_index_find(students, rule->student);
    *student = match.students[0];
    AUTO(arena_free) Arena arena = {0};
    const Message why =
        match.count ? message_new(&arena, "several students have the name `%s`", rule->student)
                    : message_new(&arena, "there is no such student as `%s`", rule->student);
    return match.count == 1 ||
           fail_at(error, rule->place, "%p; give a student number as in grades.csv", &why);
}

/* Whether the rule's file is some whole parts of `path`. */
static bool covers(const OverrideRule *rule, const char *path) {
    const size_t length = strlen(rule->file);
    for (const char *at = path; length && (at = strstr(at, rule->file)); at++)
        if ((at == path || (at[-1] == '/' && !rule->from_top)) &&
            (!at[length] || at[length] == '/'))
            return true;
    return false;
}

/* The first path of the hand-in that the rule covers, or NULL. */
static const char *covered_in(const OverrideRule *rule, const HandIn *hand_in) {
    for (size_t i = 0; i < hand_in->files.count; i++)
        if (covers(rule, hand_in->files.items[i].shown))
            return hand_in->files.items[i].shown;
    return covers(rule, hand_in->shown) ? hand_in->shown : NULL;
}

/* `homework.c` at the top of the download is not the `homework.c` in everybody's folder. */
static bool find_reach(OverrideRule *rule, HandIns hand_ins, Error *error) {
    rule->from_top = true;
    for (size_t i = 0; i < hand_ins.count; i++)
        if (covered_in(rule, &hand_ins.items[i]))
            return true;
    rule->from_top = false;
    const char *first = NULL;
    for (size_t i = 0; i < hand_ins.count && rule->student; i++) {
        const char *path = covered_in(rule, &hand_ins.items[i]);
        if (first && path)
            return fail_at(error, rule->place, "`%s` could be %s or %s; give the whole path",
                           rule->file, first, path);
        first = first ? first : path;
    }
    return true;
}

static void relabel(HandIn *hand_in, const char *student) {
    const bool is_number = strpbrk(student, DIGITS) && !strchr(student, ' ');
    hand_in->label.naming = BY_OVERRIDE;
    hand_in->label.number = is_number ? student : "";
    hand_in->label.name = is_number ? "" : student;
}

/* Gives the part of `hand_in` that the rule takes out of it, which may have no files. */
static HandIn apply_to_hand_in(Arena *arena, OverrideRule *rule, HandIn *hand_in) {
    const bool whole = covers(rule, hand_in->shown);
    HandIn taken = *hand_in;
    taken.files = (__typeof__(taken.files)){0};
    taken.label.platform_id = "";
    size_t kept = 0;
    rule->applied |= whole;
    for (size_t i = 0; i < hand_in->files.count; i++) {
        HandInFile file = hand_in->files.items[i];
        const bool covered = covers(rule, file.shown);
        rule->applied |= covered;
        if (covered && rule->use)
            file.chosen_for = rule->exercise;
        if (covered && (rule->ignore || (rule->student && !whole)))
            ARENA_PUSH(arena, &taken.files, file);
        else
            hand_in->files.items[kept++] = file;
    }
    hand_in->files.count = kept;
    hand_in->withdrawn |= !kept && (taken.files.count || (whole && rule->ignore));
    if (rule->student)
        relabel(whole ? hand_in : &taken, rule->student);
    if (taken.files.count)
        taken.shown = taken.files.items[0].shown;
    return taken;
}

bool overrides_apply_to_files(Arena *arena, const StudentIndex *students, OverrideRules rules,
                              HandIns *hand_ins, Error *error) {
    for (size_t r = 0; r < rules.count; r++) {
        OverrideRule *rule = &rules.items[r];
        size_t student;
        if (!rule->file)
            continue;
        if (!find_reach(rule, *hand_ins, error) ||
            (rule->student && students->count && !find_student(students, rule, &student, error)))
            return false;
        for (size_t i = 0, count = hand_ins->count; i < count; i++) {
            const HandIn taken = apply_to_hand_in(arena, rule, &hand_ins->items[i]);
            if (taken.files.count && rule->student)
                ARENA_PUSH(arena, hand_ins, taken);
        }
    }
    return true;
}

static bool apply_to_student(Arena *arena, const OverrideRule *rule, const Gradebook *gradebook,
                             Student *student, Error *error) {
    Adjustment adjustment = rule->adjustment;
    if (adjustment.comment && rule->exercise != NO_EXERCISE && gradebook->exercises.count > 1)
        adjustment.comment = arena_printf(
            arena, "%s: %s", gradebook->exercises.items[rule->exercise].name, adjustment.comment);
    if (adjustment.comment)
        ARENA_PUSH(arena, &student->adjustments, adjustment);
    for (size_t e = 0; e < gradebook->exercises.count; e++) {
        Override *override = &student->marks[e].override;
        if (rule->exercise != NO_EXERCISE && rule->exercise != e)
            continue;
        if (rule->mark.reason && override->reason)
            return fail_at(error, rule->place, "an earlier entry sets this score too");
        if (rule->mark.deadline) {
            override->deadline = rule->mark.deadline;
            override->zone_gap = rule->mark.zone_gap;
        }
        if (rule->mark.sets_lateness) {
            override->sets_lateness = true;
            override->seconds_late = rule->mark.seconds_late;
        }
        if (rule->mark.reason) {
            override->reason = rule->mark.reason;
            override->score = rule->mark.score;
        }
    }
    return true;
}

bool overrides_apply_to_marks(Arena *arena, const StudentIndex *students, OverrideRules rules,
                              Gradebook *gradebook, Error *error) {
    for (size_t r = 0; r < rules.count; r++) {
        const OverrideRule *rule = &rules.items[r];
        size_t student;
        if (rule->mark.presumed_on_time) {
            for (size_t s = 0; s < gradebook->students.count; s++)
                for (size_t e = 0; e < gradebook->exercises.count; e++)
                    gradebook->students.items[s].marks[e].override.presumed_on_time = true;
            continue;
        }
        if (rule->file && !rule->applied)
            ARENA_PUSH(arena, &gradebook->notices,
                       message_new(arena, "line %u of the overrides names %s, which is not there",
                                   rule->place.line, rule->file));
        if (!rule->file &&
            !(find_student(students, rule, &student, error) &&
              apply_to_student(arena, rule, gradebook, &gradebook->students.items[student], error)))
            return false;
    }
    return true;
}
