#include "results/problem_json.h"

#include "results/text_store.h"

static const JsonField problem_fields[] = {
    {JSON_FIELD("name", TEXT, ProblemRecord, name)},
    {JSON_FIELD("id", TEXT, ProblemRecord, id), .optional = true},
    {JSON_FIELD("title", BILINGUAL, ProblemRecord, title), .optional = true},
    {JSON_FIELD("time_limit_ms", UNSIGNED, ProblemRecord, limits.time_ms)},
    {JSON_FIELD("memory_limit_bytes", UNSIGNED, ProblemRecord, limits.memory_bytes)},
    {JSON_FIELD("absolute_tolerance", NUMBER, ProblemRecord, tolerance.absolute), .optional = true},
    {JSON_FIELD("relative_tolerance", NUMBER, ProblemRecord, tolerance.relative), .optional = true},
    {JSON_FIELD("integer_tolerance", BOOL, ProblemRecord, tolerance.integers), .optional = true},
    {JSON_FIELD("checker", BOOL, ProblemRecord, has_checker), .optional = true},
    {JSON_FIELD("interactive", BOOL, ProblemRecord, interactive), .optional = true},
    {JSON_FIELD("ignores_prompts", BOOL, ProblemRecord, ignores_prompts), .optional = true},
    {JSON_FIELD("tests_hash", HASH, ProblemRecord, tests_hash)},
    {0},
};

static const JsonField rules_fields[] = {
    {JSON_FIELD("name", TEXT, Rules, name)},
    {JSON_FIELD("compare", CHOICE, Rules, comparer), .choices = comparer_names},
    {JSON_FIELD("after_failure", CHOICE, Rules, after_failure), .choices = after_failure_names},
    {JSON_FIELD("scoring", CHOICE, Rules, scoring), .choices = scoring_names},
    {JSON_FIELD("exit_status_is_error", BOOL, Rules, exit_status_is_error)},
    {JSON_FIELD("process_is_error", BOOL, Rules, process_is_error)},
    {JSON_FIELD("stack_bytes", UNSIGNED, Rules, stack_bytes), .optional = true},
    {JSON_FIELD("least_source_bytes", UNSIGNED, Rules, least_source_bytes)},
    {JSON_FIELD("most_source_bytes", UNSIGNED, Rules, most_source_bytes)},
    {0},
};

static const JsonField flags_fields[] = {
    {JSON_FIELD("language", TEXT, LanguageFlags, language)},
    {JSON_FIELD("flags", TEXT, LanguageFlags, flags)},
    {0},
};

static const JsonField group_fields[] = {
    {JSON_FIELD("name", TEXT, Group, name)},
    {JSON_FIELD("hint", BILINGUAL, Group, hint), .optional = true},
    {JSON_FIELD("disputed", BILINGUAL, Group, disputed), .optional = true},
    {JSON_FIELD("hidden", BOOL, Group, hidden), .optional = true},
    {JSON_FIELD("skipped", BOOL, Group, skipped), .optional = true},
    {JSON_FIELD("all_or_nothing", BOOL, Group, all_or_nothing), .optional = true},
    {0},
};

static const JsonField test_fields[] = {
    {JSON_FIELD("name", TEXT, TestRecord, name)},
    {JSON_FIELD("group_index", UNSIGNED, TestRecord, group)},
    {JSON_FIELD("weight", NUMBER, TestRecord, weight)},
    {JSON_FIELD("input", EXCERPT, TestRecord, input)},
    {JSON_FIELD("expected", EXCERPT, TestRecord, answer)},
    {JSON_FIELD("input_hash", HASH, TestRecord, input_hash)},
    {JSON_FIELD("expected_hash", HASH, TestRecord, answer_hash)},
    {JSON_FIELD("command", BOOL, TestRecord, command.shown), .optional = true},
    {JSON_FIELD("command_before", BYTES, TestRecord, command.before), .optional = true},
    {JSON_FIELD("command_after", BYTES, TestRecord, command.after), .optional = true},
    {0},
};

static json_t *rules_to_json(const Rules *rules) {
    size_t rows = 0;
    while (rows < MOST_FLAG_ROWS && rules->flags[rows].language)
        rows++;
    json_t *object = json_of_record(rules_fields, rules, LANG_EN);
    json_object_set_new(
        object, "flags",
        json_of_records(flags_fields, rules->flags, rows, sizeof *rules->flags, LANG_EN));
    return object;
}

