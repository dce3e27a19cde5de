/* The pairs of files in the test data folder that no recipe makes, and the group of each. */
#include <fnmatch.h>
#include <strings.h>

#include "base/file.h"
#include "testgen/admit.h"
#include "testgen/plan.h"

/* What HUSTOJ gives a test whose name states no weight. */
enum { UNMARKED_WEIGHT = 10 };

typedef enum { KIND_IN, KIND_OUT, KIND_ANS, KINDS } Kind;

typedef struct {
    const char *stem;
    const char *names[KINDS]; /* NULL if there is no such file */
    bool made;                /* a recipe makes it, or once did */
    bool taken;
} Pair;

typedef struct {
    Plan *plan;
    VEC(Pair) pairs; /* in natural order */
    double usual_weight;
    Error *error;
} Shelf;

static int compare_pairs(const void *a, const void *b) {
    return natural_compare(((const Pair *)a)->stem, ((const Pair *)b)->stem);
}

static Pair *find_pair(const Shelf *shelf, const char *stem) {
    return shelf->pairs.count ? bsearch(&(Pair){.stem = stem}, shelf->pairs.items,
                                        shelf->pairs.count, sizeof(Pair), compare_pairs)
                              : NULL;
}

/* Adds a pair with this one file, if it is a test's. */
static void add_file(Shelf *shelf, const char *name) {
    static const char *const extensions[KINDS] = {".in", ".out", ".ans"};
    const char *extension = path_extension(name);
    for (Kind kind = 0; kind < KINDS && name[0] != '.'; kind++) {
        if (strcasecmp(extension, extensions[kind]) != 0)
            continue;
        Pair pair = {.stem = arena_copy(shelf->plan->arena, name, (size_t)(extension - name))};
        pair.names[kind] = name;
        ARENA_PUSH(shelf->plan->arena, &shelf->pairs, pair);
    }
}

static bool merge_pair(const Shelf *shelf, Pair *into, const Pair *other) {
    for (Kind kind = 0; kind < KINDS; kind++) {
        if (into->names[kind] && other->names[kind])
            return fail_user(shelf->error, "%s holds both %s and %s; remove one",
                             shelf->plan->problem->testdata, into->names[kind], other->names[kind]);
        if (other->names[kind])
            into->names[kind] = other->names[kind];
    }
    return true;
}

static bool list_pairs(Shelf *shelf) {
    const char *folder = shelf->plan->problem->testdata;
    Words names = {0};
    if (is_folder(folder) && !folder_list(folder, shelf->plan->arena, &names, shelf->error))
        return false;
    for (size_t i = 0; i < names.count; i++)
        add_file(shelf, names.items[i]);
    Pair *pairs = shelf->pairs.items;
    const size_t files = shelf->pairs.count;
    if (files)
        qsort(pairs, files, sizeof *pairs, compare_pairs);
    shelf->pairs.count = 0;
    for (size_t i = 0; i < files; i++) {
        Pair *last = i ? &pairs[shelf->pairs.count - 1] : NULL;
        if (!last || !streq(last->stem, pairs[i].stem))
            pairs[shelf->pairs.count++] = pairs[i];
        else if (!merge_pair(shelf, last, &pairs[i]))
            return false;
    }
    return true;
}

/* The 30 of `name[30]`, or -1. */
static double marked_weight(const char *stem) {
    const char *open = strchr(stem, '[');
    const size_t digits = open ? strspn(open + 1, "0123456789") : 0;
    return digits && digits < 10 && open[digits + 1] == ']' ? strtod(open + 1, NULL) : -1;
}

static bool is_same_folder(const char *file, const char *folder) {
    AUTO_FREE char *own = path_folder(file);
    AUTO_FREE char *a = realpath(own, NULL), *b = realpath(folder, NULL);
    return a && b && streq(a, b);
}

static void mark_made(const Shelf *shelf, const char *file) {
    AUTO_FREE char *stem = xstrndup(file, strlen(file) - strlen(path_extension(file)));
    Pair *pair = find_pair(shelf, stem);
    if (pair)
        pair->made = true;
}

/* Where nothing makes tests, as in a bare folder, what `gen` once wrote is stored like the rest. */
static void survey(Shelf *shelf) {
    const Plan *plan = shelf->plan;
    for (size_t i = 0; i < plan->tests.count; i++) {
        const char *source = plan->tests.items[i].sources[SIDE_INPUT];
        mark_made(shelf, plan->tests.items[i].files[SIDE_INPUT].name);
        if (source && is_same_folder(source, plan->problem->testdata))
            mark_made(shelf, path_base(source));
    }
    for (size_t i = 0; plan->tests.count && i < plan->manifest.files.count; i++)
        mark_made(shelf, plan->manifest.files.items[i].name);
    shelf->usual_weight = 1;
    for (size_t i = 0; i < shelf->pairs.count; i++)
        if (marked_weight(shelf->pairs.items[i].stem) >= 0)
            shelf->usual_weight = UNMARKED_WEIGHT;
}

static TestFile stored_file(const Plan *plan, const char *name) {
    const char *path = arena_take(plan->arena, path_join(plan->problem->testdata, name));
    return (TestFile){name, path, .path = path};
}

