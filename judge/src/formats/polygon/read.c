/* A package from Polygon: problem.xml, and the files that it names. */
#include "base/file.h"
#include "formats/polygon/polygon.h"
#include "formats/readers.h"

bool is_polygon(Package package) {
    AUTO(buf_free) Buf start = {0};
    Error unreadable; /* it is then listed as left out */
    const char *path = package_find(package, "problem.xml");
    AUTO_CLOSE int fd = path ? file_open(path, NULL, &unreadable) : -1;
    return fd >= 0 && fd_read_at(fd, 0, 64 * KIB, &start) &&
           str_find(buf_str(&start), "<problem") && str_find(buf_str(&start), "<judging");
}

static bool read_limit(const Polygon *polygon, const char *key, uint64_t most, uint64_t *limit,
                       Error *error) {
    char *end;
    *limit = strtoull(xml_text(polygon->testset, key), &end, 10);
    return (!*end && *limit && *limit <= most) ||
           fail_user(error, "problem.xml has no usable `%s`", key);
}

static const char *file_name(const XmlElement *judging, const char *key) {
    const char *name = xml_attribute(judging, key);
    return !*name || str_among(str_of(name), "stdin stdout") ? NULL : name;
}

static bool read_judging(Polygon *polygon, Error *error) {
    ImportProblem *incoming = polygon->incoming;
    const XmlElement *judging = xml_find(polygon->root, "judging");
    const XmlElements testsets = xml_list(polygon->root, "judging");
    if (strtol(xml_attribute(judging, "run-count"), NULL, 10) > 1)
        return fail_user(error, "its `run-count` runs a program more than once on a test, which "
                                "this judge does not");
    for (size_t i = 0; i < testsets.count; i++) {
        const char *name = xml_attribute(testsets.items[i], "name");
        if (streq(name, "tests"))
            polygon->testset = testsets.items[i];
        else
            import_note(incoming, "left out: the testset `%s`; only `tests` decides a verdict",
                        name);
    }
    uint64_t time_ms;
    if (!polygon->testset)
        return fail_user(error, "problem.xml has no testset named `tests`");
    if (!read_limit(polygon, "time-limit", UINT32_MAX, &time_ms, error) ||
        !read_limit(polygon, "memory-limit", UINT64_MAX, &incoming->limits.memory_bytes, error))
        return false;
    incoming->limits.time_ms = (uint32_t)time_ms;
    incoming->input_file = file_name(judging, "input-file");
    incoming->output_file = file_name(judging, "output-file");
    incoming->rules = "noip";
    import_set(incoming, "flags", "{C: -O2 -std=gnu17, C++: -O2 -std=gnu++20}");
    return true;
}

/* A resource that is marked for solutions is a grader, or its header. */
static bool read_graders(const Polygon *polygon, Error *error) {
    ImportProblem *incoming = polygon->incoming;
    const XmlElements resources = xml_list(polygon->root, "files/resources");
    for (size_t i = 0; i < resources.count; i++) {
        const XmlElements assets = xml_list(resources.items[i], "assets");
        const char *path = xml_attribute(resources.items[i], "path");
        for (size_t k = 0; k < assets.count; k++) {
            if (!streq(xml_attribute(assets.items[k], "name"), "solution"))
                continue;
            ImportCode code;
            if (!streq(xml_attribute(xml_find(resources.items[i], "stages/stage"), "name"),
                       "compile") ||
                xml_list(resources.items[i], "stages").count > 1)
                return fail_user(error,
                                 "its resource %s lies beside a solution while that runs, which "
                                 "this judge does not import",
                                 path);
            if (!code_take(incoming, polygon->package, path, NULL, &code, error) ||
                !import_provide(incoming, code, error))
                return false;
        }
    }
    return true;
}

/* Whether the code has one of these names, outside its comments. */
static bool mentions(ImportCode code, const char *names) {
    Tokenizer tokenizer = {.source = code.text};
    for (Token token; token_next(&tokenizer, &token);)
        if (token.kind == TOKEN_WORD && str_among(token.text, names))
            return true;
    return false;
}

/* On Polygon `quitp` gives points, or a percentage if the package says so. `_pc` is out of 200. */
static bool read_scale(Polygon *polygon, ImportCode checker, ImportCode interactor, Error *error) {
    const bool points = mentions(checker, "quitp") || mentions(interactor, "quitp");
    const bool part = mentions(checker, "_pc") || mentions(interactor, "_pc");
    const char *in_percent =
        xml_attribute(xml_find(polygon->root, "judging"), "treat-points-from-checker-as-percent");
    if (points)
        polygon->full_points = streq(in_percent, "true") ? 100 : OF_TEST_POINTS;
    if (part) {
        polygon->full_points = 200;
        import_note(polygon->incoming, "its checker's `_pc` is out of 200, as on Codeforces; if it "
                                       "was written for another site, change `full_points`");
    }
    return !points || !part ||
           fail_user(error, "its checker gives scores by both `quitp` and `_pc`, which have "
                            "different scales; use `quitp` for all of them");
}

