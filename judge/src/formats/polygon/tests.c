/* The tests of a Polygon package, with their groups and points. A standard package holds only the
 * inputs that were typed by hand, and says how to make the rest. */
#include "base/path.h"
#include "formats/polygon/polygon.h"

enum { MOST_GROUPS = 1000, MOST_POINTS = 1000000 };

typedef struct {
    const char *name;
    const XmlElement *element; /* NULL if problem.xml does not describe it */
    ImportGroup *added;
} PolygonGroup;

typedef struct {
    const Polygon *polygon;
    Arena *arena;
    VEC(PolygonGroup) groups;
    Words generator_names, generator_paths;
    bool has_points;
} PolygonTests;

static bool read_points(const XmlElement *element, double *points, Error *error) {
    const char *text = xml_attribute(element, "points");
    char *end;
    *points = strtod(text, &end);
    return (!*end && *points >= 0 && *points <= MOST_POINTS) ||
           fail_user(error, "problem.xml has `%s` for points", text);
}

/* Fills a pattern such as `tests/%02d.a`; "" if it is none. */
static const char *numbered_path(Arena *arena, const char *pattern, size_t number) {
    const char *mark = strchr(pattern, '%');
    char *end = NULL;
    const unsigned long width = mark ? strtoul(mark + 1, &end, 10) : 0;
    if (!end || *end != 'd' || width > 9)
        return "";
    return arena_printf(arena, "%.*s%0*zu%s", (int)(mark - pattern), pattern, (int)width, number,
                        end + 1);
}

/* Its path in the problem's folder, or NULL. */
static const char *generator_named(PolygonTests *reader, const char *name, Error *error) {
    for (size_t i = 0; i < reader->generator_names.count; i++)
        if (streq(reader->generator_names.items[i], name))
            return reader->generator_paths.items[i];
    const XmlElements programs = xml_list(reader->polygon->root, "files/executables");
    for (size_t i = 0; i < programs.count; i++) {
        const char *source = xml_attribute(xml_find(programs.items[i], "source"), "path");
        const Str stem = path_stem(path_base(source));
        ImportCode code;
        if (!str_is(stem, name) && !streq(path_base(source), name))
            continue;
        if (!polygon_take_source(reader->polygon, programs.items[i], &code, error))
            return NULL;
        const char *path =
            import_add_program(reader->polygon->incoming, str_copy(reader->arena, stem).data, code);
        if (!path)
            fail_user(error,
                      "its generator %s is in a language that this judge lacks; download the full "
                      "package, which has the tests",
                      source);
        ARENA_PUSH(reader->arena, &reader->generator_names, name);
        ARENA_PUSH(reader->arena, &reader->generator_paths, path);
        return path;
    }
    fail_user(error, "its tests need the generator `%s`, which is not in the package", name);
    return NULL;
}

/* Blanks part the words, but not inside double quotes. */
static Words command_words(Arena *arena, const char *command) {
    Words words = {0};
    AUTO(buf_free) Buf word = {0};
    for (const char *at = command; *(at += strspn(at, " \t"));) {
        for (bool quoted = false; *at && (quoted || !strchr(" \t", *at)); at++)
            if (*at == '"')
                quoted = !quoted;
            else
                buf_putc(&word, *at);
        ARENA_PUSH(arena, &words, str_copy(arena, buf_str(&word)).data);
        buf_truncate(&word, 0);
    }
    return words;
}

static bool read_files(PolygonTests *reader, const XmlElement *element, size_t number,
                       ImportTest *test, Error *error) {
    const Polygon *polygon = reader->polygon;
    const char *input =
        numbered_path(reader->arena, xml_text(polygon->testset, "input-path-pattern"), number);
    const char *answer =
        numbered_path(reader->arena, xml_text(polygon->testset, "answer-path-pattern"), number);
    test->name = arena_printf(reader->arena, "%02zu", number);
    test->input = package_take(polygon->package, input);
    test->answer = package_take(polygon->package, answer);
    if (test->input)
        return true;
    /* A generator may give other bytes here than it did there, so the answer is made again too. */
    test->answer = polygon->incoming->interactor.source ? test->answer : NULL;
    test->generator = command_words(reader->arena, xml_attribute(element, "cmd"));
    if (!test->generator.count)
        return fail_user(error, "test %zu is not in the package, and nothing generates it", number);
    const char *file = xml_attribute(element, "from-file");
    test->generated_file = *file ? file : NULL;
    test->generator.items[0] = generator_named(reader, test->generator.items[0], error);
    return test->generator.items[0];
}

static PolygonGroup *group_named(const PolygonTests *reader, const char *name) {
    for (size_t i = 0; i < reader->groups.count; i++)
        if (streq(reader->groups.items[i].name, name))
            return &reader->groups.items[i];
    return NULL;
}

