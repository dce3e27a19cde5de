/* `judge check`: every problem's data is current, and every solution gets its expected verdict. */
#include "base/file.h"
#include "base/interrupt.h"
#include "check/audit.h"
#include "check/git_changes.h"
#include "cli/command.h"
#include "cli/github.h"
#include "workflow/judging.h"
#include "grade/output_folder.h"
#include "workflow/sources.h"
#include "config/expected.h"

/* One problem, whose jobs are `count` from `first` on. */
typedef struct {
    Audit audit;
    size_t first, count;
} Part;

typedef struct {
    Context context;
    Arena *arena;
    const Changes *changes; /* NULL: check everything */
    bool several;           /* problems */
    size_t broken;          /* problems with a mistake that stopped their check */
    size_t solutions_found; /* touched or not */
    VEC(Part) parts;
    VEC(Job) jobs; /* one for each result */
    FindingList findings;
} Check;

static void check_end(Check *check) {
    context_close(&check->context);
}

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
static bool list_problems(Arena *arena, Words operands, ProblemList *list, Error *error) {
    bool found = false;
    if (!operands.count)
        return list_folder(arena, ".", list, &found, error) &&
               (found || fail_user(error, "nothing to check: there is no problem.yaml under "
                                          "this folder; name a problem"));
    for (size_t i = 0; i < operands.count; i++) {
        const char *name = operands.items[i];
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
    const char *given = check->context.args->solutions;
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
    VEC_PUSH(&check->context.results.submissions, result);
    ARENA_PUSH(check->arena, &check->jobs, (Job){.loaded = loaded, .submission = source});
}

static bool gather(Check *check, const char *path, Sources *sources, Error *error) {
    return !path || sources_gather(&check->context.languages, (Words){&path, 1, 1}, check->arena,
                                   sources, error);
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
static bool add_reference(Check *check, const Part *part, Error *error) {
    Sources reference = {0};
    if (!gather(check, part->audit.loaded->problem->reference, &reference, error))
        return false;
    AUTO_FREE char *real = reference.count ? realpath(reference.items[0].path, NULL) : NULL;
    for (size_t i = part->first; real && i < check->jobs.count; i++) {
        const Result *result = &check->context.results.submissions.items[i];
        AUTO_FREE char *other = realpath(result->source, NULL);
        if (other && streq(other, real) && result->expected == verdict_bit(VERDICT_AC))
            return true;
    }
    if (reference.count)
        add_job(check, part->audit.loaded, reference.items[0], verdict_bit(VERDICT_AC));
    return true;
}

static bool plan_problem(Check *check, const Problem *problem, Error *error) {
    Context *context = &check->context;
    const char *solutions = solutions_of(check, problem);
    Sources sources = {0};
    if (!gather(check, solutions, &sources, error))
        return fail_within(error, "the solutions of %s", problem->name);
    check->solutions_found += sources.count;
    const bool whole = !check->changes || changes_touch_problem(check->changes, problem, solutions);
    if (!whole)
        keep_touched(check->changes, &sources);
    if (!whole && !sources.count)
        return true;
    const LoadedProblem *loaded = context_exam(context, problem, error);
    if (!loaded)
        return false;
    Part part = {{context, &check->findings, loaded, context->results.problems.count - 1},
                 check->jobs.count,
                 0};
    for (size_t i = 0; i < sources.count; i++) {
        const Submission source = sources.items[i];
        add_job(check, loaded, source,
                expected_of_solution(solutions, source.path, source.language->c_family));
    }
    if (whole && (!add_reference(check, &part, error) || !audit_data(&part.audit, error) ||
                  !audit_strays(&part.audit, solutions, error)))
        return false;
    part.count = check->jobs.count - part.first;
    if (!part.count)
        audit_warn(&part.audit, "nothing-judged", NULL,
                   MSG("It has no reference and no solutions, so nothing was judged."));
    ARENA_PUSH(check->arena, &check->parts, part);
    return true;
}

/* A mistake in one of several problems becomes a finding, so that the others are still checked and
 * no report passes without it. */
static bool go_on_past(Check *check, const char *name, Error *error) {
    if (!check->several || error->kind != ERROR_USER)
        return false;
    if (on_github_actions())
        github_annotate_error(error);
    print_diagnostic("%p", ERROR_MESSAGE(error));
    Results *results = &check->context.results;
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
    Context *context = &check->context;
    const Args *args = context->args;
    ProblemList list = {0};
    if (!list_problems(check->arena, args->operands, &list, error))
        return false;
    check->several = list.names.count > 1;
    const Problem **problems = ARENA_NEW(check->arena, const Problem *, list.names.count);
    for (size_t i = 0; i < list.names.count; i++) {
        problems[i] = context_add_problem(context, list.names.items[i], error);
        if (!problems[i] && !go_on_past(check, list.names.items[i], error))
            return false;
    }
    /* A group to skip may be a broken problem's. */
    if (!check->broken && !problems_check_skips(context->problems.items, context->problems.count,
                                                args->overrides.skip_groups, error))
        return false;
    for (size_t i = 0; i < list.names.count; i++)
        if (!keep_going(error) || (problems[i] && !plan_problem(check, problems[i], error) &&
                                   !go_on_past(check, list.names.items[i], error)))
            return false;
    if (check->broken)
        return true;
    if (args->solutions && !check->solutions_found)
        return fail_user(error, "nothing to judge: no solution under %s%s", args->solutions,
                         check->several ? "/NAME for any problem NAME; name the one problem that "
                                          "these solutions are for"
                                        : "");
    if (!check->jobs.count && (!check->changes || check->parts.count))
        return fail_user(error, "nothing to judge: no reference and no solutions were found; name "
                                "a folder of them with --solutions");
    return true;
}

/* Notes take time, and a verdict that was expected needs no explaining. */
static bool explain_surprises(Check *check, Error *error) {
    Job *surprises = ARENA_NEW(check->arena, Job, check->jobs.count);
    size_t count = 0;
    for (size_t i = 0; i < check->jobs.count; i++)
        if (!result_as_expected(check->jobs.items[i].result))
            surprises[count++] = check->jobs.items[i];
    return explain_results(&check->context, surprises, count, false, error);
}

static bool judge_all(Check *check, Error *error) {
    Context *context = &check->context;
    for (size_t i = 0; i < check->jobs.count; i++)
        check->jobs.items[i].result = &context->results.submissions.items[i];
    const BatchOptions options = {.extent = context->args->all_tests ? EXTENT_ALL : EXTENT_BY_RULES,
                                  .keep_sources = context->args->out};
    if (!judge_jobs(context, check->jobs.items, check->jobs.count, options, error))
        return false;
    for (size_t i = 0; i < check->parts.count; i++) {
        const Part *part = &check->parts.items[i];
        if (!audit_timing(&part->audit, check->jobs.items + part->first, part->count, error))
            return false;
    }
    return explain_surprises(check, error);
}

int check_main(const Args *args, Error *error) {
    Changes changes = {0};
    AUTO(check_end) Check check = {.changes = args->changed_since ? &changes : NULL};
    check.arena = &check.context.results.arena;
    if (!out_is_free(args, error) || !context_open(&check.context, args, error) ||
        (args->changed_since &&
         !changes_since(check.context.engine, args->changed_since, check.arena, &changes, error)) ||
        !plan(&check, error) || !judge_all(&check, error)) {
        if (on_github_actions() && error->kind == ERROR_USER)
            github_annotate_error(error);
        return (int)error->kind;
    }
    if (!check.parts.count && !check.broken && !streq(args->format, "table"))
        print_diagnostic("nothing to check: no problem or solution has changed since %s",
                         args->changed_since);
    const Findings findings = {check.findings.items, check.findings.count};
    check.context.results.findings = &findings;
    if (args->out && !outputs_save(args->out, &check.context.results, args->lang, error))
        return (int)error->kind;
    const int status = results_publish(args, &check.context.results, error);
    if (!check.broken || status >= ERROR_USER)
        return status;
    fail_user(error, "%zu of the problems could not be checked", check.broken);
    return (int)error->kind;
}
