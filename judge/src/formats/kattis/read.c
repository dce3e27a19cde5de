/* A Kattis problem package, in the legacy format or that of 2025-09. */
#include "base/path.h"
#include "base/units.h"
#include "config/expected.h"
#include "formats/comparison.h"
#include "formats/import_code.h"
#include "formats/kattis/kattis.h"
#include "formats/readers.h"

bool is_kattis(Package package) {
    static const char *const folders[] = {"data/secret", "data/sample", "statement",
                                          "problem_statement"};
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        if (package_under(package, folders[i]).count &&
            (i == 0 || package_find(package, "problem.yaml") ||
             package_find(package, "domjudge-problem.ini")))
            return true;
    return false;
}

/* Whether a text, or a list of texts, has the word. */
static bool mentions(const Yaml *node, const char *word) {
    for (size_t i = 0; node && node->kind == YAML_LIST && i < node->count; i++)
        if (streq(node->items[i]->text, word))
            return true;
    return node && strstr(node->text, word);
}

static bool read_kind(Kattis *kattis, Error *error) {
    const Yaml *type = yaml_get(kattis->about, "type"),
               *validation = yaml_get(kattis->about, "validation");
    const Yaml *version = yaml_get(kattis->about, "problem_format_version");
    kattis->legacy = !version || starts_with(version->text, "legacy");
    kattis->scoring = mentions(type, "scoring");
    kattis->interactive = mentions(type, "interactive") || mentions(validation, "interactive");
    kattis->constants = yaml_get(kattis->about, "constants");
    const Yaml *objective = yaml_get(
        yaml_get(kattis->about, "grading") ?: yaml_get(kattis->about, "scoring"), "objective");
    if (kattis->scoring && mentions(objective, "min"))
        return fail_user(error, "its lowest score is the best, which this judge does not have");
    if (mentions(type, "multi-pass") || mentions(validation, "multi-pass"))
        return fail_user(error, "it runs a program in several passes, which this judge does not");
    return !mentions(type, "submit-answer") || fail_user(error, "it takes answers, not a program");
}

static void read_title(const Yaml *name, ImportProblem *incoming) {
    const Yaml *english = yaml_get(name, "en"), *chinese = yaml_get(name, "zh");
    if (name && !english && !chinese)
        english = name->kind == YAML_MAP && name->count ? name->items[0] : name;
    incoming->title.en = english && english->text[0] ? english->text : NULL;
    incoming->title.zh = chinese && chinese->text[0] ? chinese->text : NULL;
}

/* Where problem.yaml has no time limit, the tools keep one in a file of their own. */
static bool read_noted_time(const Kattis *kattis, Error *error) {
    ImportProblem *incoming = kattis->incoming;
    Str noted, ini;
    if (!package_text(&incoming->arena, kattis->package, ".timelimit", &noted, error) ||
        !package_text(&incoming->arena, kattis->package, "domjudge-problem.ini", &ini, error))
        return false;
    const char *key = strstr(ini.data, "timelimit");
    const char *value = noted.len || !key ? noted.data : key + strlen("timelimit");
    value += strspn(value, " \t='\"");
    AUTO_FREE char *seconds = xstrndup(value, strspn(value, "0123456789."));
    parse_duration(seconds, &incoming->limits.time_ms);
    return true;
}

static bool read_limits(const Kattis *kattis, Error *error) {
    ImportProblem *incoming = kattis->incoming;
    const Yaml *limits = yaml_get(kattis->about, "limits");
    const Yaml *factor = kattis->legacy
                             ? yaml_get(limits, "time_multiplier")
                             : yaml_get(yaml_get(limits, "time_multipliers"), "ac_to_time_limit");
    uint64_t code_bytes = 128 * KIB;
    incoming->limits.memory_bytes = 2048 * MIB;
    incoming->time_factor = kattis->legacy ? 5 : 2;
    if (!read_noted_time(kattis, error) ||
        !yaml_duration(yaml_get(limits, "time_limit"), &incoming->limits.time_ms, error) ||
        !yaml_size(yaml_get(limits, "memory"), MIB, &incoming->limits.memory_bytes, error) ||
        !yaml_size(yaml_get(limits, "code"), KIB, &code_bytes, error) ||
        !yaml_number(factor, 1, 1000, &incoming->time_factor, error))
        return false;
    incoming->rules = "noip";
    import_set(incoming, "max_source",
               arena_strdup(&incoming->arena, format_size(code_bytes).text));
    import_set(incoming, "flags", "{C: -O2 -std=gnu17, C++: -O2 -std=gnu++20}");
    if (!kattis->scoring)
        import_set_scoring(incoming, SCORE_ALL_OR_NOTHING);
    return true;
}

