/* The test data of a Kattis package: data/sample, and data/secret with its groups. */
#include "base/path.h"
#include "formats/kattis/kattis.h"

enum { FULL_SCORE = 100 };

/* What a folder's YAML file says, over what it inherits. */
typedef struct {
    Words arguments; /* for the output validator */
    Words needs;     /* groups that must pass first */
    const Yaml *own;
    /* The rest is of the legacy format. */
    double accept_score; /* of each test */
    const char *flags;   /* of the grader, which joins the results of the folder's members */
    bool breaks;         /* a member that fails is the last to be judged */
} Settings;

/* The drafts between the two versions kept these keys under `scoring`, with other names. */
static const Yaml *scoring_key(const Yaml *own, const char *key, const char *draft_key) {
    return yaml_get(own, key) ?: yaml_get(yaml_get(own, "scoring"), draft_key);
}

static bool read_needs(Arena *arena, Settings *settings, Error *error) {
    Words own = {0}, needs = {0};
    if (!yaml_words(arena, scoring_key(settings->own, "require_pass", "require_pass"), &own, error))
        return false;
    words_append(arena, &needs, settings->needs);
    for (size_t i = 0; i < own.count; i++)
        ARENA_PUSH(arena, &needs,
                   streq(own.items[i], "sample") ? "samples" : path_base(own.items[i]));
    settings->needs = needs;
    return true;
}

/* The keys that a folder's YAML file and a test's own have in common. `own` may be NULL. */
static bool read_arguments(Kattis *kattis, const Yaml *own, Words *arguments, Error *error) {
    const Yaml *node =
        yaml_get(own, "output_validator_args") ?: yaml_get(own, "output_validator_flags");
    if (yaml_get(node, "flags"))
        node = yaml_get(node, "flags");
    kattis->input_arguments |=
        yaml_get(own, "input_validator_args") || yaml_get(own, "input_validator_flags");
    if (yaml_get(own, "args") && yaml_get(own, "args")->count)
        return fail_at(error, own->place, "programs get arguments, which this judge does not give");
    if (node)
        *arguments = (Words){0};
    return yaml_words(&kattis->incoming->arena, node, arguments, error);
}

static bool read_folder_yaml(const Kattis *kattis, Package folder, const Yaml **own, Error *error) {
    const char *name =
        package_find(folder, "test_group.yaml") ? "test_group.yaml" : "testdata.yaml";
    return package_yaml(&kattis->incoming->arena, folder, name, kattis->constants, own, error);
}

static bool has_flag(Settings settings, const char *flag) {
    return str_among(str_of(flag), settings.flags);
}

static bool validator_scores(const Kattis *kattis) {
    const Yaml *validation = yaml_get(kattis->about, "validation");
    return validation && strstr(validation->text, "score");
}

/* The oldest packages keep these keys in problem.yaml, where they hold for every folder. */
static const Yaml *grading_key(const Kattis *kattis, const Yaml *own, const char *key) {
    return yaml_get(yaml_get(kattis->about, "grading"), key) ?: yaml_get(own, key);
}

static bool read_settings(Kattis *kattis, Package folder, Settings *settings, Error *error) {
    Arena *arena = &kattis->incoming->arena;
    if (!read_folder_yaml(kattis, folder, &settings->own, error) ||
        !read_arguments(kattis, settings->own, &settings->arguments, error))
        return false;
    const Yaml *own = settings->own;
    const Yaml *grader = yaml_get(own, "grader_flags"), *grading = yaml_get(own, "grading");
    const Yaml *on_reject = grading_key(kattis, own, "on_reject");
    const Yaml *reject_score = grading_key(kattis, own, "reject_score");
    if (grader)
        settings->flags = grader->text;
    if (on_reject)
        settings->breaks = str_among(str_of(on_reject->text), "break first_error");
    if (kattis->scoring && reject_score && strtod(reject_score->text, NULL) != 0)
        return fail_at(error, reject_score->place,
                       "a failed test earns nothing here; remove `reject_score`");
    if (kattis->scoring && grader && has_flag(*settings, "max"))
        return fail_at(error, grader->place,
                       "`max` scores a group by its best test, which this judge does not; write "
                       "`min`, `sum` or `avg`");
    if (kattis->scoring && grading && streq(grading->text, "custom"))
        return fail_at(error, grading->place,
                       "a custom grader gives the scores, and this judge runs none; remove this "
                       "line to have them added up");
    return read_needs(arena, settings, error) &&
           yaml_number(grading_key(kattis, own, "accept_score"), 0, 1e9, &settings->accept_score,
                       error);
}

static bool states_scores(const Yaml *own) {
    return yaml_get(own, "accept_score") || yaml_get(own, "grader_flags") ||
           scoring_key(own, "max_score", "score") ||
           scoring_key(own, "score_aggregation", "aggregation");
}

