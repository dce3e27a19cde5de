/* judge grade PROBLEM HANDINS --out DIR */
#include "base/file.h"
#include "cli/command.h"
#include "workflow/judging.h"
#include "grade/output_folder.h"
#include "config/datetime.h"
#include "handins/handins.h"
#include "handins/layout/programs.h"
#include "handins/roster/worksheet.h"
#include "model/shard.h"
#include "similarity/copy_detection.h"

typedef struct {
    Args args; /* with the assignment's rule set, unless the command line has one */
    Context context;
    Assignment assignment;
    Earlier earlier;
    Gradebook gradebook;
    Starters starters;
    Programs programs; /* one for each submission */
} Grading;

static void grading_free(Grading *grading) {
    context_close(&grading->context);
    earlier_free(&grading->earlier);
}

static const char *absolute(Arena *arena, const char *path) {
    char *resolved = realpath(path, NULL);
    return resolved ? arena_take(arena, resolved) : NULL;
}

static bool read_terms(const Args *args, Assignment *assignment, Error *error) {
    Terms *terms = &assignment->terms;
    if (args->attempt) {
        terms->counting =
            streq(args->attempt, counting_names[COUNT_BEST]) ? COUNT_BEST : COUNT_LAST;
        assignment->counting_chosen = true;
    }
    if (args->ranklist)
        terms->ranklist =
            streq(args->ranklist, ranklist_names[RANK_ICPC]) ? RANK_ICPC : RANK_BY_SCORE;
    if (args->deadline && !datetime_parse(args->deadline, DATETIME_DEADLINE, &terms->deadline))
        return fail_user(error, "--deadline expects " DATETIME_EXAMPLE ", not `%s`",
                         args->deadline);
    return !args->late_penalty || late_policy_parse(args->late_penalty, &terms->late) ||
           fail_user(error, "--late-penalty expects %s, not `%s`", LATE_POLICY_EXAMPLE,
                     args->late_penalty);
}

/* Whoever removes the file from DIR means it; one elsewhere may only have been moved. */
static bool is_usual_overrides(Arena *arena, const char *path, const char *out) {
    return streq(path, arena_printf(arena, "%s/" OVERRIDES_NAME, absolute(arena, out) ?: out));
}

/* The file on the command line, else the one in DIR, else the one that the last grading used. */
static bool find_overrides(Grading *grading, Error *error) {
    Arena *arena = &grading->context.results.arena;
    const char *usual = arena_take(arena, path_join(grading->args.out, OVERRIDES_NAME));
    const char *remembered = grading->earlier.overrides_file, *path = grading->args.overrides_file;
    if (!path && is_file(usual))
        path = usual;
    if (!path && remembered && is_file(remembered)) {
        path = remembered;
        print_diagnostic("using the overrides in %s, as the last grading did", path);
    } else if (!path && remembered && !is_usual_overrides(arena, remembered, grading->args.out)) {
        return fail_user(error,
                         "the last grading used the overrides in %s, which is gone; name the file "
                         "with --overrides, or a file that holds `[]` to drop them",
                         remembered);
    } else if (!path && remembered) {
        print_warning("the last grading used the overrides in %s, which is gone", remembered);
    }
    grading->gradebook.overrides_file = path ? absolute(arena, path) : NULL;
    return !path || grading->gradebook.overrides_file || fail_errno(error, "cannot read %s", path);
}

static bool prepare(Grading *grading, Error *error) {
    Args *args = &grading->args;
    Context *context = &grading->context;
    Arena *arena = &context->results.arena;
    const char *download = absolute(arena, args->operands.items[1]),
               *out = absolute(arena, args->out);
    if (!download)
        return fail_errno(error, "cannot read %s", args->operands.items[1]);
    if (out && streq(out, download))
        return fail_user(error, "--out must not be the hand-ins' own folder");
    if (!time_zone_check(error) ||
        !assignment_load(arena, args->operands.items[0], &grading->assignment, error) ||
        !read_terms(args, &grading->assignment, error) ||
        !outputs_inspect(args->out, args->shards ? HOLDING_SHARD : HOLDING_CLASS, &grading->earlier,
                         error))
        return false;
    if (!args->overrides.rules)
        args->overrides.rules = grading->assignment.rules;
    if (!context_open(context, args, error))
        return false;
    return engine_confined(context->engine) || args->allow_unconfined ||
           fail_user(error, "this machine cannot confine students' programs fully (see `judge "
                            "doctor`); to run them all the same, add --allow-unconfined");
}

