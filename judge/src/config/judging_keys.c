#include "config/judging_keys.h"

#include "base/file.h"
#include "config/values.h"

enum { MOST_WRAPPER_BYTES = 1 << 20, LONGEST_FILE_NAME = 100 };

const char *const convention_names[] = {
    [CONVENTION_TESTLIB] = "testlib", [CONVENTION_HUSTOJ] = "hustoj",
    [CONVENTION_KATTIS] = "kattis",   [CONVENTION_UPJ] = "upj",
    [CONVENTION_LEMON] = "lemon",     NULL};

static bool read_tolerance(const Yaml *node, Tolerance *tolerance, Error *error) {
    const Yaml *absolute = node, *relative = node;
    if (node && node->kind == YAML_MAP) {
        if (!yaml_check_keys(node, (const char *const[]){"absolute", "relative", "integers", NULL},
                             error))
            return false;
        absolute = yaml_get(node, "absolute");
        relative = yaml_get(node, "relative");
    }
    /* A relative bound of 1 would accept 0 for every answer. */
    return yaml_number(absolute, 0, 1e18, &tolerance->absolute, error) &&
           yaml_number(relative, 0, 0.5, &tolerance->relative, error) &&
           yaml_bool(yaml_get(node, "integers"), &tolerance->integers, error);
}

static bool read_checker(Problem *problem, const Yaml *node, CheckerSpec *checker, Error *error) {
    static const char *const keys[] = {"source",      "convention",       "arguments",
                                       "full_points", "accepts_anything", "ignore_output",
                                       NULL};
    const Yaml *source;
    if (!read_short_form(node, keys, &source, error))
        return false;
    if (node && !source)
        return fail_at(error, node->place, "expected `source`, the program's file");
    int convention = CONVENTION_TESTLIB;
    if (!read_file_path(problem, source, &checker->source, error) ||
        !yaml_choice(yaml_get(node, "convention"), convention_names, &convention, error))
        return false;
    checker->convention = (Convention)convention;
    const Yaml *full_points = yaml_get(node, "full_points");
    if (full_points && (convention == CONVENTION_HUSTOJ || convention == CONVENTION_UPJ))
        return fail_at(error, full_points->place,
                       "the convention `%s` has no `full_points`; remove it",
                       convention_names[convention]);
    const Yaml *ignore_output = yaml_get(node, "ignore_output");
    if (ignore_output && checker != &problem->interactor)
        return fail_at(error, ignore_output->place, "`ignore_output` is only for an `interactor`");
    return full_points_read(full_points, &checker->full_points, error) &&
           yaml_bool(ignore_output, &checker->ignore_output, error) &&
           yaml_bool(yaml_get(node, "accepts_anything"), &checker->accepts_anything, error) &&
           yaml_words(&problem->arena, yaml_get(node, "arguments"), &checker->arguments, error);
}

static bool read_file_name(const Yaml *node, const char **name, Error *error) {
    if (!yaml_text(node, name, error))
        return false;
    return !node ||
           (path_stays_inside(*name) && !strchr(*name, '/') &&
            strlen(*name) <= LONGEST_FILE_NAME) ||
           fail_at(error, node->place, "expected a short file name with no folder, such as sum.in");
}

static bool read_files(Problem *problem, const Yaml *node, Error *error) {
    if (!node)
        return true;
    if (node->kind != YAML_MAP) {
        const char *stem = "";
        if (!read_file_name(node, &stem, error))
            return false;
        if (strpbrk(stem, ". "))
            return fail_at(error, node->place,
                           "expected a stem such as `sum`, or {input: sum.in, output: sum.out}");
        problem->input_file = arena_printf(&problem->arena, "%s.in", stem);
        problem->output_file = arena_printf(&problem->arena, "%s.out", stem);
        return true;
    }
    if (!yaml_check_keys(node, (const char *const[]){"input", "output", NULL}, error) ||
        !read_file_name(yaml_get(node, "input"), &problem->input_file, error) ||
        !read_file_name(yaml_get(node, "output"), &problem->output_file, error))
        return false;
    return !problem->input_file || !problem->output_file ||
           !streq(problem->input_file, problem->output_file) ||
           fail_at(error, node->place, "`input` and `output` must be different files");
}

static bool read_code(Problem *problem, const Yaml *node, Str *code, Error *error) {
    const char *path = NULL;
    AUTO(buf_free) Buf text = {0};
    if (!read_file_text(problem, node, MOST_WRAPPER_BYTES, &path, &text, error))
        return false;
    *code = str_copy(&problem->arena, buf_str(&text));
    return true;
}

static bool read_wrapper(Problem *problem, const Yaml *key, const Yaml *node, Error *error) {
    Arena *arena = &problem->arena;
    Wrapper wrapper = {0};
    if (!read_language(arena, key, &wrapper.language, error) ||
        !yaml_check_keys(node, (const char *const[]){"before", "after", NULL}, error) ||
        !read_code(problem, yaml_get(node, "before"), &wrapper.before, error) ||
        !read_code(problem, yaml_get(node, "after"), &wrapper.after, error))
        return false;
    for (size_t i = 0; i < problem->wrappers.count; i++)
        if (streq(problem->wrappers.items[i].language, wrapper.language))
            return fail_at(error, key->place, "%s is wrapped twice; keep one", wrapper.language);
    ARENA_PUSH(arena, &problem->wrappers, wrapper);
    return true;
}

static bool read_wrappers(Problem *problem, const Yaml *node, Error *error) {
    if (node &&
        !yaml_expect(node, YAML_MAP, "code by language, such as {C: {after: main.c}}", error))
        return false;
    for (size_t i = 0; node && i < node->count; i++)
        if (!read_wrapper(problem, node->keys[i], node->items[i], error))
            return false;
    return true;
}

/* One of each pair would be ignored in silence. */
static bool check_conflicts(const Yaml *root, Error *error) {
    static const char *const pairs[][2] = {
        {"tolerance", "checker"}, {"tolerance", "interactor"}, {"files", "interactor"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        const Yaml *first = yaml_get(root, pairs[i][0]);
        if (first && yaml_get(root, pairs[i][1]))
            return fail_at(error, first->place, "`%s` cannot be used with `%s`; remove one",
                           pairs[i][0], pairs[i][1]);
    }
    return true;
}

static bool read_prompts(Problem *problem, const Yaml *node, Error *error) {
    int choice = 0;
    if (!yaml_choice(node, (const char *const[]){"compare", "ignore", NULL}, &choice, error))
        return false;
    problem->ignores_prompts = choice;
    return !choice || !problem->interactor.source ||
           fail_at(error, node->place, "`%s` cannot be used with `%s`; remove one", "prompts",
                   "interactor");
}

bool read_judging_keys(Problem *problem, const Yaml *root, Error *error) {
    return read_tolerance(yaml_get(root, "tolerance"), &problem->tolerance, error) &&
           read_checker(problem, yaml_get(root, "checker"), &problem->checker, error) &&
           read_checker(problem, yaml_get(root, "interactor"), &problem->interactor, error) &&
           read_prompts(problem, yaml_get(root, "prompts"), error) &&
           read_files(problem, yaml_get(root, "files"), error) &&
           read_wrappers(problem, yaml_get(root, "wrap"), error) && check_conflicts(root, error);
}
