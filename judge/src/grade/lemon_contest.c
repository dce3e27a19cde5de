#include "grade/lemon_contest.h"

#include "base/file.h"
#include "formats/lemon/task.h"
#include "handins/programs/contest_programs.h"
#include "model/score.h"

static bool find_file(Arena *arena, const char *name, const char **file, Error *error) {
    Words names = {0};
    *file = is_cdf_name(name) && is_file(name) ? name : NULL;
    if (is_folder(name) && !folder_list(name, arena, &names, error))
        return false;
    for (size_t i = 0; i < names.count; i++) {
        if (!is_cdf_name(names.items[i]) || names.items[i][0] == '.')
            continue;
        if (*file)
            return fail_user(error, "%s holds both %s and %s; name the one to grade", name,
                             path_base(*file), names.items[i]);
        *file = arena_take(arena, path_join(name, names.items[i]));
    }
    return *file || fail_user(error,
                              "%s is no LemonLime contest, which has a .cdf file; to grade a "
                              "problem, name the hand-ins after it",
                              name);
}

bool lemon_folder_find(Arena *arena, const char *name, LemonFolder *folder, Error *error) {
    if (!find_file(arena, name, &folder->file, error))
        return false;
    AUTO_FREE char *home = path_folder(folder->file);
    folder->data = arena_take(arena, path_join(home, "data"));
    folder->source = arena_take(arena, path_join(home, "source"));
    return true;
}

/* Gives the problem's folder, or NULL. */
static const char *write_task(Context *context, const LemonTask *task, Package data, Error *error) {
    Arena *arena = &context->results.arena;
    /* The contest is over, and its contestants learn from the tests that they failed. */
    AUTO(import_free)
    ImportProblem incoming = {.languages = &context->languages, .shows_tests = true};
    AUTO_FREE char *scratch = engine_new_folder(context->engine, error);
    if (!scratch || !read_lemon_task(task, data, &incoming, error) ||
        !import_finish(&incoming, error))
        return NULL;
    for (size_t i = 0; i < incoming.notes.count; i++)
        print_warning("task %s: %p", task->source_name, &incoming.notes.items[i]);
    const char *folder =
        arena_take(arena, path_join(scratch, safe_name(arena, str_of(task->source_name), "task")));
    return folder_make(folder, error) && import_write(&incoming, folder, scratch, error) ? folder
                                                                                         : NULL;
}

bool lemon_contest_load(Context *context, LemonFolder folder, Assignment *assignment,
                        Error *error) {
    Arena *arena = &context->results.arena;
    LemonContest contest;
    Package data;
    if (!cdf_load(arena, folder.file, &contest, error))
        return fail_within(error, "%s", folder.file);
    if (!package_of_folder(arena, folder.data, &data, error))
        return false;
    assignment->terms.title = *contest.title ? contest.title : NULL;
    assignment->terms.is_contest = true;
    for (size_t i = 0; i < contest.tasks.count; i++) {
        const LemonTask *task = &contest.tasks.items[i];
        const char *name = task->source_name;
        AssignmentItem item = assignment_item_at(arena, i, write_task(context, task, data, error));
        if (!item.problem)
            return fail_within(error, "%s: task %s", folder.file, task->title);
        for (size_t k = 0; k < i; k++)
            if (streq(contest.tasks.items[k].source_name, name))
                return fail_user(error, "%s: two tasks have the `sourceFileName` %s", folder.file,
                                 name);
        item.exercise.name = name;
        item.exercise.weight = lemon_task_points(task);
        item.required_path = task->in_subfolder ? arena_printf(arena, "%s/%s", name, name) : name;
        ARENA_PUSH(arena, &assignment->items, item);
    }
    return true;
}

static Note *misnamed_note(const Result *result) {
    for (size_t i = 0; i < result->notes.count; i++)
        if (streq(result->notes.items[i].kind, MISNAMED_NOTE))
            return &result->notes.items[i];
    return NULL;
}

static void score_nothing(Result *result, Note *note, const Exercise *exercise) {
    const Message cause = note->text;
    if (result_score(result) > 0)
        note->text = message_new(&result->arena, "%p; in its right place it would have scored %g",
                                 &cause, exercise_points(exercise, result_score(result)));
    result->notes.items[0] = *note;
    result->notes.count = 1;
    result->status = STATUS_GRADED;
    result->reason = (Message){0};
    result->verdict = VERDICT_CE;
    result->messages = "";
    result->tests = NULL;
    result->deciding = NO_TEST;
    result->time_ms = 0;
    result->memory_kb = 0;
    result_score_tests(result, 0);
}

void lemon_score_misnamed(Context *context, const Gradebook *gradebook) {
    size_t kept = 0;
    for (size_t i = 0; i < context->jobs.count; i++) {
        Result *result = context->jobs.items[i].result;
        Note *note = misnamed_note(result);
        if (note)
            score_nothing(result, note, &gradebook->exercises.items[result->attempt->exercise]);
        else
            context->jobs.items[kept++] = context->jobs.items[i];
    }
    context->jobs.count = kept;
}
