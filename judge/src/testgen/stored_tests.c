#include "testgen/stored_tests.h"

#include <fnmatch.h>

#include "base/file.h"
#include "config/test_folder.h"
#include "testgen/validator.h"

/* What HUSTOJ gives a test whose name states no weight. */
enum { UNMARKED_WEIGHT = 10 };

typedef struct {
    const char *stem;
    const char *names[TEST_FILE_KINDS]; /* NULL if there is no such file */
    bool made;                          /* a recipe makes it, or once did */
    bool taken;
} FilePair;

typedef struct {
    TestPlan *plan;
    VEC(FilePair) pairs; /* in natural order */
    double usual_weight;
    Error *error;
} StoredTests;

static int compare_pairs(const void *a, const void *b) {
    return natural_compare(((const FilePair *)a)->stem, ((const FilePair *)b)->stem);
}

static FilePair *find_pair(const StoredTests *stored, const char *stem) {
    return stored->pairs.count ? bsearch(&(FilePair){.stem = stem}, stored->pairs.items,
                                         stored->pairs.count, sizeof(FilePair), compare_pairs)
                               : NULL;
}

/* Adds a pair with this one file. */
static void add_file(StoredTests *stored, const char *name) {
    FilePair pair = {.stem = arena_copy(stored->plan->arena, name, test_stem_length(name))};
    pair.names[test_file_kind(name)] = name;
    ARENA_PUSH(stored->plan->arena, &stored->pairs, pair);
}

/* The path of `file` from `folder`, on the heap; NULL if it lies elsewhere. */
static char *path_within(const char *file, const char *folder) {
    AUTO_FREE char *parent = path_folder(file);
    AUTO_FREE char *own = realpath(parent, NULL), *top = realpath(folder, NULL);
    if (!own || !top || !path_is_under(own, top))
        return NULL;
    const char *rest = own + strlen(top);
    return xasprintf("%s%s%s", rest + (*rest == '/'), *rest ? "/" : "", path_base(file));
}

static bool merge_pair(const StoredTests *stored, FilePair *into, const FilePair *other) {
    for (TestFileKind kind = 0; kind < TEST_FILE_KINDS; kind++) {
        if (into->names[kind] && other->names[kind])
            return fail_user(stored->error, "%s holds both %s and %s; remove one",
                             stored->plan->problem->testdata, into->names[kind],
                             other->names[kind]);
        if (other->names[kind])
            into->names[kind] = other->names[kind];
    }
    return true;
}

/* Starts the name of a file that lies beside the problem's file, and not in its `testdata`. */
#define BESIDE "../"

static char *path_of(const Problem *problem, const char *name) {
    if (!starts_with(name, BESIDE))
        return path_join(problem->testdata, name);
    AUTO_FREE char *home = path_folder(problem->testdata);
    return path_join(home, name + strlen(BESIDE));
}

static bool is_source(const TestPlan *plan, const char *home, const char *name) {
    for (size_t i = 0; i < plan->tests.count; i++) {
        const char *source = plan->tests.items[i].sources[SIDE_INPUT];
        AUTO_FREE char *within = source ? path_within(source, home) : NULL;
        if (within && streq(within, name))
            return true;
    }
    return false;
}

/* A bare folder that has come to make tests too keeps its own. The files of the problem's file I/O
 * are left from a trial run. */
static void add_pairs_beside(StoredTests *stored) {
    const TestPlan *plan = stored->plan;
    const Problem *problem = plan->problem;
    AUTO_FREE char *home = path_folder(problem->testdata);
    AUTO_FREE char *own_file = problem->file ? path_within(problem->file, home) : NULL;
    Words names = {0};
    Error absent;
    if (own_file && !strchr(own_file, '/') && streq(path_base(problem->testdata), "testdata"))
        folder_list(home, plan->arena, &names, &absent);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        if (name[0] == '.' || test_file_kind(name) != TEST_FILE_IN ||
            str_is(str_of(problem->input_file), name) || is_source(plan, home, name))
            continue;
        AUTO_FREE char *path = path_join(home, name);
        const char *answer = answer_beside(plan->arena, path);
        if (!answer)
            continue;
        add_file(stored, arena_printf(plan->arena, BESIDE "%s", name));
        add_file(stored, arena_printf(plan->arena, BESIDE "%s", path_base(answer)));
    }
}

