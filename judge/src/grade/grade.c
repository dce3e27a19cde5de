#include "grade/grade.h"

#include "base/file.h"
#include "config/datetime.h"
#include "grade/earlier_work.h"
#include "grade/marks_file.h"
#include "handins/roster/worksheet.h"
#include "model/shard.h"
#include "selfcheck/selfcheck.h"
#include "similarity/copy_detection.h"
#include "workflow/progress.h"

void grading_free(Grading *grading) {
    for (size_t i = 0; i < grading->whole_class.count; i++)
        arena_free(&grading->whole_class.items[i].result->arena);
    context_close(&grading->context);
    earlier_grading_free(&grading->earlier);
}

static const char *absolute(Arena *arena, const char *path) {
    char *resolved = realpath(path, NULL);
    return resolved ? arena_take(arena, resolved) : NULL;
}

static bool find_contest(Grading *grading, Error *error) {
    GradeOptions *options = &grading->options;
    if (options->download)
        return true;
    if (!lemon_folder_find(&grading->context.results.arena, options->assignment, &grading->contest,
                           error))
        return false;
    options->download = grading->contest.source;
    return true;
}

static bool check_folders(Grading *grading, Error *error) {
    Arena *arena = &grading->context.results.arena;
    const GradeOptions *options = &grading->options;
    const char *download = absolute(arena, options->download), *out = absolute(arena, options->out);
    if (!download)
        return fail_errno(error, "cannot read %s", options->download);
    return !out || !streq(out, download) ||
           fail_user(error, "--out must not be the hand-ins' own folder");
}

/* The options win over the assignment's file. */
static bool load_assignment(Grading *grading, Error *error) {
    const GradeOptions *options = &grading->options;
    Assignment *assignment = &grading->assignment;
    if (!time_zone_check(error) ||
        (!grading->contest.file &&
         !assignment_load(&grading->context.results.arena, options->assignment, assignment, error)))
        return false;
    if (!grading->judging.overrides.rules)
        grading->judging.overrides.rules = assignment->rules;
    Terms *terms = &assignment->terms;
    if (options->attempt) {
        terms->counting =
            streq(options->attempt, counting_names[COUNT_BEST]) ? COUNT_BEST : COUNT_LAST;
        assignment->counting_chosen = true;
    }
    terms->is_contest |= options->ranklist != NULL;
    if (options->ranklist)
        terms->ranklist =
            streq(options->ranklist, ranklist_names[RANK_ICPC]) ? RANK_ICPC : RANK_BY_SCORE;
    if (options->deadline &&
        !datetime_parse(options->deadline, DATETIME_DEADLINE, &terms->deadline))
        return fail_user(error,
                         "--deadline expects a time such as 2026-03-04 22:00 or "
                         "2026-03-04T22:00+08:00, not `%s`",
                         options->deadline);
    if (options->deadline)
        terms->zone_gap = datetime_zone_gap(options->deadline);
    return !options->late_penalty || late_policy_parse(options->late_penalty, &terms->late) ||
           fail_user(
               error,
               "--late-penalty expects a penalty such as 20%%, 10%%/day or 5%%/hour, not `%s`",
               options->late_penalty);
}

static bool inspect_output_folder(Grading *grading, Error *error) {
    return output_folder_inspect(grading->options.out,
                                 grading->judging.shards ? CONTENT_SHARD : CONTENT_CLASS,
                                 &grading->earlier, error);
}

static bool open_engine(Grading *grading, Error *error) {
    return context_open(&grading->context, &grading->judging, error) &&
           context_require_confinement(&grading->context, error);
}

static bool load_contest(Grading *grading, Error *error) {
    return !grading->contest.file ||
           lemon_contest_load(&grading->context, grading->contest, &grading->assignment, error);
}

static bool add_starters(Grading *grading, const Problem *problem, Error *error) {
    Problem with_all = *problem;
    Arena *arena = &grading->context.results.arena;
    with_all.starters = (Words){0};
    words_append(arena, &with_all.starters, problem->starters);
    words_append(arena, &with_all.starters, grading->options.starters);
    return starters_load(arena, &with_all, &grading->starters, error);
}

