#include "config/assignment.h"

#include <strings.h>

#include "base/file.h"
#include "config/datetime.h"

enum { MOST_PROBLEMS = 26 * 2, DEFAULT_WEIGHT = 100, MOST_WEIGHT = 1000000 };

static const char *skip_blanks(const char *text) {
    return text + strspn(text, " \t");
}

static bool parse_period(const char *text, LatePolicy *policy) {
    static const struct {
        const char *name;
        int64_t seconds;
    } units[] = {{"minutes", 60}, {"hours", 3600}, {"days", 86400}, {"weeks", 604800},
                 {"分钟", 60},    {"小时", 3600},  {"天", 86400},   {"周", 604800}};
    char *unit = (char *)text;
    const long count = is_digit(*text) ? strtol(text, &unit, 10) : 1;
    const Str name = str_trim(str_of(unit));
    for (size_t i = 0; i < COUNT_OF(units) && name.len && count > 0 && count < 100000; i++) {
        if (strncasecmp(name.data, units[i].name, name.len) == 0) {
            policy->period = count * units[i].seconds;
            policy->calendar = units[i].seconds >= 86400;
            return true;
        }
    }
    return false;
}

bool lateness_parse(const char *text, int64_t *seconds) {
    LatePolicy read = {0};
    const bool on_time = str_among(str_of(text), "no No NO false False FALSE 0 否");
    const bool valid = on_time || (is_digit(*text) && parse_period(text, &read));
    *seconds = read.period;
    return valid;
}

bool late_policy_parse(const char *text, LatePolicy *policy) {
    static const char *const joints[] = {"/", "per ", "a ", "each ", "每"};
    char *end;
    *policy = (LatePolicy){.percent = strtod(text, &end)};
    const char *rest = skip_blanks(end);
    if (!is_digit(*text) || policy->percent > 100)
        return false;
    if (*rest != '%')
        return !*rest && policy->percent == 0;
    rest = skip_blanks(rest + 1);
    for (size_t i = 0; i < COUNT_OF(joints); i++)
        if (starts_with(rest, joints[i]))
            return parse_period(skip_blanks(rest + strlen(joints[i])), policy);
    return !*rest;
}

static bool yaml_datetime(const Yaml *node, DateTimeKind kind, int64_t *seconds, Error *error) {
    return !node || datetime_parse(node->text, kind, seconds) ||
           fail_at(error, node->place,
                   "expected a time such as 2026-03-04 22:00 or 2026-03-04T22:00+08:00, not `%s`",
                   node->text);
}

bool yaml_deadline(const Yaml *node, int64_t *seconds, Error *error) {
    return yaml_datetime(node, DATETIME_DEADLINE, seconds, error);
}

static bool read_terms(const Yaml *root, Terms *terms, Error *error) {
    const Yaml *late = yaml_get(root, "late_penalty"), *deadline = yaml_get(root, "deadline");
    int counting = COUNT_LAST, ranklist = RANK_BY_SCORE, fixes = FIXES_WHOLE;
    if (!yaml_text(yaml_get(root, "title"), &terms->title, error) ||
        !yaml_datetime(yaml_get(root, "start"), DATETIME_EXACT, &terms->start, error) ||
        !yaml_deadline(deadline, &terms->deadline, error) ||
        !yaml_choice(yaml_get(root, "attempt"), counting_names, &counting, error) ||
        !yaml_choice(yaml_get(root, "fixes"), fix_disclosure_names, &fixes, error) ||
        !yaml_choice(yaml_get(root, "ranklist"), ranklist_names, &ranklist, error))
        return false;
    terms->counting = (Counting)counting;
    terms->ranklist = (RanklistKind)ranklist;
    terms->is_contest = yaml_get(root, "ranklist") != NULL;
    terms->fixes = (FixDisclosure)fixes;
    terms->zone_gap = deadline ? datetime_zone_gap(deadline->text) : 0;
    if (deadline && terms->deadline <= terms->start)
        return fail_at(error, deadline->place, "the deadline must come after the start");
    return !late || late_policy_parse(late->text, &terms->late) ||
           fail_at(error, late->place,
                   "expected a penalty such as 20%%, 10%%/day or 5%%/hour, not `%s`", late->text);
}

/* A, B, ..., Z, AA, AB, ... */
AssignmentItem assignment_item_at(Arena *arena, size_t index, const char *problem) {
    const char *label = arena_printf(arena, "%s%c", index < 26 ? "" : "A", 'A' + (int)(index % 26));
    return (AssignmentItem){problem, .exercise = {.label = label, .weight = DEFAULT_WEIGHT}};
}

/* Beside the file that names it; else as it stands, since it may name a shipped problem. */
static const char *locate(Arena *arena, const Yaml *node) {
    AUTO_FREE char *folder = path_folder(node->place.file);
    const char *beside = arena_take(arena, path_join(folder, node->text));
    const bool is_path = strchr(node->text, '/') || is_file(beside) || is_folder(beside);
    return is_path ? beside : node->text;
}

