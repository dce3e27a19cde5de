#include "workflow/export_kit.h"

#include "base/file.h"
#include "base/yaml_write.h"
#include "config/assignment.h"
#include "formats/export_folder.h"
#include "formats/student_kit.h"
#include "testgen/suite.h"

typedef struct {
    Context *context;
    Assignment assignment;
    KitSummary *summary;
} KitExport;

/* With each test's settings as they are judged, which the reference may have added to. */
static bool load_suite(Context *context, const Problem *problem, Suite *suite, Error *error) {
    if (!suite_prepare(context->engine, problem, &context->results.arena, suite, error))
        return false;
    const LoadedProblem *loaded = context_load_tests(context, problem, error);
    for (size_t i = 0; loaded && i < suite->count; i++)
        suite->items[i].settings = loaded->tests[i].settings;
    return loaded;
}

/* The kit is then loaded as a student would load it, which also builds its checker. */
static bool add_problem(const KitExport *export, const Problem *problem, const char *folder,
                        Error *error) {
    Context *context = export->context;
    Arena *arena = &context->results.arena;
    KitRequest request = {problem, {0},   &context->languages,
                          folder,  arena, &export->summary->notes};
    if (!load_suite(context, problem, &request.suite, error) || !student_kit_write(&request, error))
        return false;
    const Problem *kit = context_add_problem(context, folder, error);
    Suite suite = {0};
    if (!kit || !load_suite(context, kit, &suite, error))
        return fail_within(error, "the kit of %s", problem->name);
    export->summary->tests += request.suite.count;
    export->summary->visible += suite.count;
    return student_kit_check(&request, kit, suite, error);
}

static Yaml *copy_without(Arena *arena, const Yaml *node, const char *keys, size_t more_room) {
    Yaml *copy = yaml_new(arena, YAML_MAP, node->count + more_room);
    for (size_t i = 0; i < node->count; i++)
        if (!str_among(str_of(node->keys[i]->text), keys))
            yaml_put(arena, copy, node->keys[i]->text, node->items[i]);
    return copy;
}

/* Each problem gets a folder with the name that it has in the assignment. The rule set is in each
 * problem's own file, since students run one problem at a time. */
static bool add_assignment(const KitExport *export, const char *folder, Error *error) {
    Context *context = export->context;
    Arena *arena = &context->results.arena;
    const Assignment *assignment = &export->assignment;
    const Yaml *stated = yaml_get(assignment->file, "problems");
    Yaml *items = yaml_new(arena, YAML_LIST, assignment->items.count);
    for (size_t i = 0; i < assignment->items.count; i++) {
        const Problem *problem = context->problems.items[i];
        const char *name = assignment->items.items[i].exercise.name ?: problem->name;
        const char *path = arena_take(arena, path_join(folder, name));
        if (!path_stays_inside(name) || strchr(name, '/') || is_folder(path))
            return fail_at(error, stated->items[i]->place,
                           "`%s` cannot be this problem's own folder; give it another `name:`",
                           name);
        if (!add_problem(export, problem, path, error))
            return false;
        Yaml *item = copy_without(arena, stated->items[i], "problem", 1);
        yaml_put(arena, item, "problem", yaml_new_scalar(arena, name));
        yaml_append(items, item);
    }
    Yaml *root = copy_without(arena, assignment->file, "problems rules", 1);
    yaml_put(arena, root, "problems", items);
    AUTO(buf_free) Buf text = {0};
    AUTO_FREE char *file = path_join(folder, "assignment.yaml");
    return yaml_write(&text, root, error) && file_write(file, buf_str(&text), error);
}

static bool add_all(const char *folder, void *kit_export, Error *error) {
    const KitExport *export = kit_export;
    return export->assignment.file
               ? add_assignment(export, folder, error)
               : add_problem(export, export->context->problems.items[0], folder, error);
}

bool export_kit(Context *context, JudgingOptions options, const char *name, const char *out,
                KitSummary *summary, Error *error) {
    KitExport export = {context, .summary = summary};
    if (!assignment_load(&context->results.arena, name, &export.assignment, error))
        return false;
    options.overrides.rules = options.overrides.rules ?: export.assignment.rules;
    if (!context_open(context, &options, error))
        return false;
    for (size_t i = 0; i < export.assignment.items.count; i++)
        if (!context_add_problem(context, export.assignment.items.items[i].problem, error))
            return false;
    if (!context_check_skips(context, error))
        return false;
    context->options.overrides = (ProblemOverrides){0}; /* the kits must need none */
    return export_folder(out, add_all, &export, error);
}