/* Each subfolder on the way to the test, and its own file, may change the `arguments`. */
static bool read_test_arguments(Kattis *kattis, Package folder, const char *stem, Words *arguments,
                                Error *error) {
    const Yaml *own;
    for (const char *slash = stem; (slash = strchr(slash, '/')); slash++) {
        AUTO_FREE char *inner = xstrndup(stem, (size_t)(slash - stem));
        if (!read_folder_yaml(kattis, package_under(folder, inner), &own, error) ||
            !read_arguments(kattis, own, arguments, error))
            return false;
        if (kattis->scoring && states_scores(own))
            return fail_at(error, own->place,
                           "a group inside a group has its own scores, which this judge does not "
                           "have; move it to data/secret");
    }
    AUTO_FREE char *name = xasprintf("%s.yaml", stem);
    return package_yaml(&kattis->incoming->arena, folder, name, kattis->constants, &own, error) &&
           read_arguments(kattis, own, arguments, error);
}

/* Takes every test under the folder, in the format's order, which is that of the list. */
static bool add_tests(Kattis *kattis, Package folder, bool deep, const char *prefix,
                      Words inherited, ImportGroup *group, Error *error) {
    ImportProblem *incoming = kattis->incoming;
    for (size_t i = 0; i < folder.count; i++) {
        const char *input = package_name(folder, i);
        if (strstr(input, ".files/"))
            return fail_user(error,
                             "programs are given files besides their input, such as %s, which this "
                             "judge does not do",
                             input);
        if (!ends_with(input, ".in") || !folder.files[i].path || (!deep && strchr(input, '/')))
            continue;
        AUTO_FREE char *stem = xstrndup(input, strlen(input) - strlen(".in"));
        AUTO_FREE char *answer = xasprintf("%s.ans", stem), *name = xasprintf("%s%s", prefix, stem);
        Words *arguments = ARENA_NEW(&incoming->arena, Words, 1);
        *arguments = inherited;
        if (!read_test_arguments(kattis, folder, stem, arguments, error))
            return false;
        import_add_test(incoming, group,
                        (ImportTest){safe_name(&incoming->arena, str_of(name), "test"),
                                     package_take(folder, input), package_take(folder, answer),
                                     UNWEIGHTED, .settings = {.checker_arguments = arguments}});
    }
    return true;
}

/* A legacy validator's score stands in place of `accept_score`. The group's `range` bounds one
 * test's score too, unless several are added. */
static bool scale_by_range(Settings settings, bool adds, ImportGroup *group, Error *error) {
    const Yaml *range = yaml_get(settings.own, "range");
    const char *top = range ? strrchr(range->text, ' ') : NULL;
    group->points = top ? strtod(top, NULL) : 0;
    if (!(group->points > 0 && group->points <= 1e6) || (adds && group->tests.count > 1))
        return fail_user(
            error,
            "its output validator gives scores, and the group %s does not say the most that one "
            "test can earn; give it a `range`, with `grader_flags: min` or `avg`",
            group->name);
    for (size_t i = 0; i < group->tests.count; i++)
        group->tests.items[i].settings.full_points = group->points;
    return true;
}

static bool has_grader(const Kattis *kattis) {
    return kattis->scoring && kattis->legacy && !kattis->states_maxima;
}

static bool fail_break(const char *folder, Error *error) {
    return fail_user(error,
                     "the group %s stops at its first failure and scores what came before, which "
                     "this judge does not; write `on_reject: continue` in its testdata.yaml",
                     folder);
}

/* As the legacy format's grader does. A mean over data/secret differs from the sum by a factor,
 * which scaling to 100 removes. */
static bool grade_group(const Kattis *kattis, Settings settings, bool is_secret, ImportGroup *group,
                        Error *error) {
    group->all_or_nothing = has_flag(settings, "min");
    const bool adds = !group->all_or_nothing && (!has_flag(settings, "avg") || is_secret);
    group->points = settings.accept_score * (adds ? (double)group->tests.count : 1);
    const bool earns = group->points > 0 || validator_scores(kattis);
    if (earns && settings.breaks && !group->all_or_nothing && group->tests.count > 1)
        return fail_break(group->name, error);
    return !group->tests.count || !validator_scores(kattis) ||
           scale_by_range(settings, adds, group, error);
}

static bool score_group(Kattis *kattis, Settings settings, bool is_secret, ImportGroup *group,
                        Error *error) {
    const Yaml *score = scoring_key(settings.own, "max_score", "score");
    const Yaml *aggregation = scoring_key(settings.own, "score_aggregation", "aggregation");
    kattis->states_maxima |= score || aggregation;
    if (has_grader(kattis) || yaml_get(settings.own, "accept_score"))
        return grade_group(kattis, settings, is_secret, group, error);
    group->all_or_nothing = aggregation ? !streq(aggregation->text, "sum") : !is_secret;
    group->points = is_secret ? FULL_SCORE : UNWEIGHTED;
    words_append(&kattis->incoming->arena, &group->needs, settings.needs);
    return (score && streq(score->text, "unbounded")) ||
           yaml_number(score, 0, 1e9, &group->points, error);
}