static bool read_item(Arena *arena, const Yaml *node, AssignmentItem *item, Error *error) {
    static const char *const keys[] = {"problem", "weight", "name", "label", "files", NULL};
    if (node->kind == YAML_MAP && !yaml_check_keys(node, keys, error))
        return false;
    const Yaml *problem = node->kind == YAML_MAP ? yaml_get(node, "problem") : node;
    if (!problem)
        return fail_at(error, node->place, "this entry needs `problem:`, with a folder or a name");
    if (!yaml_expect(problem, YAML_SCALAR, "a problem's folder or name", error))
        return false;
    item->problem = locate(arena, problem);
    Exercise *exercise = &item->exercise;
    return yaml_number(yaml_get(node, "weight"), 0, MOST_WEIGHT, &exercise->weight, error) &&
           yaml_text(yaml_get(node, "name"), &exercise->name, error) &&
           yaml_text(yaml_get(node, "label"), &exercise->label, error) &&
           yaml_words(arena, yaml_get(node, "files"), &item->file_names, error);
}

static bool read_items(Arena *arena, const Yaml *list, Assignment *assignment, Error *error) {
    if (!yaml_expect(list, YAML_LIST, "a list of problems", error))
        return false;
    if (list->count > MOST_PROBLEMS)
        return fail_at(error, list->place, "an assignment has at most %d problems", MOST_PROBLEMS);
    double points = 0;
    for (size_t i = 0; i < list->count; i++) {
        AssignmentItem item = assignment_item_at(arena, i, NULL);
        if (!read_item(arena, list->items[i], &item, error))
            return false;
        for (size_t k = 0; k < i; k++)
            if (strcasecmp(assignment->items.items[k].exercise.label, item.exercise.label) == 0)
                return fail_at(error, list->items[i]->place, "two problems have the label `%s`",
                               item.exercise.label);
        points += item.exercise.weight;
        ARENA_PUSH(arena, &assignment->items, item);
    }
    return points > 0 || fail_at(error, list->place, "list a problem with a weight above 0");
}

static bool read_criteria(Arena *arena, const Yaml *map, Criteria *criteria, Error *error) {
    static const char *const taken =
        "number name total comment comments feedback adjustment status "
        "verdict raw_score late_penalty score late attempts submitted "
        "similarity source note";
    if (map && !yaml_expect(map, YAML_MAP, "marks with their points, such as {style: 20}", error))
        return false;
    if (map && map->count > MOST_CRITERIA)
        return fail_at(error, map->place, "an assignment has at most %d marks", MOST_CRITERIA);
    for (size_t i = 0; map && i < map->count; i++) {
        Criterion criterion = {.name = map->keys[i]->text};
        const char *lower = lower_case(arena, criterion.name);
        bool is_taken = !*lower || str_among(str_of(lower), taken);
        for (size_t k = 0; k < i; k++)
            is_taken |= strcasecmp(criteria->items[k].name, lower) == 0;
        if (is_taken)
            return fail_at(error, map->keys[i]->place,
                           "grades.csv has another column `%s`; give this mark another name",
                           criterion.name);
        if (!yaml_number(map->items[i], 0.01, MOST_WEIGHT, &criterion.points, error))
            return false;
        ARENA_PUSH(arena, criteria, criterion);
    }
    return true;
}

static bool read_assignment(Arena *arena, const Yaml *root, Assignment *assignment, Error *error) {
    static const char *const keys[] = {"title",    "problems",     "rules",   "start",
                                       "deadline", "late_penalty", "attempt", "ranklist",
                                       "fixes",    "marks",        NULL};
    int rules = -1;
    if (!yaml_check_keys(root, keys, error) || !read_terms(root, &assignment->terms, error) ||
        !read_criteria(arena, yaml_get(root, "marks"), &assignment->criteria, error) ||
        !yaml_choice(yaml_get(root, "rules"), rules_names, &rules, error))
        return false;
    assignment->file = root;
    assignment->rules = rules < 0 ? NULL : rules_names[rules];
    assignment->counting_chosen = yaml_get(root, "attempt") != NULL;
    const Yaml *problems = yaml_get(root, "problems");
    return problems ? read_items(arena, problems, assignment, error)
                    : fail_at(error, root->place, "an assignment needs a list of `problems:`");
}

static const char *find_file(Arena *arena, const char *name) {
    static const char *const usual[] = {"assignment.yaml", "contest.yaml"};
    if (is_file(name))
        return name;
    AUTO_FREE char *problem = path_join(name, "problem.yaml");
    for (size_t i = 0; i < COUNT_OF(usual) && !is_file(problem); i++) {
        const char *path = arena_take(arena, path_join(name, usual[i]));
        if (is_file(path))
            return path;
    }
    return NULL;
}

bool assignment_load(Arena *arena, const char *name, Assignment *assignment, Error *error) {
    *assignment = (Assignment){0};
    const char *file = find_file(arena, name);
    const Yaml *root = file ? yaml_load(arena, file, error) : NULL;
    if (file && !root)
        return false;
    if (root && (file != name || yaml_get(root, "problems") || yaml_get(root, "deadline") ||
                 yaml_get(root, "marks")))
        return read_assignment(arena, root, assignment, error);
    ARENA_PUSH(arena, &assignment->items, assignment_item_at(arena, 0, name));
    return true;
}
