#include "workflow/rivals.h"

static size_t rivals_to_try(const Job *job) {
    const bool lost_points =
        job->result->status == STATUS_GRADED && job->result->verdict != VERDICT_AC;
    return lost_points ? job->submission.rivals.count : 0;
}

static void make_ambiguous(const Job *job) {
    Result *result = job->result;
    result->status = STATUS_AMBIGUOUS;
    result->reason = job->submission.ambiguity;
    result->verdict = VERDICT_NONE;
    result->score = (Score){0};
    result->tests = NULL;
    result->deciding = NO_TEST;
    result->time_ms = 0;
    result->memory_kb = 0;
    result->notes.count = 0;
}

/* Whoever decides needs to read both. */
static void add_rival_source(Result *result, const Result *rival) {
    if (!rival->files.count)
        return;
    SourceRecord file = rival->files.items[0];
    file.name = arena_strdup(&result->arena, file.name);
    file.text = str_copy(&result->arena, file.text);
    ARENA_PUSH(&result->arena, &result->files, file);
}

bool judge_rivals(Engine *engine, const Job *jobs, size_t count, Error *error) {
    AUTO(results_free) Results tried = {0};
    VEC(Job) trials = {0};
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < rivals_to_try(&jobs[i]); k++) {
            ARENA_PUSH(&tried.arena, &trials,
                       (Job){jobs[i].loaded, .submission = jobs[i].submission.rivals.items[k]});
            VEC_PUSH(&tried.submissions, (Result){0});
        }
    }
    if (!trials.count)
        return true;
    for (size_t i = 0; i < trials.count; i++)
        trials.items[i].result = &tried.submissions.items[i];
    if (!batch_judge(engine, trials.items, trials.count,
                     &(BatchOptions){.extent = EXTENT_BY_RULES, .keep_sources = true}, error))
        return false;
    const Result *rival = tried.submissions.items;
    for (size_t i = 0; i < count; i++) {
        bool in_doubt = false;
        const Result *first = rival;
        for (size_t k = 0; k < rivals_to_try(&jobs[i]); k++, rival++)
            in_doubt |=
                rival->status == STATUS_ERROR || result_score(rival) > result_score(jobs[i].result);
        if (in_doubt)
            make_ambiguous(&jobs[i]);
        for (; in_doubt && first < rival; first++)
            add_rival_source(jobs[i].result, first);
    }
    return true;
}