/* The one source among a program's files; NULL if there are none or several. */
static const char *sole_source(const Kattis *kattis, Package program) {
    const char *found = NULL;
    for (size_t i = 0; i < program.count; i++) {
        const char *name = package_name(program, i);
        if (!program.files[i].path || !language_of_name(kattis->incoming->languages, name))
            continue;
        if (found)
            return NULL;
        found = name;
    }
    return found;
}

static bool read_comparison(Words arguments, ImportComparison *comparison, Error *error) {
    *comparison =
        (ImportComparison){.tolerance.integers = true,
                           .ignore_case = !words_contain(arguments, "case_sensitive"),
                           .exact_blanks = words_contain(arguments, "space_change_sensitive")};
    for (size_t i = 0; i < arguments.count; i++) {
        const char *flag = arguments.items[i];
        if (!starts_with(flag, "float_"))
            continue;
        const double bound = ++i < arguments.count ? strtod(arguments.items[i], NULL) : -1;
        if (!(bound >= 0 && bound < 1e9))
            return fail_user(error, "%s needs a number after it", flag);
        if (!streq(flag, "float_relative_tolerance"))
            comparison->tolerance.absolute = bound;
        if (!streq(flag, "float_absolute_tolerance"))
            comparison->tolerance.relative = bound;
    }
    return true;
}

static bool same_words(Words a, Words b) {
    for (size_t i = 0; i < MIN(a.count, b.count); i++)
        if (!streq(a.items[i], b.items[i]))
            return false;
    return a.count == b.count;
}

/* Gives `flags` and the last test's arguments. Only tests that differ keep their own. */
static Words share_arguments(Arena *arena, ImportTestList tests, Words flags) {
    Words shared = flags;
    for (size_t i = tests.count; i-- > 0;) {
        TestSettings *settings = &tests.items[i]->settings;
        Words *own = ARENA_NEW(arena, Words, 1);
        words_append(arena, own, flags);
        words_append(arena, own, *settings->checker_arguments);
        shared = i + 1 == tests.count ? *own : shared;
        settings->checker_arguments = same_words(*own, shared) ? NULL : own;
    }
    return shared;
}

static bool use_default_validator(ImportProblem *incoming, ImportTestList tests, Words shared,
                                  Error *error) {
    ImportComparison comparison;
    bool differ = false;
    for (size_t i = 0; i < tests.count; i++) {
        const Words *own = tests.items[i]->settings.checker_arguments;
        if (own && !read_comparison(*own, &comparison, error))
            return false;
        differ |= own != NULL;
    }
    if (!read_comparison(shared, &comparison, error))
        return false;
    if (differ) {
        import_set_token_checker(
            incoming, (ImportComparison){.tolerance.integers = true, .ignore_case = true});
        incoming->checker.arguments = shared;
    } else {
        import_set_comparison(incoming, comparison);
    }
    return true;
}

/* A score.txt is out of the test's greatest score, which follows from its group's. */
static bool scale_scores(ImportProblem *incoming, Error *error) {
    for (size_t g = 0; g < incoming->groups.count; g++) {
        ImportGroup *group = incoming->groups.items[g];
        if (group->tests.count && group->points < 0)
            return fail_user(error,
                             "its output validator may give scores, and the group %s has no "
                             "maximum; give it a `max_score`",
                             group->name);
        for (size_t i = 0; group->points > 0 && i < group->tests.count; i++)
            group->tests.items[i].settings.full_points =
                group->points / (group->all_or_nothing ? 1 : (double)group->tests.count);
    }
    return true;
}

static bool read_output_validator(Kattis *kattis, Error *error) {
    ImportProblem *incoming = kattis->incoming;
    Words flags = {0};
    if (!yaml_words(&incoming->arena, yaml_get(kattis->about, "validator_flags"), &flags, error))
        return false;
    const ImportTestList tests = import_all_tests(incoming);
    const Words arguments = share_arguments(&incoming->arena, tests, flags);
    Package folder = package_under(kattis->package, "output_validator");
    folder = folder.count ? folder : package_under(kattis->package, "output_validators");
    const bool custom = kattis->legacy ? mentions(yaml_get(kattis->about, "validation"), "custom")
                                       : folder.count > 0;
    if (!custom && !kattis->interactive)
        return use_default_validator(incoming, tests, arguments, error);
    const char *name = sole_source(kattis, folder);
    ImportCode code;
    if (!name)
        return fail_user(
            error, "its output validator is not one source in a language that this judge has");
    if (!code_take(kattis->incoming, folder, name, kattis->constants, &code, error))
        return false;
    if (package_find(code.beside, "run") || package_find(code.beside, "build"))
        import_note(incoming, "its validator's scripts are not used: %s is built and run alone",
                    name);
    if (!(kattis->interactive ? import_set_interactor
                              : import_set_checker)(incoming, code, CONVENTION_KATTIS, error))
        return false;
    (kattis->interactive ? &incoming->interactor : &incoming->checker)->arguments = arguments;
    const bool may_score = str_find(code.text, "score") || str_find(code.text, "#include \"");
    return !kattis->scoring || kattis->legacy || !may_score || scale_scores(incoming, error);
}

