#include "formats/lemon/task.h"

#include <math.h>
#include <strings.h>

#include "base/path.h"
#include "formats/import_code.h"
#include "formats/lemon/compilers.h"

enum { MOST_TESTS = 20000 };

double lemon_task_points(const LemonTask *task) {
    double points = 0;
    for (size_t i = 0; i < task->subtasks.count; i++)
        points += task->subtasks.items[i].points;
    return points;
}

/* The name that the file has in the package, or NULL. The path may have been saved on Windows. */
static const char *data_name(Arena *arena, Package data, const char *path) {
    char *name = arena_strdup(arena, path);
    for (char *at = name; (at = strchr(at, '\\'));)
        *at = '/';
    name += starts_with(name, "./") ? 2 : 0;
    if (package_find(data, name))
        return name;
    for (size_t i = 0; i < data.count; i++)
        if (data.files[i].path && strcasecmp(package_name(data, i), name) == 0)
            return package_name(data, i);
    return NULL;
}

static const char *take_data(Arena *arena, Package data, const char *path, Error *error) {
    const char *name = data_name(arena, data, path);
    if (!name)
        fail_user(error, "data/%s is missing, or is a link that leaves that folder", path);
    return name ? package_take(data, name) : NULL;
}

/* LemonLime runs a compiled checker, which is often for Windows, so its source is built instead. */
static bool take_checker(const LemonTask *task, Package data, ImportProblem *incoming,
                         ImportCode *code, Error *error) {
    static const char *const endings[] = {".cpp", ".cc", ".cxx", ".c", ".pas", ".py"};
    Arena *arena = &incoming->arena;
    const int stem = (int)path_stem(task->checker).len;
    if (!stem)
        return fail_user(error, "it is set to a special judge, and names none");
    package_take(data, data_name(arena, data, task->checker) ?: "");
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        const char *name =
            data_name(arena, data, arena_printf(arena, "%.*s%s", stem, task->checker, endings[i]));
        if (name)
            return code_take(incoming, data, name, NULL, code, error);
    }
    return fail_user(error,
                     "its special judge, data/%s, has no source beside it; put that at "
                     "data/%.*s.cpp",
                     task->checker, stem, task->checker);
}

/* `*scores_parts` tells whether a test may earn a part of its points. */
static bool read_comparison(const LemonTask *task, Package data, ImportProblem *incoming,
                            bool *scores_parts, Error *error) {
    const bool is_testlib = task->comparison == LEMON_TESTLIB_CHECKER;
    ImportCode code = {0};
    switch (task->comparison) {
    case LEMON_LINE_BY_LINE:
        import_set(incoming, "compare", "exact");
        return true;
    case LEMON_IGNORE_SPACES:
        import_set(incoming, "compare", "line-tokens");
        return true;
    case LEMON_REAL_NUMBERS:
        import_set(incoming, "compare", "tokens");
        incoming->tolerance.absolute = incoming->tolerance.relative = pow(0.1, task->precision);
        incoming->tolerance.integers = true;
        return task->precision > 0 ||
               fail_user(error, "its `realPrecision` is %d, which accepts 0 for every answer",
                         task->precision);
    case LEMON_CHECKER:
    case LEMON_TESTLIB_CHECKER:
        if (!take_checker(task, data, incoming, &code, error))
            return false;
        *scores_parts = !is_testlib || str_find(code.text, "quitp") || str_find(code.text, "_pc");
        return import_set_checker(incoming, code,
                                  is_testlib ? CONVENTION_TESTLIB : CONVENTION_LEMON, error);
    case LEMON_EXTERNAL_TOOL:
        return fail_user(error,
                         "its `comparisonMode` is the external tool (diff), which this judge "
                         "does not run; choose another mode in LemonLime");
    default:
        return fail_user(error, "its `comparisonMode` is %d, which this judge does not know",
                         task->comparison);
    }
}

static bool provide(ImportProblem *incoming, Package data, const char *path, const char *name,
                    Error *error) {
    const ImportFile file = {name, .from = take_data(&incoming->arena, data, path, error)};
    if (file.from)
        ARENA_PUSH(&incoming->arena, &incoming->provided, import_add_file(incoming, "", file));
    return file.from;
}

static bool read_type(const LemonTask *task, Package data, ImportProblem *incoming, Error *error) {
    switch (task->type) {
    case LEMON_TRADITIONAL:
        return true;
    case LEMON_INTERACTION:
        if (!task->header || !task->header_name || !task->grader)
            return fail_user(error, "it is an interaction, and lacks its `interactor` or `grader`");
        return provide(incoming, data, task->header, task->header_name, error) &&
               provide(incoming, data, task->grader, "grader.cpp", error);
    case LEMON_ANSWERS_ONLY:
        return fail_user(error, "its `taskType` is answers only, and this judge takes programs");
    case LEMON_COMMUNICATION:
    case LEMON_COMMUNICATION_EXEC:
        return fail_user(error, "its `taskType` is communication, which this judge does not have");
    default:
        return fail_user(error, "its `taskType` is %d, which this judge does not know", task->type);
    }
}

