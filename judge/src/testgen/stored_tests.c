/* The pairs of files in the test data folder that no recipe makes, and the group of each. */
#include <fnmatch.h>

#include "base/file.h"
#include "config/test_folder.h"
#include "testgen/plan.h"
#include "testgen/validator.h"

/* What HUSTOJ gives a test whose name states no weight. */
enum { UNMARKED_WEIGHT = 10 };

typedef struct {
    const char *stem;
    const char *names[TEST_FILE_KINDS]; /* NULL if there is no such file */
    bool made;                          /* a recipe makes it, or once did */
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

/* Adds a pair with this one file. */
static void add_file(Shelf *shelf, const char *name) {
    Pair pair = {.stem = arena_copy(shelf->plan->arena, name, test_stem_length(name))};
    pair.names[test_file_kind(name)] = name;
    ARENA_PUSH(shelf->plan->arena, &shelf->pairs, pair);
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

static bool merge_pair(const Shelf *shelf, Pair *into, const Pair *other) {
    for (TestFileKind kind = 0; kind < TEST_FILE_KINDS; kind++) {
        if (into->names[kind] && other->names[kind])
            return fail_user(shelf->error, "%s holds both %s and %s; remove one",
                             shelf->plan->problem->testdata, into->names[kind], other->names[kind]);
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

static bool is_source(const Plan *plan, const char *home, const char *name) {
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
static void add_pairs_beside(Shelf *shelf) {
    const Plan *plan = shelf->plan;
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
        add_file(shelf, arena_printf(plan->arena, BESIDE "%s", name));
        add_file(shelf, arena_printf(plan->arena, BESIDE "%s", path_base(answer)));
    }
}

static bool list_pairs(Shelf *shelf) {
    const Problem *problem = shelf->plan->problem;
    AUTO_FREE char *own_file = problem->file ? path_within(problem->file, problem->testdata) : NULL;
    Words names;
    if (!test_files_list(shelf->plan->arena, problem->testdata, !problem->file || own_file, &names,
                         shelf->error))
        return false;
    for (size_t i = 0; i < names.count; i++)
        add_file(shelf, names.items[i]);
    add_pairs_beside(shelf);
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
    const char *open = strchr(path_base(stem), '[');
    const size_t digits = open ? strspn(open + 1, "0123456789") : 0;
    return digits && digits < 10 && open[digits + 1] == ']' ? strtod(open + 1, NULL) : -1;
}

static Pair *pair_of(const Shelf *shelf, const char *file) {
    AUTO_FREE char *stem = xstrndup(file, test_stem_length(file));
    return find_pair(shelf, stem);
}

static void mark_made(const Shelf *shelf, const char *file) {
    Pair *pair = file ? pair_of(shelf, file) : NULL;
    if (pair)
        pair->made = true;
}

/* Whether the pair has that file, just as `gen` wrote it. */
static bool is_as_written(const Plan *plan, const char *name) {
    const Listed *listed = name ? manifest_find(&plan->manifest, name) : NULL;
    AUTO_FREE char *path = listed ? path_join(plan->problem->testdata, name) : NULL;
    return listed && file_reads_as(path, listed->hash);
}

/* A test that is no longer made goes, unless the user has edited it. */
static bool sort_leftover(const Shelf *shelf, Pair *pair) {
    const Plan *plan = shelf->plan;
    const char *input = pair->names[TEST_FILE_IN], *answer = pair->names[TEST_FILE_OUT];
    const bool own_answer = is_as_written(plan, answer);
    if (input && !is_as_written(plan, input) && own_answer)
        return fail_user(shelf->error,
                         "%s/%s was edited, but the problem no longer makes its answer; check that "
                         "%s is right for it and rename both, or remove them",
                         plan->problem->testdata, input, answer);
    pair->made = own_answer || (!answer && is_as_written(plan, input));
    return true;
}

/* Where nothing makes tests, as in a bare folder, what `gen` once wrote is stored like the rest. */
static bool survey(Shelf *shelf) {
    const Plan *plan = shelf->plan;
    for (size_t i = 0; i < plan->tests.count; i++) {
        const char *source = plan->tests.items[i].sources[SIDE_INPUT];
        AUTO_FREE char *name = source ? path_within(source, plan->problem->testdata) : NULL;
        mark_made(shelf, plan->tests.items[i].files[SIDE_INPUT].name);
        mark_made(shelf, name);
    }
    for (size_t i = 0; plan->tests.count && i < plan->manifest.files.count; i++) {
        Pair *pair = pair_of(shelf, plan->manifest.files.items[i].name);
        if (pair && !pair->made && !sort_leftover(shelf, pair))
            return false;
    }
    shelf->usual_weight = 1;
    for (size_t i = 0; i < shelf->pairs.count; i++)
        if (marked_weight(shelf->pairs.items[i].stem) >= 0)
            shelf->usual_weight = UNMARKED_WEIGHT;
    return true;
}

static TestFile stored_file(const Plan *plan, const char *name) {
    const char *path = arena_take(plan->arena, path_of(plan->problem, name));
    return (TestFile){name, path, .path = path};
}

/* Contest tools keep the answer in `.ans` and a contestant's output in `.out`. */
static bool find_answer(const Shelf *shelf, const Pair *pair, TestFile *answer) {
    const Plan *plan = shelf->plan;
    const char *out = pair->names[TEST_FILE_OUT], *ans = pair->names[TEST_FILE_ANS];
    if (!out && !ans)
        return fail_user(shelf->error, "%s has no answer: add %s.out%s",
                         stored_file(plan, pair->names[TEST_FILE_IN]).path, pair->stem,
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
        .files = {stored_file(plan, pair->names[TEST_FILE_IN])},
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
    return pair->names[TEST_FILE_IN] && !pair->made && !pair->taken;
}

static bool take_named(const Shelf *shelf, size_t group, const Step *step) {
    Pair *named = find_pair(shelf, step->name);
    if (named && named->names[TEST_FILE_IN])
        return take(shelf, named, group, step);
    bool any = false;
    for (size_t i = 0; i < shelf->pairs.count; i++) {
        Pair *pair = &shelf->pairs.items[i];
        if (!is_free(pair) || (fnmatch(step->name, pair->stem, 0) != 0 &&
                               fnmatch(step->name, pair->names[TEST_FILE_IN], 0) != 0))
            continue;
        if (!take(shelf, pair, group, step))
            return false;
        any = true;
    }
    return any || fail_at(shelf->error, step->place, "no further test in %s is or matches `%s`",
                          shelf->plan->problem->testdata, step->name);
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
static size_t owning_group(const Shelf *shelf, const Pair *pair) {
    const Plan *plan = shelf->plan;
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

/* The group of a pair that no `stored` asks for. */
static size_t usual_group(const Shelf *shelf, const Pair *pair) {
    const Problem *problem = shelf->plan->problem;
    size_t group = named_group(problem, pair->stem);
    if (group == NO_GROUP)
        group = owning_group(shelf, pair);
    const Group *groups = problem->groups.items;
    for (size_t i = problem->groups.count; group == NO_GROUP && i-- > 0;)
        if (!has_steps(&groups[i]) && !owns_inputs(&groups[i]))
            group = i;
    for (size_t i = problem->groups.count; group == NO_GROUP && i-- > 0;)
        if (!owns_inputs(&groups[i]))
            group = i;
    return group != NO_GROUP ? group : problem->groups.count - 1;
}

static bool take_rest(const Shelf *shelf) {
    Plan *plan = shelf->plan;
    for (size_t i = 0; i < shelf->pairs.count; i++) {
        Pair *pair = &shelf->pairs.items[i];
        const char *answer =
            pair->names[pair->names[TEST_FILE_OUT] ? TEST_FILE_OUT : TEST_FILE_ANS];
        if (!pair->names[TEST_FILE_IN] && !pair->made && !streq(path_base(answer), "a.out"))
            print_warning("%s has no %s.in, so it is not judged", stored_file(plan, answer).path,
                          pair->stem);
        if (is_free(pair) && !take(shelf, pair, usual_group(shelf, pair), NULL))
            return false;
    }
    return true;
}

bool plan_stored(Plan *plan, Error *error) {
    Shelf shelf = {plan, .error = error};
    if (!list_pairs(&shelf) || !survey(&shelf))
        return false;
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
