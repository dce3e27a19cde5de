#include "formats/import_dir.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/file.h"
#include "base/interrupt.h"
#include "config/problem_file.h"
#include "formats/kattis/limits.h"
#include "formats/made_tests.h"
#include "formats/same_files.h"

enum { MOST_FOLDER_NAME_BYTES = 60 };

bool import_dir_open(ImportDir *import_dir, Error *error) {
    const char *out = import_dir->options->out;
    import_dir->made_out = !is_folder(out);
    if (!folder_make(out, error))
        return false;
    AUTO_FREE char *canonical = realpath(out, NULL);
    AUTO_FREE char *pattern = canonical ? path_join(canonical, ".import-XXXXXX") : NULL;
    if (!pattern || !mkdtemp(pattern))
        return fail_errno(error, "cannot write in %s", out);
    import_dir->scratch = xstrdup(pattern);
    return true;
}

void import_dir_close(ImportDir *import_dir) {
    if (import_dir->engine)
        engine_close(import_dir->engine);
    if (import_dir->scratch)
        tree_remove(import_dir->scratch);
    if (import_dir->made_out)
        rmdir(import_dir->options->out); /* only if nothing came of it */
    free(import_dir->scratch);
    names_free(&import_dir->names);
}

char *import_dir_new_folder(ImportDir *import_dir, Error *error) {
    AUTO_FREE char *path = xasprintf("%s/%zu", import_dir->scratch, ++import_dir->scratch_folders);
    return folder_make(path, error) ? xstrdup(path) : NULL;
}

static const char *folder_name(ImportProblem *incoming) {
    const char *wanted = incoming->name ? incoming->name : import_title(incoming);
    const char *lower = lower_case(&incoming->arena, wanted ? wanted : "");
    return safe_name(&incoming->arena, text_prefix(str_of(lower), MOST_FOLDER_NAME_BYTES),
                     "problem");
}

/* Takes the first name that is free, or that this very problem got in an earlier import. */
static bool place(ImportDir *import_dir, ImportProblem *incoming, const char *written,
                  Imported *imported, Error *error) {
    const char *stem = folder_name(incoming), *taken = NULL;
    while (keep_going(error)) {
        const char *name = names_claim(&import_dir->names, stem, "");
        imported->folder = arena_take(&incoming->arena, path_join(import_dir->options->out, name));
        if (folder_is_within(written, imported->folder)) {
            imported->outcome = IMPORT_UNCHANGED;
            return true;
        }
        /* A folder replaces only an empty folder. */
        if (rename(written, imported->folder) == 0) {
            if (taken)
                import_note(incoming, "%s exists and differs, so it was left alone", taken);
            return true;
        }
        if (errno != ENOTEMPTY && errno != EEXIST && errno != ENOTDIR)
            return fail_errno(error, "cannot make %s", imported->folder);
        taken = taken ? taken : imported->folder;
    }
    return false;
}

/* A value that a problem file refuses should fail now, not when the problem is first run. */
static bool loads(const char *folder, Error *error) {
    Problem *problem = problem_load(folder, NULL, error);
    if (problem) {
        problem_free(problem);
        return true;
    }
    if (!starts_with(error->text, folder))
        return false;
    AUTO(arena_free) Arena arena = {0};
    const Message reason = error_within_folder(&arena, error, folder, ONE_LINE);
    return fail_user(error, "it would not load here: %p", &reason);
}

static bool open_engine(ImportDir *import_dir, Error *error) {
    if (!import_dir->engine)
        import_dir->engine = engine_open(&import_dir->options->engine, error);
    return import_dir->engine;
}

/* `work` is an empty folder for the problem's, and for the tests that are still to be made. */
static bool write_and_place(ImportDir *import_dir, ImportProblem *incoming, const char *work,
                            Imported *imported, Error *error) {
    AUTO_FREE char *folder = path_join(work, "whole");
    if (incoming->makes_tests && !(open_engine(import_dir, error) &&
                                   make_missing_tests(import_dir->engine, incoming, work, error)))
        return false;
    if (!import_finish(incoming, error) ||
        !import_write(incoming, folder, import_dir->scratch, error) || !loads(folder, error))
        return false;
    if (limits_need_settling(incoming) &&
        !(open_engine(import_dir, error) &&
          settle_limits(import_dir->engine, incoming, folder, error)))
        return false;
    return place(import_dir, incoming, folder, imported, error);
}

bool import_dir_put(ImportDir *import_dir, ImportProblem *incoming, bool read, const char *origin,
                    Error *error) {
    Imported imported = {IMPORT_WRITTEN, origin, incoming->format, .title = import_title(incoming)};
    AUTO_FREE char *work = read ? import_dir_new_folder(import_dir, error) : NULL;
    const bool placed = work && write_and_place(import_dir, incoming, work, &imported, error);
    if (work)
        tree_remove(work);
    if (!placed)
        return import_dir_reject(import_dir, incoming, origin, error);
    import_dir->found++;
    imported.tests = import_all_tests(incoming).count;
    imported.solutions = incoming->solution_count;
    imported.notes = incoming->notes;
    import_dir->options->report(&imported, import_dir->options->context);
    return true;
}

bool import_dir_reject(ImportDir *import_dir, const ImportProblem *incoming, const char *origin,
                       Error *error) {
    import_dir->found++;
    if (error->kind != ERROR_USER)
        return false;
    const Imported imported = {IMPORT_FAILED, origin, incoming ? incoming->format : NULL,
                               incoming ? import_title(incoming) : NULL,
                               .reason = error_message(error)};
    import_dir->options->report(&imported, import_dir->options->context);
    error->kind = ERROR_NONE;
    return true;
}
