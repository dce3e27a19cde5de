#include "grade/earlier_work.h"

#include "base/file.h"
#include "base/interrupt.h"
#include "compile/bundle.h"
#include "results/results_json.h"

/* Its author is named with the place that it came from, so is never taken for one of the class. */
static void add_program(Arena *arena, const char *origin, const Result *found,
                        const ProblemRecord *problem, EarlierPrograms *earlier) {
    const char *author = found->user ?: found->source;
    Result program = {.problem = problem,
                      .user = arena_printf(arena, "%s (%s)", author, origin),
                      .source = arena_printf(arena, "%s/%s", origin, found->source),
                      .submitted = found->submitted,
                      .language = arena_strdup(arena, found->language),
                      .deciding = NO_TEST};
    for (size_t i = 0; i < found->files.count; i++)
        ARENA_PUSH(arena, &program.files,
                   (SourceRecord){.name = arena_strdup(arena, found->files.items[i].name),
                                  .text = str_copy(arena, found->files.items[i].text)});
    if (program.language && program.files.count && program.files.items[0].text.len)
        ARENA_PUSH(arena, earlier, program);
}

/* By its name or id, else by its tests. A lone problem on both sides may have changed all three. */
static const ProblemRecord *same_problem(const Results *now, const Results *then,
                                         const ProblemRecord *old) {
    for (size_t i = 0; i < now->problems.count; i++)
        if (streq(now->problems.items[i]->name, old->name))
            return now->problems.items[i];
    for (size_t i = 0; i < now->problems.count; i++) {
        const ProblemRecord *problem = now->problems.items[i];
        if ((problem->id && old->id && streq(problem->id, old->id)) ||
            hash_equal(problem->tests_hash, old->tests_hash))
            return problem;
    }
    return now->problems.count == 1 && then->problems.count == 1 ? now->problems.items[0] : NULL;
}

static bool load_results(const char *folder, Results *results, EarlierPrograms *earlier,
                         Error *error) {
    AUTO(results_free) Results old = {0};
    if (!results_load(folder, &old, error))
        return false;
    for (size_t i = 0; i < old.submissions.count; i++) {
        const Result *found = &old.submissions.items[i];
        const ProblemRecord *problem = same_problem(results, &old, found->problem);
        if (problem)
            add_program(&results->arena, folder, found, problem, earlier);
    }
    return true;
}

/* The programs are found as a class's are, in a gradebook of their own, and are never built. */
static bool load_download(const ClassRequest *request, const char *origin,
                          const Gradebook *gradebook, Results *results, EarlierPrograms *earlier,
                          Error *error) {
    AUTO(results_free) Results old = {.problems = results->problems};
    Gradebook old_class = {.exercises = gradebook->exercises};
    Programs programs = {0};
    if (!handins_read_class(request, &old, &old_class, &programs, error))
        return false;
    size_t unread = 0;
    for (size_t i = 0; i < old.submissions.count && keep_going(error); i++) {
        AUTO(arena_free) Arena local = {0};
        Result found = old.submissions.items[i];
        const BundleOptions options = {.most_bytes = found.problem->rules.most_source_bytes};
        Bundle bundle;
        Error ignored = {0};
        if (!programs.items[i].language ||
            !bundle_gather(&local, &programs.items[i], options, &bundle, &ignored)) {
            unread += found.status != STATUS_MISSING && *found.source;
            continue;
        }
        found.language = bundle.language->name;
        for (size_t k = 0; k < bundle.files.count; k++)
            ARENA_PUSH(&local, &found.files, bundle.files.items[k].record);
        add_program(&results->arena, origin, &found, found.problem, earlier);
    }
    if (unread)
        print_warning("hand-ins in %s that are not compared, having no clear program: %zu",
                      request->download, unread);
    return keep_going(error);
}

bool earlier_work_load(const ClassRequest *request, const Gradebook *gradebook, Results *results,
                       EarlierPrograms *earlier, Error *error) {
    const char *path = request->download;
    const size_t before = earlier->count;
    AUTO_FREE char *origin =
        streq(path_base(path), RESULTS_NAME) ? path_folder(path) : xstrdup(path);
    for (size_t length = strlen(origin); length > 1 && origin[length - 1] == '/';)
        origin[--length] = '\0';
    AUTO_FREE char *saved = path_join(origin, RESULTS_NAME);
    if (!(is_file(saved) ? load_results(origin, results, earlier, error)
                         : load_download(request, origin, gradebook, results, earlier, error)))
        return false;
    return earlier->count > before ||
           fail_user(error, "%s has no programs for these problems to compare with", path);
}