static bool list_pairs(StoredTests *stored) {
    const Problem *problem = stored->plan->problem;
    AUTO_FREE char *own_file = problem->file ? path_within(problem->file, problem->testdata) : NULL;
    Words names;
    if (!test_files_list(stored->plan->arena, problem->testdata, !problem->file || own_file, &names,
                         stored->error))
        return false;
    for (size_t i = 0; i < names.count; i++)
        add_file(stored, names.items[i]);
    add_pairs_beside(stored);
    FilePair *pairs = stored->pairs.items;
    const size_t files = stored->pairs.count;
    if (files)
        qsort(pairs, files, sizeof *pairs, compare_pairs);
    stored->pairs.count = 0;
    for (size_t i = 0; i < files; i++) {
        FilePair *last = i ? &pairs[stored->pairs.count - 1] : NULL;
        if (!last || !streq(last->stem, pairs[i].stem))
            pairs[stored->pairs.count++] = pairs[i];
        else if (!merge_pair(stored, last, &pairs[i]))
            return false;
    }
    return true;
}

/* The 30 of `name[30]`, or -1. */
static double marked_weight(const char *stem) {
    const char *open = strchr(path_base(stem), '[');
    const size_t digits = open ? strspn(open + 1, "0123456789") : 0;
    return digits && digits < 10 && open[digits + 1] == ']' ? strtod(open + 1, NULL) : -1;
}

static FilePair *pair_of(const StoredTests *stored, const char *file) {
    AUTO_FREE char *stem = xstrndup(file, test_stem_length(file));
    return find_pair(stored, stem);
}

static void mark_made(const StoredTests *stored, const char *file) {
    FilePair *pair = file ? pair_of(stored, file) : NULL;
    if (pair)
        pair->made = true;
}

/* Whether the pair has that file, just as `gen` wrote it. */
static bool is_as_written(const TestPlan *plan, const char *name) {
    const ManifestEntry *listed = name ? manifest_find(&plan->manifest, name) : NULL;
    AUTO_FREE char *path = listed ? path_join(plan->problem->testdata, name) : NULL;
    return listed && file_reads_as(path, listed->hash);
}

/* A test that is no longer made goes, unless the user has edited it. */
static bool sort_leftover(const StoredTests *stored, FilePair *pair) {
    const TestPlan *plan = stored->plan;
    const char *input = pair->names[TEST_FILE_IN], *answer = pair->names[TEST_FILE_OUT];
    const bool own_answer = is_as_written(plan, answer);
    if (input && !is_as_written(plan, input) && own_answer)
        return fail_user(stored->error,
                         "%s/%s was edited, but the problem no longer makes its answer; check that "
                         "%s is right for it and rename both, or remove them",
                         plan->problem->testdata, input, answer);
    pair->made = own_answer || (!answer && is_as_written(plan, input));
    return true;
}

/* Where nothing makes tests, as in a bare folder, what `gen` once wrote is stored like the rest. */
static bool mark_made_pairs(StoredTests *stored) {
    const TestPlan *plan = stored->plan;
    for (size_t i = 0; i < plan->tests.count; i++) {
        const char *source = plan->tests.items[i].sources[SIDE_INPUT];
        AUTO_FREE char *name = source ? path_within(source, plan->problem->testdata) : NULL;
        mark_made(stored, plan->tests.items[i].files[SIDE_INPUT].name);
        mark_made(stored, name);
    }
    for (size_t i = 0; plan->tests.count && i < plan->manifest.files.count; i++) {
        FilePair *pair = pair_of(stored, plan->manifest.files.items[i].name);
        if (pair && !pair->made && !sort_leftover(stored, pair))
            return false;
    }
    stored->usual_weight = 1;
    for (size_t i = 0; i < stored->pairs.count; i++)
        if (marked_weight(stored->pairs.items[i].stem) >= 0)
            stored->usual_weight = UNMARKED_WEIGHT;
    return true;
}

