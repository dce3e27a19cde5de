#include "formats/import_problem.h"

#include <strings.h>

#include "base/path.h"

enum { MOST_NOTES = 100, LONGEST_GROUP_NAME = 80 };

void draft_free(Draft *draft) {
    names_free(&draft->paths);
    arena_free(&draft->arena);
}

void draft_note(Draft *draft, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    AUTO_FREE char *text = xvasprintf(format, arguments);
    va_end(arguments);
    const char *note = draft->notes.count < MOST_NOTES ? text : "and more of the same kinds";
    if (!words_contain(draft->notes, note))
        ARENA_PUSH(&draft->arena, &draft->notes,
                   str_copy(&draft->arena, text_prefix(str_of(note), 400)).data);
}

const char *draft_title(const Draft *draft) {
    return draft->title.en ? draft->title.en : draft->title.zh ? draft->title.zh : draft->name;
}

void draft_set(Draft *draft, const char *key, const char *value) {
    for (size_t i = 0; i < draft->settings.count; i++)
        if (streq(draft->settings.items[i].key, key)) {
            draft->settings.items[i].value = value;
            return;
        }
    ARENA_PUSH(&draft->arena, &draft->settings, (Setting){key, value});
}

void draft_widen_limits(Draft *draft, Limits limits) {
    Limits *own = &draft->limits;
    if (own->time_ms && limits.time_ms && own->time_ms != limits.time_ms)
        draft_note(draft, "tests differ in time limit: all get the longest");
    if (own->memory_bytes && limits.memory_bytes && own->memory_bytes != limits.memory_bytes)
        draft_note(draft, "tests differ in memory limit: all get the largest");
    own->time_ms = MAX(own->time_ms, limits.time_ms);
    own->memory_bytes = MAX(own->memory_bytes, limits.memory_bytes);
}

/* A name that nothing else in `folder` has. */
static const char *claim(Draft *draft, const char *folder, const char *stem, const char *ending) {
    AUTO_FREE char *path = path_join(folder, stem);
    return names_claim(&draft->paths, path, ending);
}

DraftGroup *draft_add_group(Draft *draft, const char *name) {
    AUTO_FREE char *ascii = xstrdup(name);
    for (char *at = ascii; *at; at++)
        if ((uint8_t)*at >= 0x80)
            *at = ' ';
    const char *safe =
        safe_name(&draft->arena, str_slice(str_of(ascii), 0, LONGEST_GROUP_NAME), "group");
    DraftGroup *group = ARENA_NEW(&draft->arena, DraftGroup, 1);
    *group = (DraftGroup){path_base(claim(draft, "groups", safe, "")), .points = UNWEIGHTED};
    ARENA_PUSH(&draft->arena, &draft->groups, group);
    return group;
}

void draft_add_test(Draft *draft, DraftGroup *group, DraftTest test) {
    const char *safe = safe_name(&draft->arena, str_of(test.name), "test");
    const char *name = path_base(claim(draft, "testdata", safe, ""));
    if (!streq(name, test.name))
        draft_note(draft, "the test \"%s\" is named %s here", test.name, name);
    test.name = name;
    ARENA_PUSH(&draft->arena, &group->tests, test);
}

const char *draft_add_file(Draft *draft, const char *folder, DraftFile file) {
    const char *name = path_base(file.path), *dot = path_extension(name);
    const char *stem = safe_name(&draft->arena, (Str){name, strlen(name) - strlen(dot)}, "file");
    const char *ending = strcasecmp(dot, ".c++") == 0
                             ? "cpp"
                             : safe_name(&draft->arena, str_slice(str_of(dot), 0, 16), NULL);
    file.path =
        claim(draft, folder, stem, ending ? arena_printf(&draft->arena, ".%s", ending) : "");
    ARENA_PUSH(&draft->arena, &draft->files, file);
    return file.path;
}

size_t draft_test_count(const Draft *draft) {
    size_t count = 0;
    for (size_t i = 0; i < draft->groups.count; i++)
        count += draft->groups.items[i]->tests.count;
    return count;
}

static void drop_unanswered(Draft *draft, DraftTests *tests) {
    size_t kept = 0;
    for (size_t i = 0; i < tests->count; i++) {
        if (tests->items[i].answer || draft->checker.source || draft->interactor.source)
            tests->items[kept++] = tests->items[i];
        else
            draft_note(draft, "left out: the test %s has no expected output", tests->items[i].name);
    }
    tests->count = kept;
}

static void drop_unknown_needs(Draft *draft, DraftGroup *group, const Names *earlier) {
    size_t kept = 0;
    for (size_t i = 0; i < group->needs.count; i++) {
        if (names_have(earlier, group->needs.items[i]))
            group->needs.items[kept++] = group->needs.items[i];
        else
            draft_note(draft, "%s depends on %s, which is no earlier group: the link is left out",
                       group->name, group->needs.items[i]);
    }
    group->needs.count = kept;
}

/* Where a group states its points, equal weights say nothing. */
static void drop_even_weights(DraftGroup *group) {
    for (size_t i = 0; i < group->tests.count; i++)
        if (group->points < 0 || group->tests.items[i].weight != group->tests.items[0].weight)
            return;
    for (size_t i = 0; i < group->tests.count; i++)
        group->tests.items[i].weight = UNWEIGHTED;
}

void draft_finish(Draft *draft) {
    AUTO(names_free) Names earlier = {0};
    size_t kept = 0;
    for (size_t i = 0; i < draft->groups.count; i++) {
        DraftGroup *group = draft->groups.items[i];
        drop_unanswered(draft, &group->tests);
        drop_unknown_needs(draft, group, &earlier);
        drop_even_weights(group);
        if (group->tests.count) {
            draft->groups.items[kept++] = group;
            names_claim(&earlier, group->name, "");
        }
    }
    draft->groups.count = kept;
    if (kept == 1)
        draft->groups.items[0]->points = UNWEIGHTED;
    if (!kept)
        draft_note(draft, "it has no tests: add NAME.in and NAME.out to testdata/");
    if (draft->interactor.source && draft->checker.source) {
        draft_note(draft, "the interactor gives the verdict, so %s is not used",
                   draft->checker.source);
        draft->checker = (Arbiter){0};
    }
}

char *draft_test_stem(const DraftTest *test) {
    return test->weight < 0 ? xstrdup(test->name) : xasprintf("%s[%.0f]", test->name, test->weight);
}
