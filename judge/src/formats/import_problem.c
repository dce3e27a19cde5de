#include "formats/import_problem.h"

#include <math.h>
#include <strings.h>

#include "base/index.h"
#include "base/path.h"

enum { MOST_NOTES = 100, LONGEST_NOTE = 400, LONGEST_GROUP_NAME = 80, MOST_GROUPS = 1000 };

void import_free(ImportProblem *incoming) {
    names_free(&incoming->paths);
    arena_free(&incoming->arena);
}

void import_note(ImportProblem *incoming, const char *format, ...) {
    AUTO(arena_free) Arena local = {0};
    va_list arguments;
    va_start(arguments, format);
    Message note = message_of_list(&local, format, arguments);
    va_end(arguments);
    const Str english = str_of(message_text(&local, note, LANG_EN));
    if (incoming->notes.count >= MOST_NOTES)
        note = MSG("and more of the same kinds");
    else if (english.len > LONGEST_NOTE)
        note = message_of_text(&local, str_copy(&local, text_prefix(english, LONGEST_NOTE)).data);
    format_notes_add(&incoming->arena, &incoming->notes, note);
}

const char *import_title(const ImportProblem *incoming) {
    return incoming->title.en   ? incoming->title.en
           : incoming->title.zh ? incoming->title.zh
                                : incoming->name;
}

void import_set(ImportProblem *incoming, const char *key, const char *value) {
    for (size_t i = 0; i < incoming->settings.count; i++)
        if (streq(incoming->settings.items[i].key, key)) {
            incoming->settings.items[i].value = value;
            return;
        }
    ARENA_PUSH(&incoming->arena, &incoming->settings, (Setting){key, value});
}

void import_set_scoring(ImportProblem *incoming, Scoring scoring) {
    import_set(incoming, "after_failure", scoring == SCORE_PARTIAL ? "run-all" : "stop");
    import_set(incoming, "score", scoring_names[scoring]);
}

static void widen_limits(ImportProblem *incoming, Limits limits) {
    Limits *own = &incoming->limits;
    own->time_ms = MAX(own->time_ms, limits.time_ms);
    own->memory_bytes = MAX(own->memory_bytes, limits.memory_bytes);
}

/* A name that nothing else in `folder` has. */
static const char *claim(ImportProblem *incoming, const char *folder, const char *stem,
                         const char *ending) {
    AUTO_FREE char *path = path_join(folder, stem);
    return names_claim(&incoming->paths, path, ending);
}

ImportGroup *import_add_group(ImportProblem *incoming, const char *name) {
    AUTO_FREE char *ascii = xstrdup(name);
    for (char *at = ascii; *at; at++)
        if ((uint8_t)*at >= 0x80)
            *at = ' ';
    const char *safe =
        safe_name(&incoming->arena, str_slice(str_of(ascii), 0, LONGEST_GROUP_NAME), "group");
    ImportGroup *group = ARENA_NEW(&incoming->arena, ImportGroup, 1);
    *group = (ImportGroup){path_base(claim(incoming, "groups", safe, "")), .points = UNWEIGHTED,
                           .hidden = !incoming->shows_tests};
    ARENA_PUSH(&incoming->arena, &incoming->groups, group);
    return group;
}

ImportGroup *import_add_samples(ImportProblem *incoming) {
    ImportGroup *group = import_add_group(incoming, "samples");
    group->hidden = false;
    return group;
}

void import_add_test(ImportProblem *incoming, ImportGroup *group, ImportTest test) {
    const char *safe = safe_name(&incoming->arena, str_of(test.name), "test");
    const char *name = path_base(claim(incoming, "testdata", safe, ""));
    if (!streq(name, test.name))
        import_note(incoming, "the test \"%s\" is named %s here", test.name, name);
    test.name = name;
    widen_limits(incoming, (Limits){test.settings.time_ms, test.settings.memory_bytes});
    ARENA_PUSH(&incoming->arena, &group->tests, test);
}

const char *import_add_file(ImportProblem *incoming, const char *folder, ImportFile file) {
    const char *name = path_base(file.path), *dot = path_extension(name);
    const char *stem = safe_name(&incoming->arena, path_stem(name), "file");
    const char *ending = strcasecmp(dot, ".c++") == 0
                             ? "cpp"
                             : safe_name(&incoming->arena, str_slice(str_of(dot), 0, 16), NULL);
    file.path =
        claim(incoming, folder, stem, ending ? arena_printf(&incoming->arena, ".%s", ending) : "");
    ARENA_PUSH(&incoming->arena, &incoming->files, file);
    return file.path;
}

ImportTestList import_all_tests(ImportProblem *incoming) {
    ImportTestList tests = {0};
    for (size_t g = 0; g < incoming->groups.count; g++)
        for (size_t i = 0; i < incoming->groups.items[g]->tests.count; i++)
            ARENA_PUSH(&incoming->arena, &tests, &incoming->groups.items[g]->tests.items[i]);
    return tests;
}