static TestFile stored_file(const TestPlan *plan, const char *name) {
    const char *path = arena_take(plan->arena, path_of(plan->problem, name));
    return (TestFile){name, path, .path = path};
}

/* Contest tools keep the answer in `.ans` and a contestant's output in `.out`. */
static bool find_answer(const StoredTests *stored, const FilePair *pair, TestFile *answer) {
    const TestPlan *plan = stored->plan;
    const char *out = pair->names[TEST_FILE_OUT], *ans = pair->names[TEST_FILE_ANS];
    if (!out && !ans)
        return fail_user(stored->error,
                         plan->problem->reference
                             ? N_("%s has no answer: add %s.out, or list it under `files`")
                             : N_("%s has no answer: add %s.out"),
                         stored_file(plan, pair->names[TEST_FILE_IN]).path, pair->stem);
    *answer = stored_file(plan, out ? out : ans);
    Hash hash;
    return !out || !ans ||
           (hash_file(answer->path, &hash, stored->error) &&
            (file_matches(stored_file(plan, ans).path, hash) ||
             fail_user(stored->error, "%s and %s differ; remove the one that is not the answer",
                       answer->path, ans)));
}

/* `step` may be NULL. A pair that several groups name is a test of each. */
static bool take(const StoredTests *stored, FilePair *pair, size_t group, const Step *step) {
    TestPlan *plan = stored->plan;
    const Group *own = &plan->problem->groups.items[group];
    const double marked = marked_weight(pair->stem);
    PlannedTest test = {
        .name =
            pair->taken ? arena_printf(plan->arena, "%s@%s", pair->stem, own->name) : pair->stem,
        .group = group,
        .weight = stated_weight(own, step, marked >= 0 ? marked : stored->usual_weight),
        .place = step ? (size_t)(step - own->recipe->steps.items) : SIZE_MAX,
        .files = {stored_file(plan, pair->names[TEST_FILE_IN])},
    };
    if (own->recipe)
        test.settings = step ? step->settings : own->recipe->settings;
    pair->taken = true;
    if (!find_answer(stored, pair, &test.files[SIDE_ANSWER]))
        return false;
    ARENA_PUSH(plan->arena, &plan->tests, test);
    return true;
}

static bool is_free(const FilePair *pair) {
    return pair->names[TEST_FILE_IN] && !pair->made && !pair->taken;
}

static bool take_named(const StoredTests *stored, size_t group, const Step *step) {
    FilePair *named = find_pair(stored, step->name);
    if (named && named->names[TEST_FILE_IN])
        return take(stored, named, group, step);
    bool any = false;
    for (size_t i = 0; i < stored->pairs.count; i++) {
        FilePair *pair = &stored->pairs.items[i];
        if (!is_free(pair) || (fnmatch(step->name, pair->stem, 0) != 0 &&
                               fnmatch(step->name, pair->names[TEST_FILE_IN], 0) != 0))
            continue;
        if (!take(stored, pair, group, step))
            return false;
        any = true;
    }
    return any || fail_at(stored->error, step->place, "no further test in %s is or matches `%s`",
                          stored->plan->problem->testdata, step->name);
}

static bool has_steps(const Group *group) {
    return group->recipe && group->recipe->steps.count;
}

static bool owns_inputs(const Group *group) {
    return group->recipe && group->recipe->owns;
}

/* The group that the stem or its folder is named after, else NO_GROUP. */
static size_t named_group(const Problem *problem, const char *stem) {
    size_t named = NO_GROUP, longest = 0;
    for (size_t i = 0; i < problem->groups.count; i++) {
        const char *name = problem->groups.items[i].name;
        const size_t length = strlen(name);
        if (length > longest && starts_with(stem, name) && strchr("-_.[/", stem[length])) {
            named = i;
            longest = length;
        }
    }
    return named;
}