static bool add_exercise(Grading *grading, Problem *problem, Exercise *exercise, Error *error) {
    Context *context = &grading->context;
    Gradebook *gradebook = &grading->gradebook;
    exercise->name = problem->name = exercise->name ? exercise->name : problem->name;
    for (size_t e = 0; e < gradebook->exercises.count; e++)
        if (streq(gradebook->exercises.items[e].name, exercise->name))
            return fail_user(error, "%s: problems %s and %s have the same name; give one a `name:`",
                             grading->options.assignment, gradebook->exercises.items[e].label,
                             exercise->label);
    ARENA_PUSH(&context->results.arena, &gradebook->exercises, *exercise);
    return add_starters(grading, problem, error) && context_load_tests(context, problem, error);
}

static void choose_terms(Grading *grading) {
    const Assignment *assignment = &grading->assignment;
    const ProblemRecord *first = grading->context.results.problems.items[0];
    Terms *terms = &grading->gradebook.terms;
    *terms = assignment->terms;
    if (!terms->title && assignment->items.count > 1)
        terms->title = tr(grading->context.lang, "Assignment");
    if (!terms->title)
        terms->title = bilingual_in(first->title, grading->context.lang);
    if (!terms->title)
        terms->title = first->name;
}

static bool load_problems(Grading *grading, Error *error) {
    Context *context = &grading->context;
    for (size_t i = 0; i < grading->assignment.items.count; i++)
        if (!context_add_problem(context, grading->assignment.items.items[i].problem, error))
            return false;
    if (!context_check_skips(context, error))
        return false;
    for (size_t i = 0; i < context->problems.count; i++)
        if (!add_exercise(grading, context->problems.items[i],
                          &grading->assignment.items.items[i].exercise, error))
            return false;
    choose_terms(grading);
    grading->gradebook.criteria = grading->assignment.criteria;
    return output_folder_check_same_work(grading->options.out, &grading->earlier, &context->results,
                                         error);
}

/* The named file, else the one in the output folder, else the one that the last grading used. One
 * that is gone from the output folder was removed on purpose; elsewhere it may have been moved. */
static bool find_overrides(Grading *grading, Error *error) {
    Arena *arena = &grading->context.results.arena;
    const char *out = grading->options.out, *usual = path_in(arena, out, OVERRIDES_NAME);
    const char *path = grading->options.overrides_file ?: is_file(usual) ? usual : NULL;
    const char *remembered = path ? NULL : grading->earlier.overrides_file;
    if (remembered && is_file(remembered)) {
        path = remembered;
        print_diagnostic("using the overrides in %s, as the last grading did", path);
    } else if (remembered &&
               streq(remembered, path_in(arena, absolute(arena, out) ?: out, OVERRIDES_NAME))) {
        print_warning("the last grading used the overrides in %s, which is gone", remembered);
    } else if (remembered) {
        return fail_user(error,
                         "the last grading used the overrides in %s, which is gone; name the file "
                         "with --overrides, or a file that holds `[]` to drop them",
                         remembered);
    }
    grading->gradebook.overrides_file = path ? absolute(arena, path) : NULL;
    return !path || grading->gradebook.overrides_file || fail_errno(error, "cannot read %s", path);
}

static bool load_roster(Grading *grading, Error *error) {
    Roster *roster = &grading->roster;
    Arena *arena = &grading->context.results.arena;
    Gradebook *gradebook = &grading->gradebook;
    if ((grading->options.roster && !roster_load(arena, grading->options.roster, roster, error)) ||
        !worksheet_choose_column(arena, roster, grading->options.column, gradebook->terms.title,
                                 gradebook_points(gradebook), error) ||
        !worksheet_set_scale(arena, roster, grading->options.scale, error))
        return false;
    if (roster->notice.packed)
        ARENA_PUSH(arena, &gradebook->notices, roster->notice);
    for (size_t i = 0; i < roster->warnings.count; i++)
        print_warning("%p", &roster->warnings.items[i]);
    gradebook->worksheet = roster->worksheet;
    return true;
}

/* The instructor's own files may lie among the hand-ins. */
static Words own_files(Grading *grading) {
    Arena *arena = &grading->context.results.arena;
    const GradeOptions *options = &grading->options;
    const char *named[] = {options->out, options->roster, options->assignment,
                           grading->gradebook.overrides_file,
                           options->marks_file ?: grading->earlier.marks_file};
    Words files = {0};
    for (size_t i = 0; i < grading->assignment.items.count; i++)
        ARENA_PUSH(arena, &files, grading->assignment.items.items[i].problem);
    words_append(arena, &files, (Words){named, COUNT_OF(named), COUNT_OF(named)});
    words_append(arena, &files, options->starters);
    words_append(arena, &files, options->compare_with);
    return files;
}

