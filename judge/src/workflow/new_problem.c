#include "workflow/new_problem.h"

#include <errno.h>
#include <sys/stat.h>

#include "base/embed.h"
#include "base/file.h"
#include "testgen/testdata.h"

EMBED(problem_text, "workflow/template/problem.yaml.txt")
EMBED(statement_text, "workflow/template/statement.md.txt")
EMBED(reference_text, "workflow/template/reference.c.txt")
EMBED(accepted_text, "workflow/template/accepted.c.txt")
EMBED(wrong_text, "workflow/template/wrong.c.txt")

static const struct {
    const char *name;
    Str (*text)(void);
} files[] = {
    {"problem.yaml", problem_text},         {"statement.md", statement_text},
    {"reference.c", reference_text},        {"solutions/ac/running-sum.c", accepted_text},
    {"solutions/wa/int-sum.c", wrong_text},
};

/* The folder's name, as it stands between YAML's single quotes. */
static char *title_of(const char *folder) {
    AUTO_FREE char *real = realpath(folder, NULL);
    AUTO(buf_free) Buf name = {0};
    text_add_printable(&name, str_of(path_base(real ? real : folder)), ONE_LINE);
    Buf title = {0};
    buf_add_replacing(&title, buf_str(&name), "'", "''");
    return buf_take(&title);
}

static bool write_files(const char *folder, Error *error) {
    AUTO_FREE char *title = title_of(folder);
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        AUTO_FREE char *path = path_join(folder, files[i].name);
        AUTO_FREE char *parent = path_folder(path);
        AUTO(buf_free) Buf text = {0};
        buf_add_replacing(&text, files[i].text(), "@TITLE@", title);
        if (!folder_make(parent, error) || !file_write(path, buf_str(&text), error))
            return false;
    }
    return true;
}

static bool write_tests(const JudgingOptions *options, const char *folder, Error *error) {
    AUTO(context_close) Context context = {0};
    const Problem *problem = context_open_problem(&context, options, folder, error);
    DataReport report = {0};
    return problem &&
           testdata_write(context.engine, problem, &context.results.arena, &report, error);
}

/* Only a folder made here may be removed again on failure, so an existing one is refused. */
static bool make_folder(const char *folder, Error *error) {
    AUTO_FREE char *parent = path_folder(folder);
    if (!folder_make(parent, error))
        return false;
    if (mkdir(folder, 0777) == 0)
        return true;
    return errno == EEXIST ? fail_user(error, "%s exists already; choose another name", folder)
                           : fail_errno(error, "cannot make the folder %s", folder);
}

bool new_problem(const char *folder, const JudgingOptions *options, Error *error) {
    if (!make_folder(folder, error))
        return false;
    if (write_files(folder, error) && write_tests(options, folder, error))
        return true;
    tree_remove(folder);
    return false;
}