typedef struct {
    const LemonTask *task;
    Package data;
    ImportProblem *incoming;
    Names names; /* of the tests; one file may serve several subtasks */
    size_t tests;
} TaskTests;

static void task_tests_free(TaskTests *reader) {
    names_free(&reader->names);
}

static bool add_tests(TaskTests *reader, const LemonSubtask *subtask, ImportGroup *group,
                      double weight, Error *error) {
    Arena *arena = &reader->incoming->arena;
    for (size_t i = 0; i < subtask->inputs.count; i++) {
        const char *path = subtask->inputs.items[i];
        ImportTest test = {.input = take_data(arena, reader->data, path, error), .weight = weight};
        if (!test.input ||
            !(test.answer = take_data(arena, reader->data, subtask->outputs.items[i], error)))
            return false;
        if (++reader->tests > MOST_TESTS)
            return fail_user(error, "it has more than %d tests", MOST_TESTS);
        const Str stem = path_stem(path_base(data_name(arena, reader->data, path)));
        test.name = names_claim(&reader->names, safe_name(arena, stem, "test"), "");
        test.settings.time_ms = (uint32_t)subtask->time_ms;
        test.settings.memory_bytes = (uint64_t)subtask->memory_mb * MIB;
        if (reader->task->comparison == LEMON_CHECKER)
            test.settings.full_points = subtask->points;
        import_add_test(reader->incoming, group, test);
    }
    return true;
}

/* In LemonLime a subtask earns no greater share than those that it depends on, while `needs` asks
 * for them in full. So where a test can earn a part, the subtask takes in their tests instead. */
static bool add_needed_tests(TaskTests *reader, size_t index, ImportGroup *group, Error *error) {
    AUTO_FREE bool *needed = xcalloc(index + 1, sizeof *needed);
    needed[index] = true;
    for (size_t i = index + 1; i-- > 0;) {
        const LemonSubtask *subtask = &reader->task->subtasks.items[i];
        for (size_t k = 0; needed[i] && k < subtask->needs.count; k++)
            needed[subtask->needs.items[k]] = true;
        if (i < index && needed[i] && !add_tests(reader, subtask, group, UNWEIGHTED, error))
            return false;
    }
    return true;
}

static bool has_subtasks(const LemonTask *task) {
    for (size_t i = 0; i < task->subtasks.count; i++)
        if (task->subtasks.items[i].inputs.count > 1 || task->subtasks.items[i].needs.count)
            return true;
    return false;
}

static bool read_tests(const LemonTask *task, Package data, ImportProblem *incoming,
                       bool scores_parts, Error *error) {
    AUTO(task_tests_free) TaskTests reader = {task, data, .incoming = incoming};
    Arena *arena = &incoming->arena;
    ImportGroup *only = has_subtasks(task) ? NULL : import_add_group(incoming, "tests");
    for (size_t i = 0; i < task->subtasks.count; i++) {
        const LemonSubtask *subtask = &task->subtasks.items[i];
        ImportGroup *group =
            only ?: import_add_group(incoming, arena_printf(arena, "subtask%zu", i + 1));
        if (!add_tests(&reader, subtask, group, only ? subtask->points : UNWEIGHTED, error) ||
            (!only && scores_parts && !add_needed_tests(&reader, i, group, error)))
            return false;
        group->points = only ? lemon_task_points(task) : subtask->points;
        group->all_or_nothing = !only;
        for (size_t k = 0; !scores_parts && k < subtask->needs.count; k++)
            ARENA_PUSH(arena, &group->needs, incoming->groups.items[subtask->needs.items[k]]->name);
    }
    return reader.tests || fail_user(error, "it has no test cases");
}

bool read_lemon_task(const LemonTask *task, Package data, ImportProblem *incoming, Error *error) {
    incoming->format = "LemonLime";
    incoming->name = task->source_name;
    incoming->title.en = *task->title ? task->title : NULL;
    incoming->rules = "noip";
    import_set(incoming, "max_source", "100KB");
    if (!*task->source_name || strpbrk(task->source_name, "/\\"))
        return fail_user(error, "its `sourceFileName` is not the name of a file");
    incoming->input_file = task->standard_input ? NULL : task->input_file;
    incoming->output_file = task->standard_output ? NULL : task->output_file;
    bool scores_parts = false;
    return read_type(task, data, incoming, error) && read_lemon_compilers(task, incoming, error) &&
           read_comparison(task, data, incoming, &scores_parts, error) &&
           read_tests(task, data, incoming, scores_parts, error);
}
