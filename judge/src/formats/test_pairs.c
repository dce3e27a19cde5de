#include "formats/test_pairs.h"

#include <strings.h>

#include "base/path.h"

enum { HUSTOJ_WEIGHT = 10 };

/* The last `.in` of a name, if only a number or `.txt` follows it. */
static const char *input_mark(const char *name) {
    const char *mark = NULL;
    for (const char *at = name; (at = strcasestr(at, ".in")); at++)
        mark = at;
    const bool ends = mark && (strcasecmp(mark + 3, ".txt") == 0 ||
                               strspn(mark + 3, "0123456789.") == strlen(mark + 3));
    return ends ? mark : NULL;
}

static bool is_input(const char *name) {
    return input_mark(name) || (starts_with(name, "input") && ends_with(name, ".txt"));
}

bool has_inputs(Package package) {
    for (size_t i = 0; i < package.count; i++)
        if (!strchr(package_name(package, i), '/') && is_input(package_name(package, i)))
            return true;
    return false;
}

/* The name of the input's answer, on the heap; NULL if it has none. */
static char *answer_name(Package package, const char *input) {
    static const char *const marks[] = {".out", ".ans", ".OUT", ".ANS", ".ou", ".OU"};
    const char *mark = input_mark(input);
    for (size_t i = 0; i < (mark ? COUNT_OF(marks) : 1); i++) {
        AUTO(buf_free) Buf name = {0};
        if (mark)
            buf_printf(&name, "%.*s%s%s", (int)(mark - input), input, marks[i], mark + 3);
        else
            buf_puts(&name, input);
        if (!mark || !package_find(package, name.data))
            buf_replace(&name, "input", "output");
        if (package_find(package, name.data))
            return buf_take(&name);
    }
    return NULL;
}

bool has_pairs(Package package) {
    for (size_t i = 0; i < package.count; i++) {
        const char *name = package_name(package, i);
        AUTO_FREE char *answer =
            !strchr(name, '/') && is_input(name) ? answer_name(package, name) : NULL;
        if (answer)
            return true;
    }
    return false;
}

const char *test_name_of(Arena *arena, const char *input) {
    const char *mark = input_mark(input);
    if (!mark)
        return arena_copy(arena, input, strlen(input) - (ends_with(input, ".txt") ? 4 : 0));
    const char *number = strcasecmp(mark + 3, ".txt") == 0 ? "" : mark + 3;
    return arena_printf(arena, "%.*s%s", (int)(mark - input), input, number);
}

ImportTests take_pairs(Arena *arena, Package package) {
    const Words names = package_files(arena, package);
    ImportTests tests = {0};
    for (size_t i = 0; i < names.count; i++) {
        const char *input = names.items[i];
        if (!is_input(input))
            continue;
        AUTO_FREE char *answer = answer_name(package, input);
        ARENA_PUSH(arena, &tests,
                   (ImportTest){test_name_of(arena, input), package_take(package, input),
                                answer ? package_take(package, answer) : NULL,
                                .weight = UNWEIGHTED});
    }
    return tests;
}

/* Moves `[30]` from the name to the weight. False if there is none. */
static bool take_weight(Arena *arena, ImportTest *test) {
    const char *open = strchr(test->name, '[');
    const size_t digits = open ? strspn(open + 1, "0123456789") : 0;
    if (!digits || digits > 6 || open[digits + 1] != ']')
        return false;
    test->weight = strtod(open + 1, NULL);
    test->name =
        arena_printf(arena, "%.*s%s", (int)(open - test->name), test->name, open + digits + 2);
    return true;
}

/* Whether the test at `index` and the one at `other` agree up to a dot. */
static bool same_subtask(ImportTests tests, size_t index, size_t other) {
    if (other >= tests.count)
        return false;
    const char *a = tests.items[index].name, *b = tests.items[other].name;
    const size_t length = strcspn(a, ".");
    return length == strcspn(b, ".") && strncmp(a, b, length) == 0;
}

static void add_weighted(ImportProblem *incoming, ImportTests tests) {
    ImportGroup *subtask = NULL, *loose = NULL;
    for (size_t i = 0; i < tests.count; i++) {
        ImportTest test = tests.items[i];
        test.weight = test.weight < 0 ? HUSTOJ_WEIGHT : test.weight;
        if (!same_subtask(tests, i, i - 1)) {
            AUTO_FREE char *name = xstrndup(test.name, strcspn(test.name, "."));
            subtask = same_subtask(tests, i, i + 1) ? import_add_group(incoming, name) : NULL;
        }
        if (subtask)
            subtask->all_or_nothing = true;
        else if (!loose)
            loose = import_add_group(incoming, "tests");
        import_add_test(incoming, subtask ? subtask : loose, test);
    }
}

void add_hustoj_tests(ImportProblem *incoming, ImportTests samples, ImportTests tests) {
    ImportGroup *shown = import_add_samples(incoming);
    for (size_t i = 0; i < samples.count; i++)
        import_add_test(incoming, shown, samples.items[i]);
    ImportTests others = {0};
    bool weighted = false;
    for (size_t i = 0; i < tests.count; i++) {
        if (streq(tests.items[i].name, "sample")) {
            import_add_test(incoming, shown, tests.items[i]);
        } else {
            weighted |= take_weight(&incoming->arena, &tests.items[i]);
            ARENA_PUSH(&incoming->arena, &others, tests.items[i]);
        }
    }
    if (!weighted) {
        ImportGroup *secret = import_add_group(incoming, "tests");
        for (size_t i = 0; i < others.count; i++)
            import_add_test(incoming, others.items[i].is_sample ? shown : secret, others.items[i]);
        return;
    }
    shown->points = 0;
    import_set_scoring(incoming, SCORE_PARTIAL);
    add_weighted(incoming, others);
    /* A sample that earns points stays among the others, and a copy of it is shown. */
    for (size_t i = 0; i < others.count; i++)
        if (others.items[i].is_sample)
            import_add_test(incoming, shown,
                            (ImportTest){"sample", others.items[i].input, others.items[i].answer,
                                         .weight = UNWEIGHTED});
}
