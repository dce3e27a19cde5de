#include "formats/kattis/limits.h"

#include <math.h>

#include "base/file.h"
#include "base/interrupt.h"
#include "base/units.h"
#include "config/problem_file.h"
#include "engine/batch.h"
#include "testgen/suite.h"

enum { MEASURING_TIME_MS = 20000 };

typedef struct {
    Problem *problem;
    LoadedProblem *loaded;
    Results results;
} SolutionRuns;

static void runs_free(SolutionRuns *runs) {
    if (runs->loaded)
        loaded_problem_close(runs->loaded);
    results_free(&runs->results);
    problem_free(runs->problem);
}

static bool is_tried(const ImportProblem *incoming, const char *path) {
    return starts_with(path, "solutions/re/") ||
           (!incoming->limits.time_ms && starts_with(path, "solutions/ac/"));
}

bool limits_need_settling(const ImportProblem *incoming) {
    bool wanted = !incoming->limits.time_ms;
    for (size_t i = 0; i < incoming->files.count; i++)
        wanted |= is_tried(incoming, incoming->files.items[i].path);
    return wanted && incoming->time_factor > 0;
}

static bool judge_solutions(Engine *engine, const ImportProblem *incoming, const char *folder,
                            SolutionRuns *runs, Error *error) {
    Results *results = &runs->results;
    Arena *arena = &results->arena;
    const ProblemOverrides overrides = {.limits.time_ms =
                                            incoming->limits.time_ms ? 0 : MEASURING_TIME_MS};
    Suite suite = {0};
    runs->problem = problem_load(folder, &overrides, error);
    if (!runs->problem || !suite_prepare(engine, runs->problem, arena, &suite, error))
        return false;
    runs->loaded = loaded_problem_open(engine, runs->problem, &suite, arena, error);
    if (!runs->loaded)
        return false;
    VEC(Job) jobs = {0};
    for (size_t i = 0; i < incoming->files.count; i++) {
        const char *path = incoming->files.items[i].path;
        const Language *language = language_of_name(incoming->languages, path);
        if (!language || !is_tried(incoming, path))
            continue;
        ARENA_PUSH(
            arena, &jobs,
            (Job){runs->loaded,
                  .submission = {language, .path = arena_take(arena, path_join(folder, path))}});
        VEC_PUSH(&results->submissions, (Result){.source = path});
    }
    for (size_t i = 0; i < jobs.count; i++)
        jobs.items[i].result = &results->submissions.items[i];
    return batch_judge(engine, jobs.items, jobs.count, &(BatchOptions){0}, error);
}

static bool file_under_mle(const char *folder, const char *path, Error *error) {
    AUTO_FREE char *from = path_join(folder, path);
    AUTO_FREE char *target = path_join(folder, "solutions/mle");
    AUTO_FREE char *to = path_join(target, path_base(path));
    return folder_make(target, error) &&
           (rename(from, to) == 0 || fail_errno(error, "cannot write %s", to));
}

static void set_time_limit(ImportProblem *incoming, bool measured, uint32_t slowest_ms) {
    incoming->limits.time_ms =
        1000 * (uint32_t)MAX(1, ceil(slowest_ms * incoming->time_factor / 1000));
    if (measured)
        import_note(incoming,
                    "it states no time limit: by the format's rule, %g times the slowest "
                    "accepted solution on this machine gives %s",
                    incoming->time_factor, format_duration(incoming->limits.time_ms).text);
    else
        import_note(incoming,
                    "it states no time limit, and no accepted solution could be timed: it is 1s");
}

bool settle_limits(Engine *engine, ImportProblem *incoming, const char *folder, Error *error) {
    AUTO(runs_free) SolutionRuns runs = {0};
    Error obstacle;
    if (incoming->solution_count && import_all_tests(incoming).count &&
        !judge_solutions(engine, incoming, folder, &runs, &obstacle)) {
        const Message reason = error_within_folder(&incoming->arena, &obstacle, folder, ONE_LINE);
        import_note(incoming, "its solutions could not be run: %p", &reason);
    }
    uint32_t slowest_ms = 0;
    bool measured = false;
    for (size_t i = 0; i < runs.results.submissions.count; i++) {
        const Result *result = &runs.results.submissions.items[i];
        const bool meant_to_pass = starts_with(result->source, "solutions/ac/");
        if (meant_to_pass && result->verdict == VERDICT_AC) {
            slowest_ms = MAX(slowest_ms, result->time_ms);
            measured = true;
        } else if (meant_to_pass && result->verdict) {
            import_note(incoming, "%s gets %s here", result->source, verdict_code(result->verdict));
        } else if (result->verdict == VERDICT_MLE &&
                   !file_under_mle(folder, result->source, error)) {
            return false;
        }
    }
    if (!incoming->limits.time_ms)
        set_time_limit(incoming, measured, slowest_ms);
    AUTO(buf_free) Buf yaml = {0};
    AUTO_FREE char *path = path_join(folder, "problem.yaml");
    import_add_yaml(&yaml, incoming);
    return keep_going(error) && file_write(path, buf_str(&yaml), error);
}