static void drop_unanswered(ImportProblem *incoming, ImportTests *tests) {
    size_t kept = 0;
    for (size_t i = 0; i < tests->count; i++) {
        if (tests->items[i].answer || incoming->checker.source || incoming->interactor.source)
            tests->items[kept++] = tests->items[i];
        else
            import_note(incoming, "left out: the test %s has no expected output",
                        tests->items[i].name);
    }
    tests->count = kept;
}

/* Where a group states its points, only the ratios of its weights matter. So equal weights go, and
 * fractions become the whole numbers that a test's name can hold. */
static void simplify_weights(ImportGroup *group) {
    ImportTest *tests = group->tests.items;
    bool even = true, whole = true;
    for (size_t i = 0; i < group->tests.count; i++) {
        even &= tests[i].weight == tests[0].weight;
        whole &= tests[i].weight == round(tests[i].weight);
    }
    for (size_t i = 0; group->points >= 0 && i < group->tests.count; i++)
        tests[i].weight = even ? UNWEIGHTED : round(tests[i].weight * (whole ? 1 : 100));
}

static void drop_usual_limits(ImportGroup *group, Limits usual) {
    for (size_t i = 0; i < group->tests.count; i++) {
        TestSettings *own = &group->tests.items[i].settings;
        if (own->time_ms == usual.time_ms)
            own->time_ms = 0;
        if (own->memory_bytes == usual.memory_bytes)
            own->memory_bytes = 0;
    }
}

/* An accepted solution that nothing wraps shows that whole programs are meant in its language. */
static void allow_whole_programs(ImportProblem *incoming) {
    for (size_t i = 0; incoming->wrappers.count && i < incoming->solution_languages.count; i++) {
        const char *language = incoming->solution_languages.items[i];
        bool listed = false;
        for (size_t k = 0; k < incoming->wrappers.count; k++)
            listed |= streq(incoming->wrappers.items[k].language, language);
        if (!listed)
            ARENA_PUSH(&incoming->arena, &incoming->wrappers,
                       (ImportWrapper){.language = language});
    }
}

typedef struct {
    ImportProblem *incoming;
    ImportGroup **waiting; /* in the order that they were read; NULL once placed */
    Index places;          /* in `waiting`, of the groups that have tests */
    bool *entered;
} GroupOrder;

/* Appends a group to the problem's, after those that it needs. */
static bool place_group(const GroupOrder *order, size_t index, Error *error) {
    ImportProblem *incoming = order->incoming;
    ImportGroup *group = order->waiting[index];
    if (!group || !group->tests.count)
        return true;
    if (order->entered[index])
        return fail_user(error, "the group %s depends on itself", group->name);
    order->entered[index] = true;
    const Words needs = group->needs;
    group->needs = (Words){0};
    for (size_t i = 0; i < needs.count; i++) {
        const Index needed = index_find(order->places, needs.items[i]);
        if (!needed.count)
            import_note(incoming, "%s depends on %s, which has no tests: the link is left out",
                        group->name, needs.items[i]);
        else if (place_group(order, needed.items[0].value, error))
            ARENA_PUSH(&incoming->arena, &group->needs, needs.items[i]);
        else
            return false;
    }
    order->waiting[index] = NULL;
    ARENA_PUSH(&incoming->arena, &incoming->groups, group);
    return true;
}

static bool order_groups(ImportProblem *incoming, Error *error) {
    const size_t count = incoming->groups.count;
    GroupOrder order = {incoming, incoming->groups.items,
                        .entered = ARENA_NEW(&incoming->arena, bool, count)};
    for (size_t i = 0; i < count; i++)
        if (order.waiting[i]->tests.count)
            index_add(&incoming->arena, &order.places, order.waiting[i]->name, i);
    if (order.places.count > MOST_GROUPS)
        return fail_user(error, "it has more than %d groups", MOST_GROUPS);
    index_sort(&order.places);
    memset(&incoming->groups, 0, sizeof incoming->groups);
    for (size_t i = 0; i < count; i++)
        if (!place_group(&order, i, error))
            return false;
    return true;
}

bool import_finish(ImportProblem *incoming, Error *error) {
    allow_whole_programs(incoming);
    for (size_t i = 0; i < incoming->groups.count; i++) {
        ImportGroup *group = incoming->groups.items[i];
        drop_unanswered(incoming, &group->tests);
        simplify_weights(group);
        drop_usual_limits(group, incoming->limits);
    }
    if (!order_groups(incoming, error))
        return false;
    if (incoming->groups.count == 1)
        incoming->groups.items[0]->points = UNWEIGHTED;
    if (!incoming->groups.count)
        import_note(incoming, "it has no tests: add NAME.in and NAME.out to testdata/");
    if (incoming->interactor.source && incoming->checker.source &&
        !incoming->checks_interactor_output) {
        import_note(incoming, "the interactor gives the verdict, so %s is not used",
                    incoming->checker.source);
        incoming->checker = (CheckerSpec){0};
    }
    return true;
}