/* A majority must be the same in every shard, so it is drawn from the whole class. */
static void keep_shard(Grading *grading) {
    Context *context = &grading->context;
    Arena *arena = &context->results.arena;
    for (size_t i = 0; i < context->results.submissions.count; i++) {
        const Result *result = &context->results.submissions.items[i];
        if (!grading->programs.items[i].language)
            continue;
        Result *unsaved = ARENA_NEW(arena, Result, 1);
        unsaved->user = arena_strdup(arena, result->user);
        unsaved->source = arena_strdup(arena, result->source);
        ARENA_PUSH(arena, &grading->whole_class,
                   (Job){context->loaded_problems.items[result->attempt->exercise],
                         grading->programs.items[i], unsaved});
    }
    shard_keep(&context->results, grading->programs.items, grading->judging.shard,
               grading->judging.shards);
}

static bool collect_hand_ins(Grading *grading, Error *error) {
    Context *context = &grading->context;
    ClassRequest request = {.download = grading->options.download,
                            .excluded = own_files(grading),
                            .pattern = grading->options.pattern,
                            .overrides = grading->gradebook.overrides_file,
                            .roster = grading->roster,
                            .assignment = &grading->assignment,
                            .languages = &context->languages};
    AUTO_FREE char *scratch = engine_new_folder(context->engine, error);
    request.scratch = scratch;
    if (!scratch || !handins_read_class(&request, &context->results, &grading->gradebook,
                                        &grading->programs, error))
        return false;
    gradebook_note_clock_changes(&grading->gradebook, &context->results);
    if (grading->judging.shards)
        keep_shard(grading);
    return true;
}

static bool read_marks(Grading *grading, Error *error) {
    return marks_file_read(&grading->context.results.arena, grading->options.marks_file,
                           grading->earlier.marks_file, grading->options.out, &grading->gradebook,
                           error);
}

