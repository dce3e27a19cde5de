/* HUSTOJ's data folder. */
#include "base/file.h"
#include "base/interrupt.h"
#include "base/units.h"
#include "formats/export_folder.h"
#include "formats/export_problem.h"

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

static bool write_data(const char *folder, void *context, Error *error) {
    const ExportProblem *exported = context;
    return write_tests(exported, folder, error) && write_code(exported, folder, error) &&
           write_file_name(folder, "input.name", exported->problem->input_file, error) &&
           write_file_name(folder, "output.name", exported->problem->output_file, error);
}

bool write_hustoj(const ExportProblem *exported, Error *error) {
    const Problem *problem = exported->problem;
    const bool written =
        export_folder(exported->options->path, write_data, (void *)exported, error);
    export_note(exported,
                "a data folder holds no statement and no limits: enter them on the site (%s, %s)",
                format_duration(problem->limits.time_ms).text,
                format_size(problem->limits.memory_bytes).text);
    return written;
}