static bool read_checker(Polygon *polygon, Error *error) {
    ImportProblem *incoming = polygon->incoming;
    const XmlElement *checker = xml_find(polygon->root, "assets/checker"),
                     *interactor = xml_find(polygon->root, "assets/interactor");
    const char *name = xml_attribute(checker, "name"), *type = xml_attribute(checker, "type");
    ImportCode checking = {0}, talking = {0};
    if (!checker && !interactor)
        return fail_user(error, "problem.xml names no checker");
    if (*type && !streq(type, "testlib"))
        return fail_user(error, "its checker has the type `%s`, and only `testlib` is known", type);
    if ((checker && !polygon_take_source(polygon, checker, &checking, error)) ||
        (interactor && (!polygon_take_source(polygon, interactor, &talking, error) ||
                        !import_set_interactor(incoming, talking, CONVENTION_TESTLIB, error))))
        return false;
    if (!read_scale(polygon, checking, talking, error))
        return false;
    incoming->needs_answers = mentions(talking, "ans");
    /* Polygon asks for a checker even where the interactor leaves it nothing to compare. */
    if (!checker || (interactor && starts_with(name, "std::") && !mentions(talking, "tout")))
        return true;
    if (!interactor && streq(name, "std::wcmp.cpp")) {
        import_set(incoming, "compare", "tokens");
        return true;
    }
    incoming->needs_answers |= mentions(checking, "ans");
    incoming->checks_interactor_output = interactor != NULL;
    return import_set_checker(incoming, checking, CONVENTION_TESTLIB, error);
}

static bool read_validator(const Polygon *polygon, Error *error) {
    const XmlElements validators = xml_list(polygon->root, "assets/validators");
    ImportCode code;
    if (!validators.count)
        return true;
    if (!polygon_take_source(polygon, validators.items[0], &code, error))
        return false;
    polygon->incoming->validator = import_add_program(polygon->incoming, "validator", code);
    if (validators.count > 1)
        import_note(polygon->incoming, "left out: every validator but the first");
    return true;
}

/* The folder under solutions/ for a tag; NULL if it expects nothing. */
static const char *folder_of_tag(const char *tag) {
    static const char *const folders[][2] = {
        {"main", "ac"},
        {"accepted", "ac"},
        {"rejected", "rejected"},
        {"wrong-answer", "wa"},
        {"presentation-error", "pe"},
        {"time-limit-exceeded", "tle"},
        {"memory-limit-exceeded", "mle"},
        {"time-limit-exceeded-or-accepted", "tle-or-ac"},
        {"time-limit-exceeded-or-memory-limit-exceeded", "tle-or-mle"},
    };
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        if (streq(tag, folders[i][0]))
            return folders[i][1];
    return NULL;
}

/* The main solution gives the answers, so it stays the reference whatever its language. */
static bool read_solutions(const Polygon *polygon, Error *error) {
    ImportProblem *incoming = polygon->incoming;
    const XmlElements solutions = xml_list(polygon->root, "assets/solutions");
    const char *main_solution = NULL;
    for (size_t i = 0; i < solutions.count; i++) {
        const char *tag = xml_attribute(solutions.items[i], "tag"), *folder = folder_of_tag(tag);
        ImportCode code;
        if (!polygon_take_source(polygon, solutions.items[i], &code, error))
            return false;
        if (!folder)
            import_note(incoming, "%s has the tag `%s`: only kept, in other/", code.name, tag);
        const char *path = import_add_solution_under(incoming, folder, code);
        main_solution = streq(tag, "main") ? path : main_solution;
        package_take(polygon->package,
                     arena_printf(&incoming->arena, "solutions/%s.desc", code.name));
    }
    if (main_solution)
        incoming->reference = main_solution;
    return true;
}

/* Compiled programs, and what Polygon adds to build the tests and the statements. */
static void pass_over_build_files(Package package) {
    for (size_t i = 0; i < package.count; i++) {
        const char *name = package_name(package, i);
        package.files[i].taken |=
            starts_with(name, "scripts/") ||
            str_among(str_of(path_extension(name)), ".exe .jar .bat .ftl .sty") ||
            str_among(str_of(name), "tags doall.sh wipe.sh files/problem.tex files/tutorial.tex");
    }
}

bool read_polygon(Package package, ImportProblem *incoming, Error *error) {
    Polygon polygon = {package, .incoming = incoming};
    Str text;
    if (!package_text(&incoming->arena, package, "problem.xml", &text, error))
        return false;
    polygon.root = xml_parse(&incoming->arena, "problem.xml", text, error);
    if (!polygon.root)
        return false;
    const char *name = xml_attribute(polygon.root, "short-name");
    incoming->name = *name ? name : incoming->name;
    pass_over_build_files(package);
    return read_judging(&polygon, error) && read_graders(&polygon, error) &&
           read_checker(&polygon, error) && read_validator(&polygon, error) &&
           read_solutions(&polygon, error) && read_polygon_tests(&polygon, error) &&
           read_polygon_statements(&polygon, error);
}