/* A file that cannot be read or is not valid has no owner; its fault is reported later. */
static size_t owning_group(const StoredTests *stored, const FilePair *pair) {
    const TestPlan *plan = stored->plan;
    const char *name = pair->names[TEST_FILE_OUT] ?: pair->names[TEST_FILE_ANS];
    bool any = false;
    for (size_t i = 0; i < plan->problem->groups.count; i++)
        any |= owns_inputs(&plan->problem->groups.items[i]);
    AUTO(buf_free) Buf input = {0}, answer = {0};
    Error ignored;
    size_t group;
    return any && name &&
                   read_as_plain(stored_file(plan, pair->names[TEST_FILE_IN]).path, &input,
                                 &ignored) &&
                   read_as_plain(stored_file(plan, name).path, &answer, &ignored) &&
                   input_owner(plan->problem, buf_str(&input), buf_str(&answer), &group, &ignored)
               ? group
               : NO_GROUP;
}

/* Whether a test that nothing places would count for nothing in the group. One that is worth
 * nothing and has no other tests is there to hold such tests. */
static bool wastes_test(const StoredTests *stored, size_t index) {
    const Problem *problem = stored->plan->problem;
    const Group *group = &problem->groups.items[index];
    if (group->points != 0 && stated_weight(group, NULL, 1) > 0)
        return false;
    bool has_tests = has_steps(group);
    for (size_t i = 0; i < stored->pairs.count && !has_tests; i++)
        has_tests = named_group(problem, stored->pairs.items[i].stem) == index;
    return has_tests;
}

/* The group for the tests that nothing places. Such a test may be a secret, so it is rather hidden.
 */
static size_t default_group(const StoredTests *stored) {
    const Problem *problem = stored->plan->problem;
    size_t chosen = 0;
    int best = 0;
    for (size_t i = 0; i < problem->groups.count; i++) {
        const Group *group = &problem->groups.items[i];
        const int rank = 8 * !owns_inputs(group) + 4 * !wastes_test(stored, i) +
                         2 * !has_steps(group) + group->hidden;
        if (rank >= best) {
            chosen = i;
            best = rank;
        }
    }
    return chosen;
}

/* For a pair that no `stored` asks for. */
static bool take_unasked(const StoredTests *stored, FilePair *pair, size_t otherwise, bool wasted) {
    const Problem *problem = stored->plan->problem;
    size_t group = named_group(problem, pair->stem);
    if (group == NO_GROUP)
        group = owning_group(stored, pair);
    if (group == NO_GROUP && wasted)
        return fail_user(stored->error,
                         "%s fits no group that has points; list it under a group's `stored`",
                         stored_file(stored->plan, pair->names[TEST_FILE_IN]).path);
    return take(stored, pair, group == NO_GROUP ? otherwise : group, NULL);
}

static bool take_rest(const StoredTests *stored) {
    TestPlan *plan = stored->plan;
    const size_t otherwise = default_group(stored);
    const bool wasted =
        plan->problem->rules.scoring == SCORE_PARTIAL && wastes_test(stored, otherwise);
    for (size_t i = 0; i < stored->pairs.count; i++) {
        FilePair *pair = &stored->pairs.items[i];
        const char *answer =
            pair->names[pair->names[TEST_FILE_OUT] ? TEST_FILE_OUT : TEST_FILE_ANS];
        if (!pair->names[TEST_FILE_IN] && !pair->made && !streq(path_base(answer), "a.out"))
            print_warning("%s has no %s.in, so it is not judged", stored_file(plan, answer).path,
                          pair->stem);
        if (is_free(pair) && !take_unasked(stored, pair, otherwise, wasted))
            return false;
    }
    return true;
}

bool plan_stored(TestPlan *plan, Error *error) {
    StoredTests stored = {plan, .error = error};
    if (!list_pairs(&stored) || !mark_made_pairs(&stored))
        return false;
    for (size_t group = 0; group < plan->problem->groups.count; group++) {
        const Recipe *recipe = plan->problem->groups.items[group].recipe;
        for (size_t i = 0; recipe && i < recipe->steps.count; i++) {
            const Step *step = &recipe->steps.items[i];
            if (step->kind == STEP_STORED && !take_named(&stored, group, step))
                return false;
        }
    }
    return take_rest(&stored);
}
