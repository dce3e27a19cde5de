#include "check/check.h"

#include "base/file.h"
#include "base/interrupt.h"
#include "check/audit.h"
#include "check/git_changes.h"
#include "config/expected.h"
#include "workflow/sources.h"

/* One problem, whose jobs are `count` from `first` on. */
typedef struct {
    Audit audit;
    size_t first, count;
} PlannedProblem;

typedef struct {
    Context *context;
    const CheckOptions *options;
    Arena *arena;
    const Changes *changes; /* NULL: check everything */
    bool several;           /* problems */
    size_t broken;          /* problems with a mistake that stopped their check */
    size_t solutions_found; /* touched or not */
    VEC(PlannedProblem) planned;
    FindingList findings;
} Check;

static bool is_problem_file(const char *path) {
    return streq(path_base(path), "problem.yaml") || streq(path_base(path), "problem.yml");
}

typedef struct {
    Words names;
    Words identities; /* so that a problem named twice, however it is spelt, is checked once */
} ProblemList;

static void list_problem(Arena *arena, const char *name, ProblemList *list) {
    AUTO_FREE char *place = is_problem_file(name) ? path_folder(name) : xstrdup(name);
    AUTO_FREE char *real = realpath(place, NULL);
    if (words_contain(list->identities, real ?: name))
        return;
    ARENA_PUSH(arena, &list->identities, arena_strdup(arena, real ?: name));
    ARENA_PUSH(arena, &list->names, arena_strdup(arena, name));
}

static bool list_folder(Arena *arena, const char *folder, ProblemList *list, bool *found,
                        Error *error) {
    AUTO(arena_free) Arena local = {0};
    Words files = {0};
    if (!folder_walk(folder, &local, &files, error))
        return false;
    for (size_t i = 0; i < files.count; i++) {
        if (is_problem_file(files.items[i])) {
            list_problem(arena, files.items[i], list);
            *found = true;
        }
    }
    return true;
}

/* A folder that holds problems stands for all of them. */
static bool list_problems(Arena *arena, Words names, ProblemList *list, Error *error) {
    bool found = false;
    if (!names.count)
        return list_folder(arena, ".", list, &found, error) &&
               (found || fail_user(error, "nothing to check: there is no problem.yaml under "
                                          "this folder; name a problem"));
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        AUTO_FREE char *own = path_join(name, "problem.yaml");
        found = false;
        if (is_folder(name) && !is_file(own) && !list_folder(arena, name, list, &found, error))
            return false;
        if (!found)
            list_problem(arena, name, list);
    }
    return true;
}

/* NULL if it has none. Among several problems, --solutions holds a folder for each. */
static const char *solutions_of(const Check *check, const Problem *problem) {
    const char *given = check->options->solutions;
    if (given && !check->several)
        return given;
    const char *folder =
        given ? arena_take(check->arena, path_join(given, problem->name)) : problem->solutions;
    return folder && (!given || is_folder(folder)) ? folder : NULL;
}

static void add_job(Check *check, const LoadedProblem *loaded, Submission source,
                    unsigned expected) {
    Result result = result_for_source(check->arena, source.path);
    result.expected = expected;
    VEC_PUSH(&check->context->results.submissions, result);
    ARENA_PUSH(check->arena, &check->context->jobs, (Job){.loaded = loaded, .submission = source});
}

static bool gather(Check *check, const Problem *problem, const char *path, Sources *sources,
                   Error *error) {
    return !path || sources_gather(&check->context->languages, problem->provided,
                                   (Words){&path, 1, 1}, check->arena, sources, error);
}

static bool is_touched(const Changes *changes, const Submission *program) {
    Words parts[] = {program->others, program->headers};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        for (size_t k = 0; k < parts[i].count; k++)
            if (changes_touch_source(changes, parts[i].items[k]))
                return true;
    return changes_touch_source(changes, program->path);
}

static void keep_touched(const Changes *changes, Sources *sources) {
    size_t kept = 0;
    for (size_t i = 0; i < sources->count; i++)
        if (is_touched(changes, &sources->items[i]))
            sources->items[kept++] = sources->items[i];
    sources->count = kept;
}

/* The reference needs no row of its own if it is among the solutions that must be accepted. */
static bool add_reference(Check *check, const PlannedProblem *planned, Error *error) {
    Sources reference = {0};
    const Problem *problem = planned->audit.loaded->problem;
    if (!gather(check, problem, problem->reference, &reference, error))
        return false;
    AUTO_FREE char *real = reference.count ? realpath(reference.items[0].path, NULL) : NULL;
    for (size_t i = planned->first; real && i < check->context->jobs.count; i++) {
        const Result *result = &check->context->results.submissions.items[i];
        AUTO_FREE char *other = realpath(result->source, NULL);
        if (other && streq(other, real) && result->expected == verdict_bit(VERDICT_AC))
            return true;
    }
    if (reference.count && problem_takes(problem, reference.items[0].language))
        add_job(check, planned->audit.loaded, reference.items[0], verdict_bit(VERDICT_AC));
    return true;
}