/* Only one that can run as it is: a single source, with no arguments and no missing header. */
static bool read_input_validator(const Kattis *kattis, Error *error) {
    ImportProblem *incoming = kattis->incoming;
    const Package folder = package_under(kattis->package, "input_validators");
    const char *name = kattis->input_arguments ? NULL : sole_source(kattis, folder);
    ImportCode code;
    if (!name)
        return true;
    if (!code_take(kattis->incoming, folder, name, kattis->constants, &code, error))
        return false;
    const size_t notes = incoming->notes.count;
    const char *path = import_add_program(incoming, "validator", code);
    incoming->validator = incoming->notes.count == notes ? path : NULL;
    return true;
}

static bool add_solution(const Kattis *kattis, Package folder, const char *name, const char *under,
                         const char *as, Error *error) {
    ImportCode code;
    if (!code_take(kattis->incoming, folder, name, kattis->constants, &code, error))
        return false;
    code.name = as;
    import_add_solution_under(kattis->incoming, under, code);
    return true;
}

static bool read_solutions_of(const Kattis *kattis, Package folder, const char *under,
                              Error *error) {
    Arena *arena = &kattis->incoming->arena;
    const Words files = package_files(arena, folder), programs = package_folders(arena, folder);
    for (size_t i = 0; i < files.count; i++)
        if (!add_solution(kattis, folder, files.items[i], under, files.items[i], error))
            return false;
    for (size_t i = 0; i < programs.count; i++) {
        const Package program = package_under(folder, programs.items[i]);
        const char *name = sole_source(kattis, program);
        if (name &&
            !add_solution(kattis, program, name, under,
                          arena_printf(arena, "%s%s", programs.items[i], path_extension(name)),
                          error))
            return false;
    }
    return true;
}

static bool read_solutions(const Kattis *kattis, Error *error) {
    const Package submissions = package_under(kattis->package, "submissions");
    const Words names = package_folders(&kattis->incoming->arena, submissions);
    for (size_t i = 0; i < names.count; i++) {
        const Verdict verdict = verdict_of_folder(str_of(names.items[i]));
        const char *under = verdict ? lower_case(&kattis->incoming->arena, verdict_code(verdict))
                            : expected_by_name(str_of(names.items[i])) ? names.items[i]
                                                                       : NULL;
        if (!under)
            import_note(kattis->incoming,
                        "submissions/%s names no one verdict: only kept, in other/",
                        names.items[i]);
        if (!read_solutions_of(kattis, package_under(submissions, names.items[i]), under, error))
            return false;
    }
    return true;
}

static bool provide_all(ImportProblem *incoming, Package folder, Error *error) {
    for (size_t i = 0; i < folder.count; i++) {
        const char *name = package_name(folder, i);
        ImportCode code;
        if (!import_can_provide(incoming, name))
            return fail_user(error,
                             "%s is to be built with each program, but only sources and headers "
                             "without a subfolder can be; remove it, and import again",
                             folder.files[i].name);
        if (!code_take(incoming, folder, name, NULL, &code, error) ||
            !import_provide(incoming, code, error))
            return false;
    }
    return true;
}

/* include/ has a folder for each language, and `default` for the others. */
static bool read_included(Package package, ImportProblem *incoming, Error *error) {
    const Package include = package_under(package, "include");
    const Words names = package_folders(&incoming->arena, include);
    for (size_t i = 0; i < names.count; i++)
        if ((str_among(str_of(names.items[i]), "default cpp python3") ||
             language_named(incoming->languages, names.items[i])) &&
            !provide_all(incoming, package_under(include, names.items[i]), error))
            return false;
    if (incoming->provided.count)
        import_note(incoming,
                    "the files of include/ are under `provide`, so the problem takes only "
                    "their languages; list others under `languages`");
    return true;
}

bool read_kattis(Package package, ImportProblem *incoming, Error *error) {
    Kattis kattis = {package, .incoming = incoming};
    if (!package_yaml(&incoming->arena, package, "problem.yaml", NULL, &kattis.about, error))
        return false;
    read_title(yaml_get(kattis.about, "name"), incoming);
    return read_included(package, incoming, error) && read_kind(&kattis, error) &&
           read_limits(&kattis, error) && read_kattis_tests(&kattis, error) &&
           read_output_validator(&kattis, error) && read_input_validator(&kattis, error) &&
           read_kattis_statements(&kattis, error) && read_solutions(&kattis, error);
}
