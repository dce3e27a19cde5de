#include "formats/import_dir.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/file.h"
#include "base/interrupt.h"
#include "formats/same_files.h"
#include "formats/settle_limits.h"
#include "config/problem_file.h"

enum { MOST_FOLDER_NAME_BYTES = 60 };

bool shelf_open(Shelf *shelf, Error *error) {
    const char *out = shelf->options->out;
    shelf->made_out = !is_folder(out);
    if (!folder_make(out, error))
        return false;
    AUTO_FREE char *canonical = realpath(out, NULL);
    AUTO_FREE char *pattern = canonical ? path_join(canonical, ".import-XXXXXX") : NULL;
    if (!pattern || !mkdtemp(pattern))
        return fail_errno(error, "cannot write in %s", out);
    shelf->scratch = xstrdup(pattern);
    return true;
}

void shelf_close(Shelf *shelf) {
    if (shelf->engine)
        engine_close(shelf->engine);
    if (shelf->scratch)
        tree_remove(shelf->scratch);
    if (shelf->made_out)
        rmdir(shelf->options->out); /* only if nothing came of it */
    free(shelf->scratch);
    names_free(&shelf->names);
}

char *shelf_new_folder(Shelf *shelf, Error *error) {
    AUTO_FREE char *path = xasprintf("%s/%zu", shelf->scratch, ++shelf->scratch_folders);
    return folder_make(path, error) ? xstrdup(path) : NULL;
}

static const char *folder_name(Draft *draft) {
    const char *wanted = draft->name ? draft->name : draft_title(draft);
    AUTO_FREE char *lower = xstrdup(wanted ? wanted : "");
    for (char *at = lower; *at; at++)
        *at = (char)tolower((uint8_t)*at);
    return safe_name(&draft->arena, text_prefix(str_of(lower), MOST_FOLDER_NAME_BYTES), "problem");
}

/* Takes the first name that is free, or whose folder is this very problem from an earlier import.
 */
static bool place(Shelf *shelf, Draft *draft, const char *written, Imported *imported,
                  Error *error) {
    const char *stem = folder_name(draft), *taken = NULL;
    while (keep_going(error)) {
        const char *name = names_claim(&shelf->names, stem, "");
        imported->folder = arena_take(&draft->arena, path_join(shelf->options->out, name));
        if (folder_is_within(written, imported->folder)) {
            imported->outcome = IMPORT_UNCHANGED;
            return true;
        }
        /* A folder replaces only an empty folder. */
        if (rename(written, imported->folder) == 0) {
            if (taken)
                draft_note(draft, "%s exists and differs, so it was left alone", taken);
            return true;
        }
        if (errno != ENOTEMPTY && errno != EEXIST && errno != ENOTDIR)
            return fail_errno(error, "cannot make %s", imported->folder);
        taken = taken ? taken : imported->folder;
    }
    return false;
}

/* So that a limit or a count that a problem file refuses fails now, and not when it is first run.
 */
static bool loads(const char *folder, Error *error) {
    Problem *problem = problem_load(folder, NULL, error);
    if (problem) {
        problem_free(problem);
        return true;
    }
    if (!starts_with(error->text, folder))
        return false;
    AUTO_FREE char *reason = xstrdup(error->text + strlen(folder) + 1);
    return fail_user(error, "it would not load here: %s", reason);
}

static bool try_out(Shelf *shelf, Draft *draft, const char *folder, Error *error) {
    if (!shelf->engine)
        shelf->engine = engine_open(&shelf->options->engine, error);
    return shelf->engine && trial_settle(shelf->engine, draft, folder, error);
}

bool shelf_put(Shelf *shelf, Draft *draft, const char *origin, Error *error) {
    AUTO_FREE char *folder = shelf_new_folder(shelf, error);
    if (!folder)
        return false;
    draft_finish(draft);
    Imported imported = {IMPORT_WRITTEN,
                         origin,
                         draft->format,
                         draft_title(draft),
                         .tests = draft_test_count(draft),
                         .solutions = draft->solution_count};
    const bool placed = draft_write(draft, folder, shelf->scratch, error) && loads(folder, error) &&
                        (!trial_wanted(draft) || try_out(shelf, draft, folder, error)) &&
                        place(shelf, draft, folder, &imported, error);
    tree_remove(folder);
    imported.notes = draft->notes;
    if (placed)
        shelf->options->report(&imported, shelf->options->context);
    return placed;
}

bool shelf_reject(const Shelf *shelf, const Draft *draft, const char *origin, Error *error) {
    if (error->kind != ERROR_USER)
        return false;
    const Imported imported = {IMPORT_FAILED, origin, draft ? draft->format : NULL,
                               draft ? draft_title(draft) : NULL, .reason = error->text};
    shelf->options->report(&imported, shelf->options->context);
    error->kind = ERROR_NONE;
    return true;
}