static bool plan_problem(Check *check, const Problem *problem, Error *error) {
    Context *context = check->context;
    const char *solutions = solutions_of(check, problem);
    Sources sources = {0};
    if (!gather(check, problem, solutions, &sources, error))
        return fail_within(error, "the solutions of %s", problem->name);
    check->solutions_found += sources.count;
    const bool whole = !check->changes || changes_touch_problem(check->changes, problem, solutions);
    if (!whole)
        keep_touched(check->changes, &sources);
    if (!whole && !sources.count)
        return true;
    const LoadedProblem *loaded = context_load_tests(context, problem, error);
    if (!loaded)
        return false;
    PlannedProblem planned = {
        {context, &check->findings, loaded, context->results.problems.count - 1},
        context->jobs.count,
        0};
    for (size_t i = 0; i < sources.count; i++) {
        const Submission source = sources.items[i];
        add_job(check, loaded, source,
                expected_of_solution(solutions, source.path, source.language->c_family));
    }
    if (whole && (!add_reference(check, &planned, error) || !audit_data(&planned.audit, error) ||
                  !audit_strays(&planned.audit, solutions, error)))
        return false;
    planned.count = context->jobs.count - planned.first;
    if (!planned.count)
        audit_warn(&planned.audit, "nothing-judged", NULL,
                   MSG("It has no reference and no solutions, so nothing was judged."));
    ARENA_PUSH(check->arena, &check->planned, planned);
    return true;
}

/* A mistake in one of several problems becomes a finding, so that the others are still checked and
 * no report passes without it. */
static bool record_broken(Check *check, const char *name, Error *error) {
    if (!check->several || error->kind != ERROR_USER)
        return false;
    check->options->on_broken_problem(error);
    Results *results = &check->context->results;
    ProblemRecord *record = ARENA_NEW(check->arena, ProblemRecord, 1);
    *record = (ProblemRecord){.name = name, .id = name, .rules = *rules_named(rules_names[0])};
    ARENA_PUSH(check->arena, &check->findings,
               (Finding){.kind = "broken-problem",
                         .problem = results->problems.count,
                         .file = name,
                         .fails = true,
                         .text = message_copy(check->arena, error_message(error))});
    ARENA_PUSH(check->arena, &results->problems, record);
    check->broken++;
    *error = (Error){0};
    return true;
}

static bool plan(Check *check, Error *error) {
    Context *context = check->context;
    const CheckOptions *options = check->options;
    ProblemList list = {0};
    if (!list_problems(check->arena, options->problems, &list, error))
        return false;
    check->several = list.names.count > 1;
    const Problem **problems = ARENA_NEW(check->arena, const Problem *, list.names.count);
    for (size_t i = 0; i < list.names.count; i++) {
        problems[i] = context_add_problem(context, list.names.items[i], error);
        if (!problems[i] && !record_broken(check, list.names.items[i], error))
            return false;
    }
    /* A group to skip may be a broken problem's. */
    if (!check->broken && !context_check_skips(context, error))
        return false;
    for (size_t i = 0; i < list.names.count; i++)
        if (!keep_going(error) || (problems[i] && !plan_problem(check, problems[i], error) &&
                                   !record_broken(check, list.names.items[i], error)))
            return false;
    if (check->broken)
        return true;
    if (options->solutions && !check->solutions_found && check->several)
        return fail_user(error,
                         "nothing to judge: no solution under %s/NAME for any problem NAME; name "
                         "the one problem that these solutions are for",
                         options->solutions);
    if (options->solutions && !check->solutions_found)
        return fail_user(error, "nothing to judge: no solution under %s", options->solutions);
    if (!context->jobs.count && (!check->changes || check->planned.count))
        return fail_user(error, "nothing to judge: no reference and no solutions were found; name "
                                "a folder of them with --solutions");
    return true;
}

/* Notes take time, and a verdict that was expected needs no explaining. */
static bool explain_surprises(Check *check, Error *error) {
    Job *surprises = ARENA_NEW(check->arena, Job, check->context->jobs.count);
    size_t count = 0;
    for (size_t i = 0; i < check->context->jobs.count; i++)
        if (!result_as_expected(check->context->jobs.items[i].result))
            surprises[count++] = check->context->jobs.items[i];
    return explain_jobs(check->context, surprises, count, false, error);
}

static bool judge_all(Check *check, Error *error) {
    Context *context = check->context;
    for (size_t i = 0; i < context->jobs.count; i++)
        context->jobs.items[i].result = &context->results.submissions.items[i];
    const BatchOptions options = {.keep_sources = check->options->keep_sources};
    if (!judge_jobs(context, context->jobs.items, context->jobs.count, options, error))
        return false;
    for (size_t i = 0; i < check->planned.count; i++) {
        const PlannedProblem *planned = &check->planned.items[i];
        if (!audit_timing(&planned->audit, context->jobs.items + planned->first, planned->count,
                          error))
            return false;
    }
    return explain_surprises(check, error);
}

bool check_problems(Context *context, const CheckOptions *options, size_t *broken, Error *error) {
    Arena *arena = &context->results.arena;
    Changes changes = {0};
    Check check = {context, options, arena, .changes = options->changed_since ? &changes : NULL};
    if ((check.changes &&
         !changes_since(context->engine, options->changed_since, arena, &changes, error)) ||
        !plan(&check, error) || !judge_all(&check, error))
        return false;
    Findings *findings = ARENA_NEW(arena, Findings, 1);
    *findings = (Findings){check.findings.items, check.findings.count};
    context->results.findings = findings;
    *broken = check.broken;
    return true;
}
