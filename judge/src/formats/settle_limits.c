#include "formats/settle_limits.h"

#include <math.h>

#include "base/file.h"
#include "base/interrupt.h"
#include "base/units.h"
#include "engine/batch.h"
#include "config/problem_file.h"
#include "testgen/suite.h"

enum { TRIAL_TIME_MS = 20000 };

typedef struct {
    Problem *problem;
    Exam *exam;
    Results results;
} Trial;

static void trial_free(Trial *trial) {
    if (trial->exam)
        exam_close(trial->exam);
    results_free(&trial->results);
    problem_free(trial->problem);
}

static bool is_tried(const Draft *draft, const char *path) {
    return starts_with(path, "solutions/re/") ||
           (!draft->limits.time_ms && starts_with(path, "solutions/ac/"));
}

bool trial_wanted(const Draft *draft) {
    bool wanted = !draft->limits.time_ms;
    for (size_t i = 0; i < draft->files.count; i++)
        wanted |= is_tried(draft, draft->files.items[i].path);
    return wanted && draft->time_factor > 0;
}

static bool judge_solutions(Engine *engine, const Draft *draft, const char *folder, Trial *trial,
                            Error *error) {
    Results *results = &trial->results;
    Arena *arena = &results->arena;
    const SpecOverrides patient = {.limits.time_ms = draft->limits.time_ms ? 0 : TRIAL_TIME_MS};
    Suite suite = {0};
    trial->problem = problem_load(folder, &patient, error);
    if (!trial->problem || !suite_prepare(engine, trial->problem, arena, &suite, error))
        return false;
    trial->exam = exam_open(engine, trial->problem, &suite, arena, error);
    if (!trial->exam)
        return false;
    VEC(Job) jobs = {0};
    for (size_t i = 0; i < draft->files.count; i++) {
        const char *path = draft->files.items[i].path;
        const Language *language = language_of_name(draft->languages, path);
        if (!language || !is_tried(draft, path))
            continue;
        ARENA_PUSH(
            arena, &jobs,
            (Job){trial->exam,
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

static void set_time_limit(Draft *draft, bool measured, uint32_t slowest_ms) {
    draft->limits.time_ms = 1000 * (uint32_t)MAX(1, ceil(slowest_ms * draft->time_factor / 1000));
    if (measured)
        draft_note(draft,
                   "it states no time limit: by the format's rule, %g times the slowest "
                   "accepted solution on this machine gives %s",
                   draft->time_factor, format_duration(draft->limits.time_ms).text);
    else
        draft_note(draft,
                   "it states no time limit, and no accepted solution could be timed: it is 1s");
}

bool trial_settle(Engine *engine, Draft *draft, const char *folder, Error *error) {
    AUTO(trial_free) Trial trial = {0};
    Error obstacle;
    if (draft->solution_count && draft_test_count(draft) &&
        !judge_solutions(engine, draft, folder, &trial, &obstacle)) {
        AUTO(buf_free) Buf reason = {0};
        AUTO_FREE char *inside = xasprintf("%s/", folder);
        buf_add_replacing(&reason, (Str){obstacle.text, strcspn(obstacle.text, "\n")}, inside, "");
        draft_note(draft, "its solutions could not be run: %s", buf_str(&reason).data);
    }
    uint32_t slowest_ms = 0;
    bool measured = false;
    for (size_t i = 0; i < trial.results.submissions.count; i++) {
        const Result *result = &trial.results.submissions.items[i];
        const bool meant_to_pass = starts_with(result->source, "solutions/ac/");
        if (meant_to_pass && result->verdict == VERDICT_AC) {
            slowest_ms = MAX(slowest_ms, result->time_ms);
            measured = true;
        } else if (meant_to_pass && result->verdict) {
            draft_note(draft, "%s gets %s here", result->source, verdict_code(result->verdict));
        } else if (result->verdict == VERDICT_MLE &&
                   !file_under_mle(folder, result->source, error)) {
            return false;
        }
    }
    if (!draft->limits.time_ms)
        set_time_limit(draft, measured, slowest_ms);
    AUTO(buf_free) Buf yaml = {0};
    AUTO_FREE char *path = path_join(folder, "problem.yaml");
    draft_add_yaml(&yaml, draft);
    return keep_going(error) && file_write(path, buf_str(&yaml), error);
}