static bool read_test(PolygonTests *reader, const XmlElement *element, size_t number,
                      Error *error) {
    ImportProblem *incoming = reader->polygon->incoming;
    const bool is_sample = streq(xml_attribute(element, "sample"), "true");
    const char *name = xml_attribute(element, "group");
    name = *name ? name : is_sample ? "samples" : "tests";
    ImportTest test = {0};
    if (!read_points(element, &test.weight, error) ||
        !read_files(reader, element, number, &test, error))
        return false;
    if (!group_named(reader, name))
        ARENA_PUSH(reader->arena, &reader->groups,
                   (PolygonGroup){name, .added = import_add_group(incoming, name)});
    ImportGroup *group = group_named(reader, name)->added;
    group->hidden = !is_sample || (group->tests.count && group->hidden);
    import_add_test(incoming, group, test);
    reader->has_points |= test.weight > 0;
    return reader->groups.count <= MOST_GROUPS ||
           fail_user(error, "it has more than %d groups", MOST_GROUPS);
}

static bool describe_groups(PolygonTests *reader, Error *error) {
    const XmlElements elements = xml_list(reader->polygon->testset, "groups");
    for (size_t i = 0; i < elements.count; i++) {
        const char *name = xml_attribute(elements.items[i], "name"),
                   *policy = xml_attribute(elements.items[i], "points-policy");
        PolygonGroup *group = group_named(reader, name);
        double points;
        if (!read_points(elements.items[i], &points, error))
            return false;
        if (*policy && !str_among(str_of(policy), "each-test complete-group"))
            return fail_user(error, "the group %s has the unknown `points-policy` %s", name,
                             policy);
        if (!group && points > 0)
            return fail_user(error, "the group %s has points, and no tests", name);
        if (group)
            group->element = elements.items[i];
        reader->has_points |= points > 0;
    }
    return true;
}

/* Until now, each test weighs its points. */
static void score_group(const PolygonTests *reader, const PolygonGroup *group) {
    ImportGroup *added = group->added;
    const double full_points = reader->polygon->full_points;
    double sum = 0;
    for (size_t i = 0; i < added->tests.count; i++)
        sum += added->tests.items[i].weight;
    const double stated = strtod(xml_attribute(group->element, "points"), NULL);
    added->all_or_nothing = streq(xml_attribute(group->element, "points-policy"), "complete-group");
    if (reader->has_points)
        added->points = added->all_or_nothing && stated > 0 ? stated : sum;
    for (size_t i = 0; i < added->tests.count; i++) {
        ImportTest *test = &added->tests.items[i];
        const double worth = added->all_or_nothing ? MAX(added->points, 0) : test->weight;
        test->settings.full_points = full_points == OF_TEST_POINTS ? worth : full_points;
        test->weight = sum > 0 && !added->all_or_nothing ? test->weight : UNWEIGHTED;
    }
}

static bool read_dependencies(const PolygonTests *reader, const PolygonGroup *group, Error *error) {
    const XmlElements dependencies = xml_list(group->element, "dependencies");
    for (size_t i = 0; i < dependencies.count; i++) {
        const char *name = xml_attribute(dependencies.items[i], "group");
        const PolygonGroup *needed = group_named(reader, name);
        if (!needed)
            return fail_user(error, "the group %s depends on %s, which has no tests", group->name,
                             name);
        ARENA_PUSH(reader->arena, &group->added->needs, needed->added->name);
    }
    return true;
}

bool read_polygon_tests(const Polygon *polygon, Error *error) {
    ImportProblem *incoming = polygon->incoming;
    PolygonTests reader = {polygon, .arena = &incoming->arena};
    const XmlElements tests = xml_list(polygon->testset, "tests");
    if (!tests.count)
        return fail_user(error, "problem.xml lists no tests");
    for (size_t i = 0; i < tests.count; i++)
        if (!read_test(&reader, tests.items[i], i + 1, error))
            return false;
    if (!describe_groups(&reader, error))
        return false;
    if (polygon->full_points == OF_TEST_POINTS && !reader.has_points)
        return fail_user(error, "its checker gives scores, but no test has `points` for them to be "
                                "out of; give the tests their points in problem.xml");
    for (size_t i = 0; i < reader.groups.count; i++) {
        score_group(&reader, &reader.groups.items[i]);
        if (!read_dependencies(&reader, &reader.groups.items[i], error))
            return false;
    }
    if (!reader.has_points)
        import_set_scoring(incoming, SCORE_ALL_OR_NOTHING);
    incoming->makes_tests = true;
    return true;
}
