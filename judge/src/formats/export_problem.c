/* HUSTOJ learns all about a test from its name: `big[30]` weighs 30, tests whose names agree up to
 * a dot score all or nothing, and they run in alphabetical order. */
#include "formats/export_problem.h"

#include <math.h>

enum { FINEST_SCALE = 100 };

void export_note(const ExportProblem *exported, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    format_notes_add(exported->arena, exported->notes,
                     message_of_list(exported->arena, format, arguments));
    va_end(arguments);
}

/* Each test's part of its group's points. */
static double *shares_of(const ExportProblem *exported, const Suite *suite) {
    const Problem *problem = exported->problem;
    double *totals = ARENA_NEW(exported->arena, double, problem->groups.count);
    double *shares = ARENA_NEW(exported->arena, double, suite->count);
    for (size_t i = 0; i < suite->count; i++)
        totals[suite->items[i].group] += suite->items[i].weight;
    for (size_t i = 0; i < suite->count; i++) {
        const Test *test = &suite->items[i];
        const double points = problem->groups.items[test->group].points;
        shares[i] = points < 0 || test->weight == 0 ? test->weight
                                                    : points * test->weight / totals[test->group];
    }
    return shares;
}

/* The least factor that makes every share whole, as HUSTOJ needs; else a large one. */
static unsigned scale_of(const double *shares, size_t count) {
    for (unsigned scale = 1; scale < FINEST_SCALE; scale++) {
        size_t whole = 0;
        while (whole < count && fabs(shares[whole] * scale - round(shares[whole] * scale)) < 1e-6)
            whole++;
        if (whole == count)
            return scale;
    }
    return FINEST_SCALE;
}

static bool needs_weights(const ExportProblem *exported, const Suite *suite, const double *shares) {
    const Problem *problem = exported->problem;
    bool uneven = false, marked = false;
    for (size_t i = 0; i < suite->count; i++) {
        uneven |=
            shares[i] != shares[0] || problem->groups.items[suite->items[i].group].all_or_nothing;
        marked |= strchr(suite->items[i].name, '[') != NULL;
    }
    return marked || (uneven && problem->rules.scoring == SCORE_PARTIAL);
}

static const char *without_dots(Arena *arena, Str name) {
    AUTO(buf_free) Buf plain = {0};
    buf_add_replacing(&plain, name, ".", "_");
    return safe_name(arena, buf_str(&plain), "test");
}

static const char *weighted_stem(const ExportProblem *exported, const Test *test) {
    const Group *group = &exported->problem->groups.items[test->group];
    const Str name = {test->name, strcspn(test->name, "[")};
    if (!group->all_or_nothing)
        return without_dots(exported->arena, name);
    const char *prefix =
        arena_printf(exported->arena, "%s.", without_dots(exported->arena, str_of(group->name)));
    const size_t repeated = strlen(prefix) - 1;
    const bool repeats = name.len > repeated + 1 && strncmp(name.data, prefix, repeated) == 0 &&
                         strchr(".-", name.data[repeated]);
    return arena_printf(
        exported->arena, "%s%s", prefix,
        safe_name(exported->arena, str_slice(name, repeats ? repeated + 1 : 0, SIZE_MAX), "test"));
}

void export_add_tests(ExportProblem *exported, const Suite *suite) {
    AUTO(names_free) Names names = {0};
    const double *shares = shares_of(exported, suite);
    const unsigned scale = scale_of(shares, suite->count);
    exported->weighted = needs_weights(exported, suite, shares);
    for (size_t i = 0; i < suite->count; i++) {
        const Test *test = &suite->items[i];
        if (test_settings_for_checker(&test->settings))
            export_note(exported,
                        "left out: tests' own `checker_arguments` and `full_points`; HUSTOJ calls "
                        "the checker alike for every test, so verdicts there may differ");
        if (test->settings.clean_memory)
            export_note(exported,
                        "left out: `memory: clean`; the site accepts a program that leaks");
        if (test_settings_limit(&test->settings))
            export_note(exported, "left out: tests' own limits; HUSTOJ gives every test the "
                                  "problem's, so verdicts there may differ");
        const Group *group = &exported->problem->groups.items[test->group];
        if (!exported->sample && !group->hidden &&
            (starts_with(group->name, "sample") || streq(test->name, "sample")))
            exported->sample = test;
        const char *stem = exported->weighted
                               ? weighted_stem(exported, test)
                               : safe_name(exported->arena, str_of(test->name), "test");
        const char *name = names_claim(&names, stem, "");
        name = exported->weighted
                   ? arena_printf(exported->arena, "%s[%.0f]", name, shares[i] * scale)
                   : arena_strdup(exported->arena, name);
        if (i && strcmp(exported->tests.items[i - 1].name, name) > 0)
            export_note(
                exported,
                "HUSTOJ runs tests in alphabetical order, so another failure may come first");
        ARENA_PUSH(exported->arena, &exported->tests,
                   (ExportTest){name, test->input_path, test->answer_path});
    }
}