/* Contest tools keep the answer in `.ans` and a contestant's output in `.out`. */
static bool find_answer(const Shelf *shelf, const Pair *pair, TestFile *answer) {
    const Plan *plan = shelf->plan;
    const char *out = pair->names[KIND_OUT], *ans = pair->names[KIND_ANS];
    if (!out && !ans)
        return fail_user(shelf->error, "%s has no answer: add %s.out%s",
                         stored_file(plan, pair->names[KIND_IN]).path, pair->stem,
                         plan->problem->reference ? ", or list it under `files`" : "");
    *answer = stored_file(plan, out ? out : ans);
    Hash hash;
    return !out || !ans ||
           (hash_file(answer->path, &hash, shelf->error) &&
            (file_matches(stored_file(plan, ans).path, hash) ||
             fail_user(shelf->error, "%s and %s differ; remove the one that is not the answer",
                       answer->path, ans)));
}

/* `step` may be NULL. A pair that several groups name is a test of each. */
static bool take(const Shelf *shelf, Pair *pair, size_t group, const Step *step) {
    Plan *plan = shelf->plan;
    const Group *own = &plan->problem->groups.items[group];
    const double marked = marked_weight(pair->stem);
    Planned test = {
        .name =
            pair->taken ? arena_printf(plan->arena, "%s@%s", pair->stem, own->name) : pair->stem,
        .group = group,
        .weight = stated_weight(own, step, marked >= 0 ? marked : shelf->usual_weight),
        .place = step ? (size_t)(step - own->recipe->steps.items) : SIZE_MAX,
        .files = {stored_file(plan, pair->names[KIND_IN])},
    };
    if (own->recipe)
        test.settings = step ? step->settings : own->recipe->settings;
    pair->taken = true;
    if (!find_answer(shelf, pair, &test.files[SIDE_ANSWER]))
        return false;
    ARENA_PUSH(plan->arena, &plan->tests, test);
    return true;
}

static bool is_free(const Pair *pair) {
    return pair->names[KIND_IN] && !pair->made && !pair->taken;
}

static bool take_named(const Shelf *shelf, size_t group, const Step *step) {
    Pair *named = find_pair(shelf, step->name);
    if (named && named->names[KIND_IN])
        return take(shelf, named, group, step);
    bool any = false;
    for (size_t i = 0; i < shelf->pairs.count; i++) {
        Pair *pair = &shelf->pairs.items[i];
        if (!is_free(pair) || (fnmatch(step->name, pair->stem, 0) != 0 &&
                               fnmatch(step->name, pair->names[KIND_IN], 0) != 0))
            continue;
        if (!take(shelf, pair, group, step))
            return false;
        any = true;
    }
    return any || fail_at(shelf->error, step->place, "no further test in %s is or matches `%s`",
                          shelf->plan->problem->testdata, step->name);
}

/* The group of a pair that no `stored` asks for, or NO_GROUP. */
static size_t usual_group(const Problem *problem, const char *stem) {
    size_t last = problem->reference ? NO_GROUP : problem->groups.count - 1;
    size_t named = NO_GROUP, longest = 0;
    for (size_t i = 0; i < problem->groups.count; i++) {
        const Group *group = &problem->groups.items[i];
        const size_t length = strlen(group->name);
        if (group->recipe && group->recipe->steps.count)
            continue;
        last = i;
        if (length > longest && starts_with(stem, group->name) && strchr("-_.[", stem[length])) {
            named = i;
            longest = length;
        }
    }
    return named != NO_GROUP ? named : last;
}

static bool take_rest(const Shelf *shelf) {
    Plan *plan = shelf->plan;
    for (size_t i = 0; i < shelf->pairs.count; i++) {
        Pair *pair = &shelf->pairs.items[i];
        const char *answer = pair->names[pair->names[KIND_OUT] ? KIND_OUT : KIND_ANS];
        if (!pair->names[KIND_IN] && !pair->made && !streq(answer, "a.out"))
            print_warning("%s has no %s.in, so it is not judged", stored_file(plan, answer).path,
                          pair->stem);
        if (!is_free(pair))
            continue;
        const size_t group = usual_group(plan->problem, pair->stem);
        if (group == NO_GROUP)
            ARENA_PUSH(plan->arena, &plan->unclaimed, stored_file(plan, pair->names[KIND_IN]).path);
        else if (!take(shelf, pair, group, NULL))
            return false;
    }
    return true;
}

bool plan_stored(Plan *plan, Error *error) {
    Shelf shelf = {plan, .error = error};
    if (!list_pairs(&shelf))
        return false;
    survey(&shelf);
    for (size_t group = 0; group < plan->problem->groups.count; group++) {
        const Recipe *recipe = plan->problem->groups.items[group].recipe;
        for (size_t i = 0; recipe && i < recipe->steps.count; i++) {
            const Step *step = &recipe->steps.items[i];
            if (step->kind == STEP_STORED && !take_named(&shelf, group, step))
                return false;
        }
    }
    return take_rest(&shelf);
}