static json_t *group_to_json(const Group *group, Lang lang) {
    json_t *object = json_of_record(group_fields, group, lang);
    if (group->points >= 0)
        json_object_set_new(object, "points", json_of_number(group->points));
    if (group->needs.count) {
        json_t *needs = json_array();
        for (size_t i = 0; i < group->needs.count; i++)
            json_array_append_new(needs, json_integer((json_int_t)group->needs.items[i]));
        json_object_set_new(object, "needs", needs);
    }
    return object;
}

static void put_statement(json_t *object, const char *key, const char *text) {
    if (text)
        json_object_set_new(object, key, json_string(hash_hex(hash_bytes(str_of(text))).text));
}

json_t *problem_to_json(const ProblemRecord *problem, Lang lang) {
    json_t *object = json_of_record(problem_fields, problem, lang);
    put_statement(object, "statement_hash", problem->statement.en);
    put_statement(object, "statement_zh_hash", problem->statement.zh);
    json_object_set_new(object, "rules", rules_to_json(&problem->rules));
    json_t *groups = json_array();
    for (size_t i = 0; i < problem->groups.count; i++)
        json_array_append_new(groups, group_to_json(&problem->groups.items[i], lang));
    json_object_set_new(object, "groups", groups);
    json_object_set_new(object, "tests", JSON_OF_VEC(test_fields, problem->tests, lang));
    return object;
}

static bool read_rules(const json_t *json, Rules *rules, Arena *arena, Error *error) {
    const json_t *flags;
    if (!json_get_fields(json, rules_fields, rules, arena, error) ||
        !json_get_array(json, "flags", &flags, error))
        return fail_within(error, "rules");
    if (json_array_size(flags) > MOST_FLAG_ROWS)
        return fail_user(error, "rules: `flags` has more than %d rows", MOST_FLAG_ROWS);
    for (size_t i = 0; i < json_array_size(flags); i++)
        if (!json_get_fields(json_array_get(flags, i), flags_fields, &rules->flags[i], arena,
                             error))
            return fail_within(error, "rules");
    return true;
}

static bool read_group(const json_t *json, ProblemRecord *problem, Arena *arena, Error *error) {
    const json_t *points = json_object_get(json, "points"), *needs;
    Group group = {.points = json_is_number(points) ? json_number_value(points) : -1};
    if (!json_get_fields(json, group_fields, &group, arena, error) ||
        !json_get_array(json, "needs", &needs, error))
        return false;
    for (size_t i = 0; i < json_array_size(needs); i++) {
        const size_t need = (size_t)json_integer_value(json_array_get(needs, i));
        if (need >= problem->groups.count)
            return fail_user(error, "`needs` names no earlier group");
        ARENA_PUSH(arena, &group.needs, need);
    }
    ARENA_PUSH(arena, &problem->groups, group);
    return true;
}

static const char *read_statement(const json_t *json, const char *key, const char *folder,
                                  Arena *arena) {
    const char *hex = json_string_value(json_object_get(json, key));
    Hash hash;
    return hex && hash_parse(hex, &hash) ? text_load(folder, hash, arena).data : NULL;
}

static bool read_problem(const json_t *json, ProblemRecord *problem, Arena *arena, Error *error) {
    const json_t *groups;
    if (!json_get_fields(json, problem_fields, problem, arena, error) ||
        !read_rules(json_object_get(json, "rules"), &problem->rules, arena, error) ||
        !json_get_array(json, "groups", &groups, error) ||
        !JSON_GET_VEC(json, "tests", test_fields, problem->tests, arena, error))
        return false;
    for (size_t i = 0; i < json_array_size(groups); i++)
        if (!read_group(json_array_get(groups, i), problem, arena, error))
            return fail_within(error, "group %zu", i + 1);
    for (size_t i = 0; i < problem->tests.count; i++)
        if (problem->tests.items[i].group >= problem->groups.count)
            return fail_user(error, "test %zu: `group_index` names no group", i + 1);
    return true;
}

const ProblemRecord *problem_from_json(const json_t *json, const char *folder, Arena *arena,
                                       Error *error) {
    ProblemRecord *problem = ARENA_NEW(arena, ProblemRecord, 1);
    if (!read_problem(json, problem, arena, error))
        return NULL;
    for (size_t i = 0; i < problem->tests.count; i++) {
        TestRecord *test = &problem->tests.items[i];
        test->whole_input = text_find(folder, test->input_hash, arena);
        test->whole_answer = text_find(folder, test->answer_hash, arena);
    }
    problem->statement = (Bilingual){read_statement(json, "statement_hash", folder, arena),
                                     read_statement(json, "statement_zh_hash", folder, arena)};
    return problem;
}