static bool add_starters(Grading *grading, const Problem *problem, Error *error) {
    Problem with_all = *problem;
    Arena *arena = &grading->context.results.arena;
    with_all.starters = (Words){0};
    words_append(arena, &with_all.starters, problem->starters);
    words_append(arena, &with_all.starters, grading->args.starters);
    return starters_load(arena, &with_all, &grading->starters, error);
}

static bool add_exercise(Grading *grading, Problem *problem, Exercise *exercise, Error *error) {
    Context *context = &grading->context;
    Gradebook *gradebook = &grading->gradebook;
    exercise->name = problem->name = exercise->name ? exercise->name : problem->name;
    for (size_t e = 0; e < gradebook->exercises.count; e++)
        if (streq(gradebook->exercises.items[e].name, exercise->name))
            return fail_user(error, "%s: problems %s and %s have the same name; give one a `name:`",
                             grading->args.operands.items[0], gradebook->exercises.items[e].label,
                             exercise->label);
    ARENA_PUSH(&context->results.arena, &gradebook->exercises, *exercise);
    return add_starters(grading, problem, error) && context_exam(context, problem, error);
}

static void choose_terms(Grading *grading) {
    const Assignment *assignment = &grading->assignment;
    const ProblemRecord *first = grading->context.results.problems.items[0];
    Terms *terms = &grading->gradebook.terms;
    *terms = assignment->terms;
    if (!terms->title && assignment->items.count > 1)
        terms->title = tr(grading->args.lang, "Assignment");
    if (!terms->title)
        terms->title = bilingual_in(first->title, grading->args.lang);
    if (!terms->title)
        terms->title = first->name;
}

static Words problem_paths(Grading *grading) {
    Words paths = {0};
    for (size_t i = 0; i < grading->assignment.items.count; i++)
        ARENA_PUSH(&grading->context.results.arena, &paths,
                   grading->assignment.items.items[i].problem);
    return paths;
}

static bool add_exercises(Grading *grading, Error *error) {
    Context *context = &grading->context;
    if (!context_problems(context, problem_paths(grading), error))
        return false;
    for (size_t i = 0; i < context->problems.count; i++)
        if (!add_exercise(grading, context->problems.items[i],
                          &grading->assignment.items.items[i].exercise, error))
            return false;
    choose_terms(grading);
    return outputs_match(grading->args.out, &grading->earlier, &context->results, error) &&
           find_overrides(grading, error);
}

static bool load_roster(Grading *grading, Roster *roster, Error *error) {
    Arena *arena = &grading->context.results.arena;
    Gradebook *gradebook = &grading->gradebook;
    if ((grading->args.roster && !roster_load(arena, grading->args.roster, roster, error)) ||
        !worksheet_choose_column(arena, roster, grading->args.column, gradebook->terms.title,
                                 gradebook_points(gradebook), error) ||
        !worksheet_set_scale(arena, roster, grading->args.scale, error))
        return false;
    if (roster->notice.packed)
        ARENA_PUSH(arena, &gradebook->notices, roster->notice);
    for (size_t i = 0; i < roster->warnings.count; i++)
        print_warning("%s", roster->warnings.items[i]);
    gradebook->worksheet = roster->worksheet;
    return true;
}

/* The instructor's own files may lie among the hand-ins. */
static Words own_files(Grading *grading) {
    Arena *arena = &grading->context.results.arena;
    const Args *args = &grading->args;
    const char *named[] = {args->out, args->roster, args->operands.items[0],
                           grading->gradebook.overrides_file};
    Words files = problem_paths(grading);
    words_append(arena, &files, (Words){named, COUNT_OF(named), COUNT_OF(named)});
    words_append(arena, &files, args->starters);
    return files;
}