/* `name` is the folder's; NULL for data/secret itself, whose subfolders are read apart. */
static bool read_group(Kattis *kattis, Package folder, const char *name, Settings settings,
                       Error *error) {
    ImportGroup *group = import_add_group(kattis->incoming, name ? name : "secret");
    AUTO_FREE char *prefix = name ? xasprintf("%s-", group->name) : xstrdup("");
    return add_tests(kattis, folder, name != NULL, prefix, settings.arguments, group, error) &&
           (!kattis->scoring || score_group(kattis, settings, !name, group, error));
}

/* Whether Kattis may accept the folder although this judge fails one of its tests. */
static bool forgives(const Kattis *kattis, Settings settings) {
    return validator_scores(kattis) || has_flag(settings, "always_accept") ||
           has_flag(settings, "accept_if_any_accepted");
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* `settings` are the folder's own. Under `break`, each group needs the one before it. */
static bool read_secret(Kattis *kattis, Package secret, Settings settings, Error *error) {
    ImportProblem *incoming = kattis->incoming;
    if (!read_group(kattis, secret, NULL, settings, error))
        return false;
    ImportGroup *loose = incoming->groups.items[1];
    const ImportGroup *last = NULL;
    bool can_chain = !loose->tests.count;
    const Words names = package_folders(&incoming->arena, secret);
    if (names.count)
        qsort(names.items, names.count, sizeof *names.items, compare_names);
    for (size_t i = 0; i < names.count; i++) {
        const Package folder = package_under(secret, names.items[i]);
        Settings inner = settings;
        if (ends_with(names.items[i], ".files"))
            continue;
        if (!read_settings(kattis, folder, &inner, error))
            return false;
        /* Since 2025-09, a folder without settings only sorts the secret tests. */
        if (!kattis->legacy && !inner.own) {
            AUTO_FREE char *prefix = xasprintf("%s-", names.items[i]);
            if (!add_tests(kattis, folder, true, prefix, settings.arguments, loose, error))
                return false;
            continue;
        }
        if (!read_group(kattis, folder, names.items[i], inner, error))
            return false;
        ImportGroup *group = incoming->groups.items[incoming->groups.count - 1];
        if (!has_grader(kattis) || !settings.breaks || !group->tests.count)
            continue;
        if (!can_chain || (last && has_flag(settings, "avg")))
            return fail_break("secret", error);
        if (last)
            ARENA_PUSH(&incoming->arena, &group->needs, last->name);
        last = group;
        can_chain = !forgives(kattis, inner);
    }
    const size_t parts = incoming->groups.count - 2 + (loose->tests.count > 0);
    return !loose->all_or_nothing || parts < 2 ||
           fail_user(error, "data/secret scores as its worst group, which this judge does not; "
                            "have its groups added, with `sum`");
}

/* To the legacy format's grader, the samples are one more group of data/. */
static bool grade_samples(const Kattis *kattis, Settings of_data, Settings of_sample,
                          Settings of_secret, Error *error) {
    ImportProblem *incoming = kattis->incoming;
    ImportGroup *samples = incoming->groups.items[0];
    if (of_data.breaks && forgives(kattis, of_sample))
        return fail_break("data", error);
    for (size_t i = 1; of_data.breaks && i < incoming->groups.count; i++)
        ARENA_PUSH(&incoming->arena, &incoming->groups.items[i]->needs, samples->name);
    if (has_flag(of_data, "ignore_sample"))
        return true;
    if (has_flag(of_data, "min") || (has_flag(of_secret, "avg") && of_sample.accept_score > 0))
        return fail_user(error, "its samples count in a way that this judge does not have; write "
                                "`grader_flags: ignore_sample` in data/testdata.yaml");
    return of_sample.accept_score == 0 || grade_group(kattis, of_sample, false, samples, error);
}

bool read_kattis_tests(Kattis *kattis, Error *error) {
    const Package data = package_under(kattis->package, "data");
    const Package sample = package_under(data, "sample"), secret = package_under(data, "secret");
    Settings of_data = {.accept_score = 1, .flags = "", .breaks = kattis->legacy};
    if (!read_settings(kattis, data, &of_data, error))
        return false;
    Settings of_sample = of_data, of_secret = of_data;
    ImportGroup *samples = import_add_samples(kattis->incoming);
    samples->points = kattis->scoring ? 0 : UNWEIGHTED;
    return read_settings(kattis, sample, &of_sample, error) &&
           add_tests(kattis, sample, true, "sample-", of_sample.arguments, samples, error) &&
           read_settings(kattis, secret, &of_secret, error) &&
           read_secret(kattis, secret, of_secret, error) &&
           (!has_grader(kattis) || !samples->tests.count ||
            grade_samples(kattis, of_data, of_sample, of_secret, error));
}