static bool load_earlier_work(Grading *grading, Error *error) {
    Context *context = &grading->context;
    Arena *arena = &context->results.arena;
    const GradeOptions *options = &grading->options;
    Words seen = {0};
    ARENA_PUSH(arena, &seen, absolute(arena, options->download));
    ARENA_PUSH(arena, &seen, absolute(arena, options->out) ?: "");
    for (size_t i = 0; i < options->compare_with.count; i++) {
        const char *path = options->compare_with.items[i], *real = absolute(arena, path);
        if (!real)
            return fail_errno(error, "cannot read %s", path);
        if (words_contain(seen, real))
            return fail_user(error, "--compare-with %s is this class's own work, or is named twice",
                             path);
        ARENA_PUSH(arena, &seen, real);
        AUTO_FREE char *scratch = engine_new_folder(context->engine, error);
        const char *contestants = path_in(arena, path, "source");
        ClassRequest request = {
            .download = grading->contest.file && is_folder(contestants) ? contestants : path,
            .pattern = options->pattern,
            .assignment = &grading->assignment,
            .languages = &context->languages,
            .scratch = scratch};
        ARENA_PUSH(arena, &request.excluded, options->download);
        ARENA_PUSH(arena, &request.excluded, options->out);
        if (!scratch || !earlier_work_load(&request, &grading->gradebook, &context->results,
                                           &grading->earlier_programs, error))
            return false;
    }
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

/* They are saved with the results, so that the pages can give all of a test that they cut. */
static void keep_failed_tests(const Job *job) {
    for (size_t t = 0; job->result->tests && t < job->loaded->record->tests.count; t++) {
        const TestCase *test = &job->loaded->tests[t];
        TestRecord *record = &job->loaded->record->tests.items[t];
        if (!job->result->tests[t].evidence)
            continue;
        record->whole_input = (WholeText){test->input.bytes, test->input.path};
        record->whole_answer = (WholeText){test->answer.bytes, test->answer.path};
    }
}

static bool judge_programs(Grading *grading, Error *error) {
    Context *context = &grading->context;
    Arena *arena = &context->results.arena;
    for (size_t i = 0; i < context->results.submissions.count; i++) {
        Result *result = &context->results.submissions.items[i];
        if (grading->programs.items[i].language)
            ARENA_PUSH(arena, &context->jobs,
                       (Job){context->loaded_problems.items[result->attempt->exercise],
                             grading->programs.items[i], result});
    }
    const BatchOptions options = {.extent = EXTENT_GROUP_UNTIL_TLE, .keep_sources = true};
    if (!judge_jobs(context, context->jobs.items, context->jobs.count, options, error))
        return false;
    for (size_t i = 0; i < context->jobs.count; i++) {
        doubt_joint_build(arena, &context->jobs.items[i]);
        keep_failed_tests(&context->jobs.items[i]);
    }
    lemon_score_misnamed(context, &grading->gradebook);
    return true;
}

static JobList jobs_of_whole_class(const Grading *grading) {
    return grading->judging.shards
               ? (JobList){grading->whole_class.items, grading->whole_class.count}
               : (JobList){grading->context.jobs.items, grading->context.jobs.count};
}

/* A fix must do more than fit the tests. It can hunt by itself only with a reference and a declared
 * input; otherwise the class gives it further inputs. */
static bool explain_failures(Grading *grading, Error *error) {
    Context *context = &grading->context;
    for (size_t i = 0; i < context->loaded_problems.count && !context->options.no_explain; i++) {
        LoadedProblem *loaded = context->loaded_problems.items[i];
        const Problem *problem = loaded->problem;
        if (!problem->has_commands && !(problem->reference && problem->input))
            selfcheck_find_agreed(context->engine, jobs_of_whole_class(grading), loaded,
                                  &context->results.arena);
    }
    return explain_jobs(context, context->jobs.items, context->jobs.count, false, error);
}

static bool try_further_inputs(Grading *grading, Error *error) {
    const Context *context = &grading->context;
    const JobList jobs = {context->jobs.items, context->jobs.count};
    for (size_t i = 0; i < context->loaded_problems.count && !context->options.no_explain; i++) {
        AUTO(progress_end) Progress bar = {.label = tr(context->lang, "Trying further inputs")};
        const SelfCheckRequest request = {context->loaded_problems.items[i], jobs,
                                          jobs_of_whole_class(grading), progress_show, &bar};
        if (!selfcheck_problem(context->engine, &request, &(bool){0}, error))
            return false;
    }
    return true;
}

bool conclude_class(Results *results, Gradebook *gradebook, Starters starters,
                    EarlierPrograms earlier, Error *error) {
    gradebook_tally(gradebook, results);
    return find_similar_pairs(results, starters, earlier, error);
}

/* A shard only saves what `merge` needs to conclude the class. */
static bool conclude(Grading *grading, Error *error) {
    Results *results = &grading->context.results;
    results->gradebook = &grading->gradebook;
    if (!results->shard)
        return conclude_class(results, &grading->gradebook, grading->starters,
                              grading->earlier_programs, error);
    Similarities *none = ARENA_NEW(&results->arena, Similarities, 1);
    none->starters = grading->starters;
    none->earlier = grading->earlier_programs;
    results->similarities = none;
    return true;
}

static bool write_output_folder(Grading *grading, Error *error) {
    const Context *context = &grading->context;
    return output_folder_save(grading->options.out, &context->results, context->lang, error);
}

/* In order. Every mistake of the user's is found before a student's program runs, and only the last
 * step writes into the output folder. */
static bool (*const steps[])(Grading *, Error *) = {
    find_contest, /* gives `contest` */
    check_folders,
    load_assignment,       /* `assignment` */
    inspect_output_folder, /* `earlier` */
    open_engine,
    load_contest,       /* its tasks, as the items of `assignment` */
    load_problems,      /* their tests, `starters`, and the gradebook's exercises and terms */
    find_overrides,     /* the gradebook's `overrides_file` */
    load_roster,        /* `roster` */
    collect_hand_ins,   /* the students, their submissions and `programs` */
    read_marks,         /* what was given by hand */
    load_earlier_work,  /* `earlier_programs` */
    judge_programs,     /* the context's jobs, with verdicts and scores */
    explain_failures,   /* notes */
    try_further_inputs, /* smallest failing inputs and counterexamples */
    conclude,           /* marks and similar pairs */
    write_output_folder,
};

bool grade_class(Grading *grading, Error *error) {
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        if (!steps[i](grading, error))
            return false;
    return true;
}
