/* HUSTOJ's data folder. */
#include <errno.h>

#include "base/file.h"
#include "base/interrupt.h"
#include "base/units.h"
#include "formats/export_problem.h"
#include "formats/same_files.h"

static bool write_tests(const ExportProblem *exported, const char *folder, Error *error) {
    for (size_t i = 0; i < exported->tests.count; i++) {
        const ExportTest *test = &exported->tests.items[i];
        AUTO_FREE char *input = xasprintf("%s/%s.in", folder, test->name);
        AUTO_FREE char *answer = xasprintf("%s/%s.out", folder, test->name);
        if (!keep_going(error) || !file_copy(test->input, input, error) ||
            !file_copy(test->answer, answer, error))
            return false;
    }
    return true;
}

/* The folder has room for one solution in each language, as Main.c and so on. */
static bool write_code(const ExportProblem *exported, const char *folder, Error *error) {
    for (size_t i = 0; i < exported->code.count; i++) {
        const ExportCode *code = &exported->code.items[i];
        const char *stem = code->role == ROLE_SOLUTION ? "Main" : hustoj_role_name(code->role);
        AUTO_FREE char *path = xasprintf("%s/%s%s", folder, stem, code->extension);
        if (is_file(path))
            export_note(exported, "left out: all but the first %s in each language",
                        hustoj_role_name(code->role));
        else if (!file_write(path, code->text, error))
            return false;
    }
    return true;
}

static bool write_file_name(const char *folder, const char *file, const char *name, Error *error) {
    AUTO_FREE char *path = path_join(folder, file);
    return !name || file_write(path, str_of(name), error);
}

static bool put_in_place(const char *written, const char *path, Error *error) {
    if (rename(written, path) == 0)
        return true;
    if (errno != ENOTEMPTY && errno != EEXIST && errno != ENOTDIR && errno != EBUSY)
        return fail_errno(error, "cannot make %s", path);
    return (folder_is_within(written, path) && folder_is_within(path, written)) ||
           fail_user(error, "%s exists, with other content; remove it, or give --out a new folder",
                     path);
}

bool write_hustoj(const ExportProblem *exported, Error *error) {
    const Problem *problem = exported->problem;
    AUTO_FREE char *path = xstrdup(exported->options->path);
    for (size_t length = strlen(path); length > 1 && path[length - 1] == '/';)
        path[--length] = '\0';
    AUTO_FREE char *parent = path_folder(path);
    AUTO_FREE char *scratch = path_join(parent, ".export-XXXXXX");
    if (!folder_make(parent, error))
        return false;
    if (!mkdtemp(scratch))
        return fail_errno(error, "cannot write in %s", parent);
    AUTO_FREE char *folder = path_join(scratch, "data");
    const bool written = folder_make(folder, error) && write_tests(exported, folder, error) &&
                         write_code(exported, folder, error) &&
                         write_file_name(folder, "input.name", problem->input_file, error) &&
                         write_file_name(folder, "output.name", problem->output_file, error) &&
                         put_in_place(folder, path, error);
    tree_remove(scratch);
    export_note(exported,
                "a data folder holds no statement and no limits: enter them on the site (%s, %s)",
                format_duration(problem->limits.time_ms).text,
                format_size(problem->limits.memory_bytes).text);
    return written;
}
