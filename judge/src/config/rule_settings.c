/* The `rules` key: a rule set, and the settings that override it. */
#include <strings.h>

#include "config/sections.h"
#include "config/values.h"

static const char *const keys[] = {
    "base",  "compare",    "after_failure", "score", "exit_status", "new_process",
    "stack", "min_source", "max_source",    "flags", NULL};

static bool read_choices(const Yaml *node, Rules *rules, Error *error) {
    static const char *const exit_words[] = {"ignore", "error", NULL};
    static const char *const process_words[] = {"fail", "error", NULL};
    int comparer = (int)rules->comparer, after = (int)rules->after_failure;
    int scoring = (int)rules->scoring;
    int exit_status = rules->exit_status_is_error, process = rules->process_is_error;
    if (!yaml_choice(yaml_get(node, "compare"), comparer_names, &comparer, error) ||
        !yaml_choice(yaml_get(node, "after_failure"), after_failure_names, &after, error) ||
        !yaml_choice(yaml_get(node, "score"), scoring_names, &scoring, error) ||
        !yaml_choice(yaml_get(node, "exit_status"), exit_words, &exit_status, error) ||
        !yaml_choice(yaml_get(node, "new_process"), process_words, &process, error))
        return false;
    rules->comparer = (Comparer)comparer;
    rules->after_failure = (AfterFailure)after;
    rules->scoring = (Scoring)scoring;
    rules->exit_status_is_error = exit_status;
    rules->process_is_error = process;
    return true;
}

static bool read_sizes(const Yaml *node, Rules *rules, Error *error) {
    const Yaml *stack = yaml_get(node, "stack");
    if (stack && strcasecmp(stack->text, "memory") == 0)
        rules->stack_bytes = 0;
    else if (!yaml_size(stack, MIB, &rules->stack_bytes, error))
        return false;
    if (!yaml_size(yaml_get(node, "min_source"), 1, &rules->least_source_bytes, error) ||
        !yaml_size(yaml_get(node, "max_source"), 1, &rules->most_source_bytes, error))
        return false;
    return rules->least_source_bytes <= rules->most_source_bytes ||
           fail_at(error, node->place, "`min_source` is more than `max_source`");
}

/* The language's row, else the first free one, else NULL. */
static LanguageFlags *flags_row(Rules *rules, const char *language) {
    for (size_t i = 0; i < MOST_FLAG_ROWS; i++)
        if (!rules->flags[i].language || streq(rules->flags[i].language, language))
            return &rules->flags[i];
    return NULL;
}

static bool read_flags(Arena *arena, const Yaml *node, Rules *rules, Error *error) {
    if (node && !yaml_expect(node, YAML_MAP, "flags by language, such as {C: -O2}", error))
        return false;
    for (size_t i = 0; node && i < node->count; i++) {
        LanguageFlags own = {0};
        if (!read_language(arena, node->keys[i], &own.language, error) ||
            !yaml_text(node->items[i], &own.flags, error))
            return false;
        LanguageFlags *row = flags_row(rules, own.language);
        if (!row)
            return fail_at(error, node->keys[i]->place, "flags for more than %d languages",
                           MOST_FLAG_ROWS);
        *row = own;
    }
    return true;
}

bool read_rules(Problem *problem, const Yaml *node, const Rules *base, Error *error) {
    const Yaml *name;
    int stated = 0;
    if (!read_short_form(node, keys, &name, error) ||
        !yaml_choice(name, rules_names, &stated, error))
        return false;
    Rules *rules = &problem->rules;
    *rules = base ? *base : *rules_named(rules_names[stated]);
    return !node || (read_choices(node, rules, error) && read_sizes(node, rules, error) &&
                     read_flags(&problem->arena, yaml_get(node, "flags"), rules, error));
}