static void warn_of_unused_deadline(Grading *grading) {
    Results *results = &grading->context.results;
    Gradebook *gradebook = &grading->gradebook;
    for (size_t i = 0; i < results->submissions.count; i++)
        if (results->submissions.items[i].submitted ||
            results->submissions.items[i].attempt->marked_late ||
            results->submissions.items[i].attempt->lateness != LATENESS_BY_STAMP)
            return;
    bool lacks_worksheet = false;
    for (size_t i = 0; i < results->submissions.count && !gradebook->worksheet.platform; i++)
        lacks_worksheet |=
            strstr(results->submissions.items[i].source, "_assignsubmission_") != NULL;
    if (lacks_worksheet && gradebook->terms.late.percent > 0)
        ARENA_PUSH(&results->arena, &gradebook->notices,
                   MSG("Moodle's download does not say who was late; give its grading "
                       "worksheet as the --roster"));
    else if (gradebook->terms.deadline || gradebook->terms.late.percent > 0)
        print_warning("no hand-in has a time stamp or a late mark, so none counts as late");
}

static bool take_in(Grading *grading, Error *error) {
    Context *context = &grading->context;
    IntakeRequest request = {.download = grading->args.operands.items[1],
                             .excluded = own_files(grading),
                             .pattern = grading->args.pattern,
                             .overrides = grading->gradebook.overrides_file,
                             .assignment = &grading->assignment,
                             .languages = &context->languages};
    AUTO_FREE char *scratch = engine_new_folder(context->engine, error);
    request.scratch = scratch;
    if (!scratch || !load_roster(grading, &request.roster, error) ||
        !intake_class(&request, &context->results, &grading->gradebook, &grading->programs, error))
        return false;
    gradebook_note_clock_changes(&grading->gradebook, &context->results);
    warn_of_unused_deadline(grading);
    return true;
}

/* Sources that share no header may be a program and a draft, which only fail together. */
static void doubt_joint_build(Arena *arena, const Job *job) {
    Result *result = job->result;
    const Words others = job->submission.others;
    if (result->verdict != VERDICT_CE || !others.count || result->files.count > 1 + others.count)
        return;
    const char *other = path_base(others.items[0]);
    const Message doubt = message_new(
        arena, "%s does not compile together with %s; `ignore` a draft", result->source, other);
    Attempt *attempt = ARENA_NEW(arena, Attempt, 1);
    *attempt = *result->attempt;
    attempt->doubt = message_join(arena, attempt->doubt, doubt);
    result->attempt = attempt;
}

static bool judge_programs(Grading *grading, Error *error) {
    const Args *args = &grading->args;
    Context *context = &grading->context;
    AUTO_FREE Job *jobs = xcalloc(context->results.submissions.count, sizeof *jobs);
    size_t count = 0;
    for (size_t i = 0; i < context->results.submissions.count; i++) {
        Result *result = &context->results.submissions.items[i];
        if (grading->programs.items[i].language)
            jobs[count++] = (Job){context->loaded_problems.items[result->attempt->exercise],
                                  grading->programs.items[i], result};
    }
    const BatchOptions options = {.extent = args->all_tests ? EXTENT_ALL : EXTENT_GROUP_UNTIL_TLE,
                                  .keep_sources = true};
    if (!judge_jobs(context, jobs, count, options, error))
        return false;
    for (size_t i = 0; i < count; i++)
        doubt_joint_build(&context->results.arena, &jobs[i]);
    return explain_results(context, jobs, count, false, error);
}

/* A shard only carries what `merge` needs for this. */
static bool conclude(Grading *grading, Error *error) {
    Results *results = &grading->context.results;
    results->gradebook = &grading->gradebook;
    if (!results->shard) {
        gradebook_tally(&grading->gradebook, results);
        return find_similar_pairs(results, grading->starters, error);
    }
    Similarities *none = ARENA_NEW(&results->arena, Similarities, 1);
    none->starters = grading->starters;
    results->similarities = none;
    return true;
}

int grade_main(const Args *args, Error *error) {
    AUTO(grading_free) Grading grading = {.args = *args};
    const Results *results = &grading.context.results;
    if (!prepare(&grading, error) || !add_exercises(&grading, error) || !take_in(&grading, error))
        return (int)error->kind;
    if (args->shards)
        shard_keep(&grading.context.results, grading.programs.items, args->shard, args->shards);
    if (!judge_programs(&grading, error) || !conclude(&grading, error) ||
        !outputs_save(args->out, results, args->lang, error))
        return (int)error->kind;
    outputs_print(args, args->out, results, &grading.earlier);
    return outputs_status(results, error);
}
